"""Reading a hand-over file, or a laptop's backup. Anyone may have edited it."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError
from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _

from babylon.backups import archive, checks, tables
from babylon.backups.archive import ArchiveError, Fault
from babylon.hand_over import campaign_rows, packing
from babylon.hand_over.campaign_rows import INCOMING
from babylon.installation import environment
from characters.common.refusals import RefusedError
from characters.models import Trip
from resolution.journal.storage import UnreadableError

logger = logging.getLogger(__name__)

LONGEST_VALUE = 64 * 1024 * 1024

FAULTS = {
    Fault.FOREIGN: _("That is not a campaign’s hand-over file, or a backup."),
    Fault.DAMAGED: _("That file is cut off or damaged. Download it again."),
    Fault.NEWER: _("That file is from a newer Babylon Desk. Upgrade this one first."),
    Fault.SEVERAL: _("That file holds several backups. Choose just one."),
    Fault.TOO_BIG: _("That file unpacks to more than a backup may."),
}


class DamagedFileError(RefusedError):
    def __init__(self) -> None:
        super().__init__(FAULTS[Fault.DAMAGED])


@dataclass(frozen=True)
class IncomingCopy:
    """One campaign, in the file's database."""

    trip: Trip
    made_at: datetime
    """The same for every file that holds the same changes."""

    @property
    def campaign_id(self) -> int:
        return self.trip.campaign_id

    def rows(self, model: type[Model]) -> QuerySet[Any]:
        return campaign_rows.rows_of(self.campaign_id, model, INCOMING)


@contextmanager
def refusing_bad_values() -> Iterator[None]:
    """SQLite lets any column hold any value, so reading an edited file can fail in any of these ways."""
    try:
        yield
    except (
        *(IntegrityError, DataError, ValidationError, UnreadableError),
        *(AttributeError, LookupError, OverflowError, TypeError, ValueError),
    ) as error:
        logger.warning("A campaign's file was refused, for a value that can't be used.", exc_info=error)
        raise DamagedFileError from error


@contextmanager
def copies_in(file: IO[bytes]) -> Iterator[list[IncomingCopy]]:
    """A hand-over file's one campaign, or those that a backup holds from their homes."""
    is_backup = not archive.starts_with_manifest(file, packing.MANIFEST)
    manifest = archive.MANIFEST if is_backup else packing.MANIFEST
    with environment.data_folder().scratch() as scratch, ExitStack() as opened:
        with refusing_bad_values(), _explaining_faults():
            unpacked = opened.enter_context(archive.unpack(file, scratch, manifest))
            checks.check_backup(unpacked)
            database = opened.enter_context(tables.open_sqlite_file(unpacked.database, INCOMING))
            database.ensure_connection()
            database.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
            trips = list(Trip.objects.using(INCOMING).select_related("campaign"))
            for trip in trips:
                trip.clean_fields(exclude=["campaign", "accounts", "players", "copied_at"])
        yield [
            IncomingCopy(trip, trip.moved_at if trip.is_read_only else unpacked.made_at)
            for trip in trips
            if not (is_backup and trip.is_home)
        ]


@contextmanager
def _explaining_faults() -> Iterator[None]:
    try:
        yield
    except ArchiveError as error:
        raise RefusedError(FAULTS[error.fault]) from None
