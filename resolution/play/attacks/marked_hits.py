"""Where players mark their own Health, they and a GM may both enter one hit.

A GM's entry always deals what it says. A mark soon after it, or while it waits for its round's end, counts
as the same hit, and the player is told.
"""

from datetime import datetime, timedelta

from resolution.engine.commands import FigureId
from resolution.engine.outcomes import EventKind
from resolution.engine.state import DamagePoint, Fight, UnpairedDamage
from resolution.engine.step import Step, without

SAME_HIT_WITHIN = timedelta(minutes=1)
POINTS_KEPT = 20


def note_hit(
    step: Step, who: FigureId, damage: int, *, fight: Fight | None = None, unseen: bool = False
) -> None:
    """A GM's hit. The player is never told of one whose attacker is `unseen`, so they wouldn't mark it."""
    if not _applies(step, who) or step.command.secret or unseen:
        return
    waiting = step.state.unpaired.get(who, UnpairedDamage())
    marks, paired = _pair(step, waiting.marks, damage)
    _store(step, who, UnpairedDamage(marks, (*waiting.hits, *_points(step, damage, fight))[-POINTS_KEPT:]))
    if paired:
        step.add_event(EventKind.ALREADY_MARKED, who, after=paired)


def not_yet_entered(step: Step, who: FigureId, damage: int, *, another: bool) -> int:
    """What is left of a player's mark. With `another`, they have said that it is none of the GMs' hits."""
    if not _applies(step, who):
        return damage
    waiting = step.state.unpaired.get(who, UnpairedDamage())
    hits, paired = _pair(step, () if another else waiting.hits, damage)
    _store(step, who, UnpairedDamage((*waiting.marks, *_points(step, damage - paired))[-POINTS_KEPT:], hits))
    if paired:
        step.add_event(EventKind.ALREADY_ENTERED, who, after=paired)
    return damage - paired


def _applies(step: Step, who: FigureId) -> bool:
    return step.state.rulings.players_mark_health and not step.state.figures[who].is_extra


def _when(step: Step) -> datetime:
    return step.command.drafted_at or step.moment.at


def _points(step: Step, count: int, fight: Fight | None = None) -> tuple[DamagePoint, ...]:
    return (DamagePoint(_when(step), (fight.id, fight.round) if fight else None),) * count


def _could_be_the_same(step: Step, point: DamagePoint) -> bool:
    since = _when(step) - point.at
    return since >= -SAME_HIT_WITHIN and (since <= SAME_HIT_WITHIN or step.state.round_open(point))


def _pair(step: Step, waiting: tuple[DamagePoint, ...], damage: int) -> tuple[tuple[DamagePoint, ...], int]:
    """Those still waiting, and how many were paired. Old ones stay, for a draft that is sent late."""
    near = [place for place, point in enumerate(waiting) if _could_be_the_same(step, point)][:damage]
    return tuple(point for place, point in enumerate(waiting) if place not in near), len(near)


def _store(step: Step, who: FigureId, waiting: UnpairedDamage) -> None:
    others = without(step.state.unpaired, who)
    step.change(unpaired={**others, who: waiting} if waiting.marks or waiting.hits else others)
