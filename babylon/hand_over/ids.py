"""Which id each incoming row gets. It keeps its own if it can, since spreadsheets and props name rows by id.

Home leaves a range unused for the rows that the hall makes. A laptop that has other campaigns may be using
home's ids already. It then adds one number to them all, and home takes that off again.
"""

import re
from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from django.db import connections
from django.db.models import Model

from babylon.backups import tables
from babylon.backups.tables import Row
from babylon.hand_over import campaign_rows
from babylon.hand_over.unpacking import DamagedFileError, IncomingCopy
from characters.models import Application, Character, Player, SheetChange, Trip, XpLine
from characters.sheets.history import SheetDifference
from resolution.journal import storage
from resolution.journal.renumbering import NewId, renumbered_text
from resolution.models import Entry, FinalState

# Far below what JavaScript can hold exactly, and far above what any club will reach.
HIGHEST_ID = 10**14
SHIFT_STEP = 10**9


def unchanged(pk: int) -> int:
    return pk


def shift_for_laptop(copy: IncomingCopy, last_shift: int) -> int:
    """Call it once the laptop's old copy is deleted."""
    database, last_id = connections["default"], copy.trip.last_id
    if not 0 < last_id < HIGHEST_ID or not all(0 < pk <= last_id for pk in _all_ids(copy)):
        raise DamagedFileError
    shift = last_shift
    if _would_collide(copy, shift):
        shift = (tables.highest_id(database) // SHIFT_STEP + 1) * SHIFT_STEP
    tables.skip_ids(database, last_id + shift)
    return shift


def shifted_by(shift: int) -> NewId:
    return (lambda pk: pk + shift) if shift else unchanged


def for_home(copy: IncomingCopy, home_trip: Trip) -> NewId:
    """Rows made in the hall go into the reserved range, in their order."""
    shift, last_id = copy.trip.id_shift, home_trip.last_id
    ids = {pk - shift for pk in _all_ids(copy)}
    made = sorted(pk for pk in ids if pk > last_id)
    if min(ids) <= 0 or len(made) > Trip.RESERVED_IDS:
        raise DamagedFileError
    if max(ids) <= last_id + Trip.RESERVED_IDS:
        return shifted_by(-shift)
    moved = {pk: new for new, pk in enumerate(made, last_id + 1)}

    def new_id(pk: int) -> int:
        # An entry may also name a row that was made and then deleted.
        return pk - shift if pk - shift <= last_id else moved.setdefault(pk - shift, last_id + 1 + len(moved))

    return new_id


def renumbered_row(model: type[Model], row: Row, new_id: NewId) -> Row:
    if new_id is unchanged:
        return row
    owned = campaign_rows.paths_to_campaign()
    keys = {key.attname for key, target in campaign_rows.foreign_keys(model) if target in owned}
    ids = {name: new_id(row[name]) for name in {model._meta.pk.attname, *keys} if row[name] is not None}
    return row | ids | (_IDS_IN_VALUES[model](row, new_id) if model in _IDS_IN_VALUES else {})


def _all_ids(copy: IncomingCopy) -> set[int]:
    models = campaign_rows.copied_models()
    return {pk for model in models for pk in copy.rows(model).values_list("pk", flat=True).iterator()}


def _would_collide(copy: IncomingCopy, shift: int) -> bool:
    for model in campaign_rows.copied_models():
        wanted = (pk + shift for pk in copy.rows(model).values_list("pk", flat=True))
        while some := list(islice(wanted, 500)):
            if model._base_manager.filter(pk__in=some).exists():
                return True
    return False


def _details(row: Row, new_id: NewId) -> Row:
    return {"details": {str(new_id(int(key))): text for key, text in row["details"].items()}}


def _differences(row: Row, new_id: NewId) -> Row:
    def renumbered(old: SheetDifference) -> SheetDifference:
        if old.what == "player":
            return old._replace(
                before=old.before and new_id(old.before), after=old.after and new_id(old.after)
            )
        return old._replace(row_id=old.row_id and new_id(old.row_id))

    return {"differences": [renumbered(SheetDifference(*each)) for each in row["differences"]]}


def _answers(row: Row, new_id: NewId) -> Row:
    """Fields are named as in `skill_7`, `detail_3` and `merit_5_0`. The last may hold the id of a tier."""
    answers = {}
    for name, text in row["answers"].items():
        is_tier = name.startswith("merit_") and not name.endswith("_subject") and text.isdecimal()
        new_name = re.sub(r"^([a-z]+_)([0-9]+)", lambda found: f"{found[1]}{new_id(int(found[2]))}", name)
        answers[new_name] = str(new_id(int(text))) if is_tier else text
    return {"answers": answers}


def _occasion(row: Row, new_id: NewId) -> Row:
    return {"occasion": renumbered_text(row["occasion"], r"(?<=^downtime:)[0-9]+$", new_id)}


_IDS_IN_VALUES: Mapping[type[Model], Callable[[Row, NewId], dict[str, Any]]] = {
    Character: _details,
    Player: _details,
    SheetChange: _differences,
    Application: _answers,
    XpLine: _occasion,
    Entry: storage.renumbered_entry,
    FinalState: storage.renumbered_state,
}
