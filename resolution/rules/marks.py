"""Where players mark their own Health, a hit that both they and a GM enter counts once.

Each point of damage waits for the other side to enter it too. One that does so in time is the same point.
"""

from datetime import datetime, timedelta

from resolution.rules.commands import FigureId
from resolution.rules.outcomes import Event, Happened
from resolution.rules.state import Unpaired
from resolution.rules.step import Step, without

SAME_HIT_WITHIN = timedelta(minutes=1)
POINTS_KEPT = 20


def not_yet_marked(step: Step, who: FigureId, damage: int, *, unseen: bool = False) -> int:
    """What is left of a GM's hit. The player is never told of one whose attacker is `unseen`."""
    if not _applies(step, who) or step.command.secret:
        return damage
    waiting = step.state.unpaired.get(who, Unpaired())
    marks, paired = _pair(step, waiting.marks, damage)
    hits = () if unseen else _points(step, damage - paired)
    _store(step, who, Unpaired(marks, (*waiting.hits, *hits)[-POINTS_KEPT:]))
    if paired:
        step.events.append(Event(Happened.ALREADY_MARKED, who, after=paired, hidden=unseen))
    return damage - paired


def not_yet_entered(step: Step, who: FigureId, damage: int, *, another: bool) -> int:
    """What is left of a player's mark. With `another`, they have said that it is none of the GMs' hits."""
    if not _applies(step, who):
        return damage
    waiting = step.state.unpaired.get(who, Unpaired())
    hits, paired = _pair(step, () if another else waiting.hits, damage)
    _store(step, who, Unpaired((*waiting.marks, *_points(step, damage - paired))[-POINTS_KEPT:], hits))
    if paired:
        step.events.append(Event(Happened.ALREADY_ENTERED, who, after=paired))
    return damage - paired


def _applies(step: Step, who: FigureId) -> bool:
    return step.state.settings.players_mark_health and not step.state.figures[who].is_extra


def _when(step: Step) -> datetime:
    return step.command.drafted_at or step.moment.at


def _points(step: Step, count: int) -> tuple[datetime, ...]:
    return (_when(step),) * count


def _pair(step: Step, waiting: tuple[datetime, ...], damage: int) -> tuple[tuple[datetime, ...], int]:
    """Those still waiting, and how many were paired. Old ones stay, for a draft that is sent late."""
    near = [place for place, at in enumerate(waiting) if abs(at - _when(step)) <= SAME_HIT_WITHIN][:damage]
    return tuple(at for place, at in enumerate(waiting) if place not in near), len(near)


def _store(step: Step, who: FigureId, waiting: Unpaired) -> None:
    others = without(step.state.unpaired, who)
    step.change(unpaired={**others, who: waiting} if waiting.marks or waiting.hits else others)
