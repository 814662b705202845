import sqlite3
from contextlib import closing

from django.apps import apps
from django.conf import settings as real_settings
from django.contrib.auth.models import User
from django.core import serializers

from babylon.backups import archive, checks
from babylon.backups.restore import restore_backup


def restore(file):
    with file.open("rb") as opened, archive.unpack(opened) as backup:
        checks.check_backup(backup)
        restore_backup(backup)


def tamper(file, sql):
    with file.open("rb") as opened, archive.unpack(opened) as backup:
        with closing(sqlite3.connect(backup.database)) as database:
            database.executescript(sql)
        archive.pack(backup.database, real_settings.SECRET_KEY, changed := file.with_name("changed.zip"))
    return changed


def all_rows():
    models = (
        User,
        *(model for app in ("characters", "resolution") for model in apps.get_app_config(app).get_models()),
    )
    return [serializers.serialize("python", model.objects.order_by("pk")) for model in models]
