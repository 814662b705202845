"""Reading a hand-over file, or a laptop's backup. Anyone may have edited it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any

from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _

from babylon.backups import archive, checks, tables
from babylon.backups.archive import ArchiveError, Fault
from babylon.hand_over import campaign_rows, packing
from babylon.installation import environment
from characters.common.refusals import RefusedError
from characters.models import Trip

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
        return campaign_rows.rows_of(self.campaign_id, model, tables.ALIAS)


@contextmanager
def copies_in(file: IO[bytes]) -> Iterator[list[IncomingCopy]]:
    """A hand-over file's one campaign, or those that a backup holds from their homes."""
    is_backup = not archive.starts_with_manifest(file, packing.MANIFEST)
    manifest = archive.MANIFEST if is_backup else packing.MANIFEST
    try:
        with (
            environment.data_folder().scratch() as scratch,
            archive.unpack(file, scratch, manifest) as unpacked,
        ):
            checks.check_backup(unpacked)
            with tables.open_sqlite_file(unpacked.database) as database:
                database.ensure_connection()
                database.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
                trips = Trip.objects.using(database.alias).select_related("campaign")
                yield [
                    IncomingCopy(trip, trip.moved_at if trip.is_read_only else unpacked.made_at)
                    for trip in trips
                    if not (is_backup and trip.is_home)
                ]
    except ArchiveError as error:
        raise RefusedError(FAULTS[error.fault]) from None
