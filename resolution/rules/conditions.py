"""Conditions that act. The clock alone changes nothing: what falls due waits for a GM's entry."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from characters.sheet import Condition
from resolution.rules import commands
from resolution.rules.commands import FigureId
from resolution.rules.engine import rule
from resolution.rules.outcomes import Event, Happened
from resolution.rules.refusals import Code
from resolution.rules.rulings import BabylonRulings
from resolution.rules.state import Clock, Figure, State
from resolution.rules.step import Step, without


class Timed(NamedTuple):
    """A condition whose clock is running."""

    figure: Figure
    condition: Condition
    clock: Clock

    @property
    def ends_at(self) -> datetime | None:
        minutes = self.condition.minutes
        return self.clock.began + timedelta(minutes=minutes) if minutes else None

    def has_run_out(self, now: datetime) -> bool:
        return self.ends_at is not None and self.ends_at <= now

    def periods(self, now: datetime) -> int:
        """The whole periods of damage that haven't been dealt."""
        if not self.condition.hurts:
            return 0
        until = min(now, self.ends_at or now)
        return max(0, (until - self.clock.dealt_until) // timedelta(minutes=self.condition.every))

    def damage(self, now: datetime) -> int:
        return self.periods(now) * self.condition.damage

    def after_periods(self, count: int) -> datetime:
        return self.clock.dealt_until + count * timedelta(minutes=self.condition.every)

    def next_change(self, now: datetime) -> datetime | None:
        dose = self.after_periods(self.periods(now) + 1) if self.condition.hurts else None
        return None if self.has_run_out(now) else min(filter(None, (dose, self.ends_at)), default=None)


def timed(figure: Figure) -> Iterator[Timed]:
    for key, condition in _by_key(figure.sheet.conditions).items():
        if (clock := figure.clocks.get(key)) and not (clock.stopped or figure.sheet.dead):
            yield Timed(figure, condition, clock)


def running(state: State) -> list[Timed]:
    """Traveller has no Health, so there a condition can only run out."""
    found = [each for figure in state.figures.values() if figure.clocks for each in timed(figure)]
    if isinstance(state.rulings, BabylonRulings):
        return found
    return [each._replace(condition=replace(each.condition, damage=0)) for each in found]


def due(state: State, now: datetime) -> list[Timed]:
    return [each for each in running(state) if each.periods(now) or each.has_run_out(now)]


@rule
def apply_due(step: Step, command: commands.ApplyDue) -> None:
    now = step.moment.at
    found = due(step.state, now)
    step.refuse_if(not found, Code.NOTHING_DUE)
    for each in found:
        if damage := each.damage(now):
            figure, condition = step.anyone(each.figure.id), each.condition
            _count_as_dealt(step, each)
            step.events.append(replace(_event(Happened.SUFFERED, figure.id, condition), after=damage))
            step.set_health(figure.id, figure.health - damage)
    for each in found:
        if each.has_run_out(now):
            cure(step, each.figure.id, each.condition.name)


def drop_damage_due(step: Step, who: FigureId) -> None:
    for each in timed(step.anyone(who)):
        _count_as_dealt(step, each)


def _count_as_dealt(step: Step, each: Timed) -> None:
    dealt = replace(each.clock, dealt_until=each.after_periods(each.periods(step.moment.at)))
    step.update(each.figure.id, clocks={**step.anyone(each.figure.id).clocks, each.condition.key: dealt})


# Gaining and losing


def gained(figure: Figure, condition: Condition, now: datetime) -> Figure:
    """One that they already have is replaced, and its clock starts again."""
    figure = rid_of(figure, condition.name)
    sheet = replace(figure.sheet, conditions=(*figure.sheet.conditions, condition))
    return with_clocks(replace(figure, sheet=sheet), now)


def rid_of(figure: Figure, name: str) -> Figure:
    others = tuple(each for each in figure.sheet.conditions if each.key != name.casefold())
    clocks = without(figure.clocks, name.casefold())
    return replace(figure, sheet=replace(figure.sheet, conditions=others), clocks=clocks)


def afflict(step: Step, who: FigureId, condition: Condition) -> None:
    step.put(gained(step.anyone(who), condition, step.moment.at))
    step.events.append(_event(Happened.AFFLICTED, who, condition))


def cure(step: Step, who: FigureId, name: str) -> None:
    figure = step.anyone(who)
    if condition := _by_key(figure.sheet.conditions).get(name.casefold()):
        step.put(rid_of(figure, name))
        step.events.append(_event(Happened.CURED, who, condition))


# Clocks


def with_clocks(figure: Figure, now: datetime) -> Figure:
    """With a clock for each timed condition, and no other. A new one starts now."""
    new = Clock(now, now, None if figure.present else now)
    clocks = {each.key: figure.clocks.get(each.key, new) for each in figure.sheet.conditions if each.is_timed}
    return figure if clocks == figure.clocks else replace(figure, clocks=clocks)


def stopped(figure: Figure, now: datetime) -> Figure:
    clocks = {key: replace(clock, stopped=clock.stopped or now) for key, clock in figure.clocks.items()}
    return replace(figure, clocks=clocks) if clocks else figure


def resumed(figure: Figure, now: datetime) -> Figure:
    """The time for which the clocks stood still doesn't count."""
    clocks = {
        key: Clock(clock.began + gap, clock.dealt_until + gap)
        for key, clock in figure.clocks.items()
        for gap in [now - (clock.stopped or now)]
    }
    return replace(figure, clocks=clocks) if clocks else figure


def on_arrival(figure: Figure, now: datetime) -> Figure:
    """A lasting condition starts again. Any other goes on from where it stopped."""
    lasting = {each.key for each in figure.sheet.conditions if each.lasting}
    kept = {key: clock for key, clock in figure.clocks.items() if key not in lasting}
    return with_clocks(resumed(replace(figure, clocks=kept), now), now)


def _by_key(conditions: Iterable[Condition]) -> dict[str, Condition]:
    return {condition.key: condition for condition in conditions}


def _event(what: Happened, who: FigureId, condition: Condition) -> Event:
    return Event(what, who, attribute=condition.name, hidden=not condition.visible)
