"""A downtime as its player may know it. A phone's template gets only these, and never the row."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.db.models import Q

from characters.models import Character, Player
from resolution.models import Downtime, DowntimeItem, DowntimePeriod, DowntimeText


@dataclass(frozen=True)
class OwnDowntime:
    period: DowntimePeriod
    character_id: int
    character_name: str
    deadline: datetime
    is_open: bool
    texts: list[DowntimeText]
    is_released: bool = False
    answer: str = ""
    xp: int = 0
    items: tuple[DowntimeItem, ...] = ()

    @classmethod
    def from_row(cls, row: Downtime) -> Self:
        character, texts = row.character, list(row.texts.all()) if row.pk else []
        known = (row.period, character.pk, character.name, row.deadline, row.is_open, texts)
        if row.released_at:
            return cls(*known, is_released=True, answer=row.answer, xp=row.xp, items=tuple(row.items.all()))
        return cls(*known)


def own_downtimes(player: Player, since: datetime | None = None) -> list[OwnDowntime]:
    """Those that are open, written or released, newest first. `since` leaves out what ended before it."""
    periods, rows = player.campaign.downtime_periods.all(), Downtime.objects.filter(character__player=player)
    if since:
        recent = rows.filter(Q(extended_until__gt=since) | Q(released_at__gt=since))
        periods = periods.filter(Q(deadline__gt=since) | Q(pk__in=recent.values("period")))
    if not (listed := list(periods)):
        return []
    stored = {(row.period_id, row.character_id): row for row in rows.filter(period__in=periods).for_reading()}
    characters: list[Character] = list(player.characters.all())
    found = []
    for period in listed:
        for character in characters:
            row = stored.get((period.pk, character.pk)) or Downtime(period=period)
            row.character = character
            own = OwnDowntime.from_row(row)
            if not row.is_by_earlier_player and (own.is_open or own.texts or own.is_released):
                found.append(own)
    return found
