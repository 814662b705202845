"""Which id each incoming row gets. It keeps its own if it can, since spreadsheets and props name rows by id.

Home leaves a range unused for the rows that the hall makes. A laptop that has other campaigns may be using
home's ids already. It then adds one number to them all, and home takes that off again.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.db import connections, transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from babylon.backups import tables
from babylon.backups.tables import Row
from babylon.hand_over import campaign_rows
from babylon.hand_over.progress import Report
from babylon.hand_over.unpacking import DamagedFileError, IncomingCopy
from characters.models import Application, Campaign, Character, Player, SheetChange, Trip, XpLine
from characters.sheets.history import SheetDifference
from resolution.journal import storage
from resolution.journal.renumbering import NewId, renumbered_text
from resolution.models import GameSession

# Far below what JavaScript can hold exactly, and far above what any club will reach.
HIGHEST_ID = 10**14
SHIFT_STEP = 10**9


@dataclass
class NewIds:
    shift: int = 0
    moved_above: int | None = None
    """Ids that would be higher than this are given out afresh, from `first_free` on."""
    first_free: int = 0
    _moved: dict[int, int] = field(default_factory=dict)

    @property
    def change_any(self) -> bool:
        return bool(self.shift or self.moved_above)

    def __call__(self, pk: int) -> int:
        if self.moved_above and pk + self.shift > self.moved_above:
            return self._moved.setdefault(pk, self.first_free + len(self._moved))
        return pk + self.shift


@transaction.atomic
def for_laptop(copy: IncomingCopy, old: Campaign | None) -> NewIds:
    """It keeps last month's shift if it can, so that props need no new ids."""
    database, last_id = connections["default"], copy.trip.last_id
    if not 0 < last_id < HIGHEST_ID or not all(0 < pk <= last_id for pk in _all_ids(copy)):
        raise DamagedFileError
    shift = old.trip.id_shift if old else 0
    if _would_collide(copy, shift, old):
        shift = (tables.highest_id(database) // SHIFT_STEP + 1) * SHIFT_STEP
    tables.skip_ids(database, last_id + shift)
    return NewIds(shift)


@transaction.atomic
def for_home(copy: IncomingCopy, old: Campaign) -> NewIds:
    """Rows that were made in the hall get new ids, if theirs aren't free."""
    shift, ids = -copy.trip.id_shift, sorted(_all_ids(copy))
    made = [pk for pk in ids if pk + shift > old.trip.last_id]
    if copy.campaign_id + shift != old.pk or ids[0] + shift <= 0 or len(made) > Trip.RESERVED_IDS:
        raise DamagedFileError
    # A laptop that has two campaigns from here makes the rows of both in the later one's range.
    starts = Trip.objects.filter(stage__in=Trip.AT_HOME).values_list("last_id", flat=True)
    is_reserved = all(any(0 < pk + shift - start <= Trip.RESERVED_IDS for start in starts) for pk in made)
    if is_reserved and not _would_collide(copy, shift, old):
        return NewIds(shift)
    first_free = tables.reserve_ids(connections["default"], Trip.RESERVED_IDS) + 1
    new_ids = NewIds(shift, old.trip.last_id, first_free)
    # First, so that they keep their order. Entries may go on to name rows that were made and then deleted.
    for pk in made:
        new_ids(pk)
    return new_ids


def renumber_sessions(copy: IncomingCopy, new_id: NewIds, report: Report) -> None:
    """In the file's own database, because it is slow, and here it would hold up other campaigns."""
    sessions = list(copy.rows(GameSession)) if new_id.change_any else []
    for done, session in enumerate(sessions):
        text = _("Prepared %(done)d of %(total)d sessions…") % {"done": done, "total": len(sessions)}
        report(text, done / len(sessions))
        storage.renumber(session, new_id)


def renumbered_row(model: type[Model], row: Row, new_id: NewIds) -> Row:
    if not new_id.change_any:
        return row
    owned = campaign_rows.paths_to_campaign()
    keys = {key.attname for key, target in campaign_rows.foreign_keys(model) if target in owned}
    ids = {name: new_id(row[name]) for name in {model._meta.pk.attname, *keys} if row[name] is not None}
    return row | ids | (_IDS_IN_VALUES[model](row, new_id) if model in _IDS_IN_VALUES else {})


def _all_ids(copy: IncomingCopy) -> set[int]:
    models = campaign_rows.copied_models()
    return {pk for model in models for pk in copy.rows(model).values_list("pk", flat=True).iterator()}


def _would_collide(copy: IncomingCopy, shift: int, old: Campaign | None) -> bool:
    for model in campaign_rows.copied_models():
        others = model._base_manager.exclude(pk__in=campaign_rows.rows_of(old.pk if old else 0, model))
        wanted = (pk + shift for pk in copy.rows(model).values_list("pk", flat=True))
        while some := list(islice(wanted, 500)):
            if others.filter(pk__in=some).exists():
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
}
