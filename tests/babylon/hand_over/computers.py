"""Several computers in one test database. Only one's rows and id counters are in it at a time."""

import io
import sqlite3
from contextlib import closing

from django.apps import apps
from django.db import connection
from django.db.models import AutoField

from babylon.backups import archive, tables
from babylon.hand_over import arrivals, campaign_rows, moves, packing
from characters.models import Campaign
from resolution.journal import journal

MODELS = [
    model
    for model in apps.get_models(include_auto_created=True)
    if model._meta.app_label != "contenttypes" and model._meta.model_name != "permission"
]
NUMBERED = [model._meta.db_table for model in MODELS if isinstance(model._meta.pk, AutoField)]


def unreported(text, fraction):
    pass


def all_rows():
    return {model: list(tables.read_rows(model._base_manager.all())) for model in MODELS}


def rows_of(campaign):
    """All that a trip carries. `cache_version` only tells caches apart."""
    return {
        model: [
            row | {"cache_version": 0} for row in tables.read_rows(campaign_rows.rows_of(campaign.pk, model))
        ]
        for model in campaign_rows.copied_models()
    }


def last_ids():
    return {table: tables._last_id(connection, table) or 1 for table in NUMBERED}


def set_last_ids(ids):
    for table in NUMBERED:
        tables._set_last_id(connection, table, ids.get(table, 1))


class Computers:
    def __init__(self, folder):
        self.folder, self.current, self._stored = folder, "home", {}

    def use(self, name):
        connection.check_constraints()
        self._stored[self.current], self.current = (all_rows(), last_ids()), name
        rows, ids = self._stored.get(name, ({}, {}))
        with connection.cursor() as cursor:
            for model in MODELS:
                cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        set_last_ids(ids)
        for model, own in rows.items():
            tables.insert_rows(model, own, connection)
        journal.clear_cache()

    def hand_over(self, campaign, by=None):
        """The file's content."""
        campaign = here(campaign)
        moves.hand_over(campaign, by)
        packing.write_file(campaign, self.folder / "file", unreported)
        return (self.folder / "file").read_bytes()

    def take_over(self, content, by=None, only=None):
        arrival = arrivals.take_over(io.BytesIO(content), by, unreported, only)
        connection.check_constraints()
        return here(arrival.campaign)

    def move(self, campaign, to, by=None):
        content = self.hand_over(campaign, by)
        self.use(to)
        return self.take_over(content)

    def edited(self, content, sql):
        with archive.unpack(io.BytesIO(content), name=packing.MANIFEST) as unpacked:
            with closing(sqlite3.connect(unpacked.database)) as database:
                database.executescript(sql)
            archive.pack(unpacked.database, "", self.folder / "edited", name=packing.MANIFEST)
        return (self.folder / "edited").read_bytes()


def database_bytes(content):
    with archive.unpack(io.BytesIO(content), name=packing.MANIFEST) as unpacked:
        return unpacked.database.read_bytes()


def here(campaign):
    """This computer's copy."""
    return Campaign.objects.get(public_id=campaign.public_id)
