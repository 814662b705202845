"""Replacing all the data with a backup."""

from pathlib import Path

from django.apps import apps
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from babylon.backups import archive, backup_folder, tables, trips_under_way, withdrawn_access
from babylon.backups.backup_folder import Reason
from babylon.backups.create import add_backup_to_folder
from babylon.installation import certificate, environment
from babylon.installation.database import is_from_newer_version, migrate, passes_integrity_check
from babylon.installation.errors import UserError
from resolution.journal import journal


def restore_backup(backup: archive.UnpackedBackup) -> bool:
    """Replace everything with a backup that has passed `check_backup`.

    Returns True if the backup had access that was taken away later. That access is not restored.
    """
    migrate()
    with tables.open_sqlite_file(backup.database) as source, transaction.atomic():
        replaced = withdrawn_access.ReplacedData.read()
        trips = withdrawn_access.readable_rows(trips_under_way.READ_ONLY.all())
        tables.replace(source, connections["default"], apps)
        _sign_sessions_again(backup.secret_key)
        # Erasing a player reads both of these caches.
        journal.clear_cache()
        ContentType.objects.clear_cache()
        with trips_under_way.kept(trips):
            has_withdrawn = withdrawn_access.withdraw_again(replaced)
    journal.clear_cache()
    certificate.restore(environment.data_folder(), backup.certificate)
    # An older backup lacks the content types of newer models, and their ids may be cached.
    migrate()
    return has_withdrawn


def refuse_if_served_elsewhere() -> None:
    """A server on another data folder may be using the same PostgreSQL database."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s",
                [environment.POSTGRES_APPLICATION_NAME],
            )
            if cursor.fetchone():
                raise UserError("Babylon Desk is running on that database: stop it first.")


def keep_current_data() -> Path | None:
    """Back up what a restore is about to replace, and return the path."""
    folder = environment.data_folder()
    if connection.vendor == "sqlite" and folder.database.exists() and not _can_be_opened():
        # A damaged database can't be backed up, so its files are moved as they are.
        connection.close()
        aside = backup_folder.new_path(folder.backups, Reason.RESTORE).with_suffix("")
        aside.mkdir()
        for file in folder.database_files:
            file.rename(aside / file.name)
        folder.database.touch(mode=0o600)
        return aside
    loader = MigrationLoader(connection)
    if is_from_newer_version(loader):
        raise UserError("A newer Babylon Desk made the tables of that database: restore into an empty one.")
    return add_backup_to_folder(Reason.RESTORE) if loader.applied_migrations else None


def _can_be_opened() -> bool:
    database = connections["default"]
    try:
        return passes_integrity_check(database) and not is_from_newer_version(MigrationLoader(database))
    except DatabaseError:
        return False


def _sign_sessions_again(former_key: str) -> None:
    """Sign restored sessions with our own key, so that GMs' browsers and paired phones stay signed in.

    Taking over the backup's key instead would need every worker to be restarted.
    """
    store = SessionStore()
    # Each session holds a hash of its user's password. A session with an outdated hash is deleted.
    hashes = {
        user._get_session_auth_hash(former_key): user.get_session_auth_hash()  # type: ignore[attr-defined]
        for user in User.objects.all()
    }
    for session in Session.objects.all():
        try:
            data = signing.loads(session.session_data, former_key, store.key_salt)
            data[HASH_SESSION_KEY] = hashes[data[HASH_SESSION_KEY]]
        except (signing.BadSignature, KeyError):
            session.delete()
        else:
            session.session_data = store.encode(data)
            session.save()
