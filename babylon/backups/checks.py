"""Checking a backup before it is restored or recommended. `archive.py` has already checked the zip itself."""

from functools import cache
from pathlib import Path
from threading import Lock

from django.apps import apps
from django.db import DatabaseError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from babylon.backups import archive, backup_folder, tables
from babylon.backups.archive import ArchiveError, Fault
from babylon.installation import environment
from babylon.installation.database import is_from_newer_version, passes_integrity_check
from babylon.installation.errors import UserError
from resolution.journal import storage


def check_backup(backup: archive.UnpackedBackup) -> None:
    """Refuse a backup that is damaged or from a newer version. Migrate the unpacked copy of an older one."""
    try:
        with tables.open_sqlite_file(backup.database) as database:
            if _holds_code(database):
                raise ArchiveError(Fault.DAMAGED)
            executor = MigrationExecutor(database)
            if not passes_integrity_check(database) or not executor.loader.applied_migrations:
                raise ArchiveError(Fault.DAMAGED)
            if is_from_newer_version(executor.loader):
                raise ArchiveError(Fault.NEWER)
            executor.migrate(executor.loader.graph.leaf_nodes())
            database.check_constraints()
            for model in apps.get_models(include_auto_created=True):
                model._base_manager.using(database.alias).first()
            storage.check(database.alias, whole=True)
    except storage.NewerFormatError:
        raise ArchiveError(Fault.NEWER) from None
    except (DatabaseError, storage.UnreadableError):
        raise ArchiveError(Fault.DAMAGED) from None


def _holds_code(sqlite: BaseDatabaseWrapper) -> bool:
    """A view, a trigger or a virtual table. We make none, and reading one could take for ever."""
    with sqlite.cursor() as cursor:
        cursor.execute("SELECT 1 FROM sqlite_master WHERE NOT rootpage OR type NOT IN ('table', 'index')")
        return bool(cursor.fetchone())


_search_lock = Lock()


def last_good_backup() -> Path | None:
    with _search_lock:
        backups = backup_folder.list_backups(environment.data_folder().backups)
        return next((backup.path for backup in backups if _passes_checks(backup.path)), None)


# On damaged data, every page that fails asks. Each would otherwise hold a thread while backups are unpacked.
@cache
def _passes_checks(path: Path) -> bool:
    try:
        with (
            path.open("rb") as file,
            environment.data_folder().scratch() as scratch,
            archive.unpack(file, scratch) as backup,
        ):
            check_backup(backup)
    except (UserError, OSError):
        return False
    return True
