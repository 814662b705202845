"""Positions of fights, falls and deaths on a recap's timeline. `x` is in per cent, to fit any width."""

from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from math import ceil

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from resolution.engine.outcomes import EventKind
from resolution.narration.formatting import clock, clock_in, spans_days
from resolution.story.history.recap import Recap

LANE_HEIGHT, AXIS_HEIGHT = 24, 24
MOST_STEPS = 4
STEPS = [timedelta(minutes=minutes) for minutes in (1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720)]
THINNEST_BAR = 1.0
MARKS = {
    # Translators: it follows a character's name. To fall is to fall unconscious.
    EventKind.FELL: gettext_lazy("fell at %(time)s"),
    EventKind.WOKE: gettext_lazy("woke at %(time)s"),
    EventKind.DIED: gettext_lazy("died at %(time)s"),
    EventKind.REVIVED: gettext_lazy("was alive after all at %(time)s"),
}


@dataclass(frozen=True)
class ChartMark:
    kind: str
    x: float
    words: str
    width: float = 0


@dataclass(frozen=True)
class Lane:
    name: str
    y: int
    marks: list[ChartMark] = field(default_factory=list)


def _tick(at: datetime, step: timedelta, recap: Recap) -> str:
    """There is no room for both, so a day's name stands for its midnight."""
    if spans_days(recap.span) and (step.days or timezone.localtime(at).time() == time.min):
        return date_format(timezone.localtime(at), "SHORT_WEEKDAY_NUMBER")
    return clock(at)


class Chart:
    def __init__(self, recap: Recap, times: list[datetime]) -> None:
        first, last = timezone.localtime(min(times)), max(times)
        days = timedelta(days=ceil((last - first) / timedelta(days=MOST_STEPS - 1)))
        step = next((each for each in STEPS if each * (MOST_STEPS - 1) >= last - first), days)
        midnight = first.replace(hour=0, minute=0, second=0, microsecond=0)
        self._start = min(times) - (first - midnight) % step
        steps = max(1, ceil((last - self._start) / step))
        self._length = step * steps
        ticks = [self._start + step * n for n in range(steps + 1)]
        self.ticks = [(self._x(at), _tick(at, step, recap)) for at in ticks]

        self.lanes: list[Lane] = []
        for fight in recap.fights:
            x = self._x(fight.start)
            start, end = clock_in(fight.start, recap.span), clock_in(fight.end, recap.span)
            # Translators: it follows a fight's name. Both are times.
            words = _("fought from %(start)s to %(end)s") % {"start": start, "end": end}
            self._lane(fight.name).marks.append(
                ChartMark("fight", x, words, max(THINNEST_BAR, self._x(fight.end) - x))
            )
        lanes: dict[str, Lane] = {}
        for change in recap.status_changes:
            lane = lanes[change.who] = lanes.get(change.who) or self._lane(change.name)
            words = str(MARKS[change.what]) % {"time": clock_in(change.at, recap.span)}
            lane.marks.append(ChartMark(change.what, self._x(change.at), words))

    @property
    def height(self) -> int:
        return AXIS_HEIGHT + LANE_HEIGHT * len(self.lanes)

    def _lane(self, name: str) -> Lane:
        self.lanes.append(Lane(name, self.height + LANE_HEIGHT // 2))
        return self.lanes[-1]

    def _x(self, at: datetime) -> float:
        return round(100 * (at - self._start) / self._length, 2)


def draw(recap: Recap) -> Chart | None:
    """Draw the time from the first event to the last, or return None if there are no events.

    The session's own length is not used: if nobody ended it on time, the events would be squeezed together.
    """
    times = [
        *(change.at for change in recap.status_changes),
        *(at for f in recap.fights for at in (f.start, f.end)),
    ]
    return Chart(recap, times) if times else None
