"""Checks of a database: is it damaged, and is it from a newer version?"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from babylon.installation.errors import UserError
from resolution.journal import storage

NEWER_DATA = "This data was last used by a newer Babylon Desk: upgrade this one to open it."
DAMAGED_DATA = "The data is damaged: bring back a file from the backups folder with babylon restore FILE."


class DamagedDataError(UserError):
    def __init__(self) -> None:
        super().__init__(DAMAGED_DATA)


def check_data() -> None:
    """Raises `DamagedDataError`. Call it before a backup, so that a damaged one never replaces a good one."""
    with explaining_unreadable_data():
        check_sqlite_file()
        storage.check()


def is_damage(error: BaseException) -> bool:
    if isinstance(error, storage.UnreadableError):
        return not isinstance(error, storage.NewerFormatError)
    code = getattr(error.__cause__ or error, "sqlite_errorname", "")
    return (
        isinstance(error, DamagedDataError)
        or code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
        # Python's sqlite3 gives this one no code.
        or (isinstance(error, DatabaseError) and str(error).startswith("Could not decode to UTF-8"))
    )


@contextmanager
def explaining_unreadable_data() -> Iterator[None]:
    try:
        yield
    except storage.NewerFormatError:
        raise UserError(NEWER_DATA) from None
    except (DatabaseError, storage.UnreadableError) as error:
        if is_damage(error):
            raise DamagedDataError from error
        raise


def check_sqlite_file() -> None:
    if connection.vendor == "sqlite" and not passes_integrity_check(connections["default"], "quick_check"):
        raise DamagedDataError


def migrate() -> None:
    call_command("migrate", verbosity=0, skip_checks=True)


def is_from_newer_version(loader: MigrationLoader) -> bool:
    return bool(loader.applied_migrations.keys() - loader.disk_migrations.keys())


def passes_integrity_check(sqlite: BaseDatabaseWrapper, pragma: str = "integrity_check") -> bool:
    with sqlite.cursor() as cursor:
        cursor.execute(f"PRAGMA {pragma}")
        return bool(cursor.fetchone() == ("ok",))
