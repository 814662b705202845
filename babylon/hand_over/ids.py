"""Which id each incoming row gets. It keeps its own if it can, since spreadsheets and props name rows by id.

Home leaves a range unused for the rows that the hall makes. A laptop that has other campaigns may be using
home's ids already. It then adds one number to them all, and home takes that off again.
"""

from dataclasses import dataclass, field
from itertools import islice

from django.db import connections, transaction

from babylon.backups import tables
from babylon.hand_over import campaign_rows
from babylon.hand_over.unpacking import DamagedFileError, IncomingCopy
from characters.models import Campaign, Trip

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


def for_laptop(copy: IncomingCopy, old: Campaign | None) -> NewIds:
    """It keeps last month's shift if it can, so that props need no new ids."""
    last_id = copy.trip.last_id
    if not 0 < last_id < HIGHEST_ID or not all(0 < pk <= last_id for pk in _all_ids(copy)):
        raise DamagedFileError
    shift = old.trip.id_shift if old else 0
    if _would_collide(copy, shift, old):
        shift = (tables.highest_id(connections["default"]) // SHIFT_STEP + 1) * SHIFT_STEP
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
