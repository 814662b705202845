"""The clocks of timed conditions. They run only while their bearer is alive and in a running session."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from characters.sheets.frozen.catalogue import FrozenCondition
from characters.sheets.frozen.sheet import Sheet
from resolution.engine.rolls.tasks import Task
from resolution.engine.state import Clock, Figure, OwedDamage, State

SECOND = timedelta(seconds=1)


class TimedCondition(NamedTuple):
    """A condition with its clock."""

    condition: FrozenCondition
    clock: Clock

    @property
    def ends_at(self) -> datetime | None:
        minutes = self.condition.minutes
        return self.clock.began + timedelta(minutes=minutes) if minutes else None

    def has_run_out(self, now: datetime) -> bool:
        ends_at = self.ends_at
        return ends_at is not None and ends_at <= (self.clock.stopped or now)

    def periods(self, now: datetime) -> int:
        """The whole periods of damage that haven't been dealt."""
        if not self.condition.deals_damage:
            return 0
        until = min(self.clock.stopped or now, self.ends_at or now)
        return max(0, (until - self.clock.dealt_until) // timedelta(minutes=self.condition.every))

    def damage(self, now: datetime) -> int:
        return self.periods(now) * self.condition.damage

    def after_periods(self, count: int) -> datetime:
        return self.clock.dealt_until + count * timedelta(minutes=self.condition.every)

    def with_nothing_due(self, now: datetime) -> Clock:
        return replace(self.clock, dealt_until=self.after_periods(self.periods(now)))

    def next_change(self, now: datetime) -> datetime | None:
        if self.clock.stopped or self.has_run_out(now):
            return None
        dose = self.after_periods(self.periods(now) + 1) if self.condition.deals_damage else None
        return min(filter(None, (dose, self.ends_at)), default=None)


def timed_conditions(figure: Figure) -> Iterator[TimedCondition]:
    if figure.clocks:
        for key, condition in figure.sheet.conditions_by_key.items():
            if clock := figure.clocks.get(key):
                yield TimedCondition(condition, clock)


# Which conditions are over. That follows from the time, so no timeline's state holds it.


def figure_at(figure: Figure, now: datetime) -> Figure:
    """With the conditions whose minutes have run marked as over."""
    return _marked(figure, {each.condition.key for each in timed_conditions(figure) if each.has_run_out(now)})


def unmarked(figure: Figure) -> Figure:
    return _marked(figure, set())


def state_at(state: State, now: datetime) -> State:
    """What a page shows at that time."""
    marked = {
        who: later
        for who, figure in state.figures.items()
        if figure.clocks and (later := figure_at(figure, now)) is not figure
    }
    if not marked:
        return state
    return replace(
        state, figures={**state.figures, **marked}, tasks=without_expired_modifiers(marked, state.tasks)
    )


def without_expired_modifiers(marked: Mapping[str, Figure], tasks: Mapping[str, Task]) -> dict[str, Task]:
    """The open tasks, without the DMs of these figures' conditions that are over."""
    return {
        key: task.without_conditions_over(marked[task.by].sheet) if task.by in marked else task
        for key, task in tasks.items()
    }


def _marked(figure: Figure, over: set[str]) -> Figure:
    held = figure.sheet.conditions
    if all(each.over == (each.key in over) for each in held):
        return figure
    conditions = tuple(replace(each, over=each.key in over) for each in held)
    return replace(figure, sheet=replace(figure.sheet, conditions=conditions))


# Starting and stopping


def with_clocks(figure: Figure, now: datetime, was: Figure | None = None) -> Figure:
    """With a clock for each timed condition, and no other.

    If a condition of `was` has gone, or its timing has changed, the damage that it had due stays owed.
    """
    held, clocks, owed = figure.sheet.conditions_by_key, dict(figure.clocks), figure.owed
    for each in timed_conditions(was) if was else ():
        old, new = each.condition, held.get(each.condition.key)
        if new and (new.minutes, new.damage, new.every) == (old.minutes, old.damage, old.every):
            continue
        if damage := each.damage(now):
            owed = (*owed, OwedDamage(old, damage))
        # Damage that an edit adds to a condition starts from the edit.
        from_now = replace(each.clock, dealt_until=each.clock.stopped or now)
        clocks[old.key] = each.with_nothing_due(now) if old.deals_damage else from_now
    clocks = {key: clocks.get(key) or _started(each, now) for key, each in held.items() if each.is_timed}
    if (clocks, owed) == (figure.clocks, figure.owed):
        return figure
    return replace(figure, clocks=clocks, owed=owed)


def _started(condition: FrozenCondition, now: datetime) -> Clock:
    """What fell due in an earlier session was cancelled when that ended."""
    began = now - condition.seconds_run * SECOND
    return TimedCondition(condition, Clock(began, began)).with_nothing_due(now)


def with_nothing_due(figure: Figure, now: datetime) -> Figure:
    if not (figure.owed or any(each.periods(now) for each in timed_conditions(figure))):
        return figure
    clocks = {each.condition.key: each.with_nothing_due(now) for each in timed_conditions(figure)}
    return replace(figure, clocks=clocks, owed=())


def stopped_or_resumed(figure: Figure, now: datetime, *, ended: bool) -> Figure:
    """Stop or resume their clocks, as they now stand. Death also cancels what was due."""
    if figure.sheet.dead:
        figure = with_nothing_due(figure, now)
    runs = figure.present and not (figure.sheet.dead or ended)
    if all((clock.stopped is None) == runs for clock in figure.clocks.values()):
        return figure
    change = _resumed if runs else _stopped
    return replace(figure, clocks={key: change(clock, now) for key, clock in figure.clocks.items()})


def _stopped(clock: Clock, now: datetime) -> Clock:
    return replace(clock, stopped=clock.stopped or now)


def _resumed(clock: Clock, now: datetime) -> Clock:
    gap = now - (clock.stopped or now)
    return Clock(clock.began + gap, clock.dealt_until + gap)


def for_next_session(figure: Figure, now: datetime) -> Sheet:
    """Their sheet with only the lasting conditions that haven't run out, each with how long it has run."""
    lasting = []
    for each in figure_at(figure, now).sheet.conditions:
        if each.lasting and not each.over:
            clock = figure.clocks.get(each.key)
            seconds = max(0, ((clock.stopped or now) - clock.began) // SECOND) if clock else 0
            # With no end, only the part of a period matters.
            if each.deals_damage and not each.minutes:
                seconds %= each.every * 60
            lasting.append(replace(each, seconds_run=seconds))
    return replace(figure.sheet, conditions=tuple(lasting))
