"""Time alone deals no damage: damage that is due waits until a GM enters `ApplyDue`."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Literal, NamedTuple

from characters.sheets.frozen.catalogue import Catalogue, FrozenCondition
from characters.sheets.frozen.row_ids import RowId
from characters.sheets.frozen.totals import TotalPart
from resolution.engine import clocks
from resolution.engine.apply import rule
from resolution.engine.commands import Command, FigureId, Topic
from resolution.engine.outcomes import Event, EventKind
from resolution.engine.refusals import Code
from resolution.engine.rolls.tasks import Task
from resolution.engine.state import Figure, State
from resolution.engine.step import Step


class Due(NamedTuple):
    figure: Figure
    condition: FrozenCondition
    damage: int
    ends: bool


def effects_due(state: State, now: datetime) -> list[Due]:
    """What is due to someone who has left waits until they are back."""
    has_health = state.rulings.has_health
    found: dict[tuple[FigureId, str, bool], Due] = {}
    for figure in _figures_with_clocks(state):
        owed = [(each.condition, each.damage, False) for each in figure.owed]
        running = [
            (each.condition, each.damage(now), each.has_run_out(now))
            for each in clocks.timed_conditions(figure)
        ]
        for condition, damage, ends in (*owed, *running):
            # Doses of one condition are added up, but a hidden dose is never shown as part of a visible one.
            key = figure.id, condition.key, condition.visible
            earlier = found[key].damage if key in found else 0
            found[key] = Due(figure, condition, earlier + damage * has_health, ends)
    return [each for each in found.values() if each.damage or each.ends]


def next_changes(state: State, now: datetime) -> Iterator[datetime]:
    """When each running clock will next have something due."""
    has_health = state.rulings.has_health
    for figure in _figures_with_clocks(state):
        for each in clocks.timed_conditions(figure):
            if at := each.next_change(now) if has_health else each.ends_at:
                yield at


def _figures_with_clocks(state: State) -> Iterator[Figure]:
    figures = () if state.ended else state.figures.values()
    return (each for each in figures if (each.clocks or each.owed) and each.present and not each.sheet.dead)


class ApplyDue(Command, topic=Topic.STORY):
    """All the damage and all the endings that conditions have due, for everyone."""

    kind: Literal["apply_due"] = "apply_due"


@rule
def apply_due(step: Step, command: ApplyDue) -> None:
    found = effects_due(step.state, step.moment.at)
    step.refuse_if(not found, Code.NOTHING_DUE)
    for each in found:
        if each.damage:
            who = each.figure.id
            drop_damage_due(step, who)
            step.events.append(replace(_event(EventKind.SUFFERED, who, each.condition), after=each.damage))
            step.set_health(who, step.any_figure(who).health - each.damage)
    for each in found:
        if each.ends:
            cure(step, each.figure.id, each.condition.key)


def drop_damage_due(step: Step, who: FigureId) -> None:
    step.put(clocks.with_nothing_due(step.any_figure(who), step.moment.at))


class AddCondition(Command, topic=Topic.STORY):
    kind: Literal["add_condition"] = "add_condition"
    target: FigureId
    condition: FrozenCondition

    @property
    def is_secret(self) -> bool:
        return self.secret or not self.condition.visible


@rule
def add_condition(step: Step, command: AddCondition) -> None:
    _gain(step, step.target(command.target), command.condition)


class ClearCondition(Command, topic=Topic.STORY):
    kind: Literal["clear_condition"] = "clear_condition"
    target: FigureId
    name: str
    saved: RowId | None = None
    """Its row, which is looked for in place of the name."""


@rule
def clear_condition(step: Step, command: ClearCondition) -> None:
    figure = step.figure(command.target)
    meant = (
        each
        for each in figure.sheet.conditions
        if (each.saved == command.saved if command.saved else each.name == command.name)
    )
    condition = step.require(next(meant, None), Code.NOT_OPEN, figure)
    step.put(_without_condition(figure, condition.key, step.moment.at))


def afflict(step: Step, who: FigureId, condition: FrozenCondition) -> None:
    step.events.append(_event(EventKind.AFFLICTED, who, _gain(step, step.any_figure(who), condition)))


def cure(step: Step, who: FigureId, key: str) -> None:
    figure = step.any_figure(who)
    if condition := figure.sheet.conditions_by_key.get(key):
        step.put(_without_condition(figure, key, step.moment.at))
        step.events.append(_event(EventKind.CURED, who, condition))


def _gain(step: Step, figure: Figure, condition: FrozenCondition) -> FrozenCondition:
    """One that they already have is replaced, and its clock starts again."""
    condition, now = step.state.catalogue.linked(condition), step.moment.at
    figure = _without_condition(figure, condition.key, now)
    sheet = replace(figure.sheet, conditions=(*figure.sheet.conditions, condition))
    step.put(clocks.with_clocks(replace(figure, sheet=sheet), now))
    return condition


def _without_condition(figure: Figure, key: str, now: datetime) -> Figure:
    others = tuple(each for each in figure.sheet.conditions if each.key != key)
    return clocks.with_clocks(replace(figure, sheet=replace(figure.sheet, conditions=others)), now, figure)


def _event(what: EventKind, who: FigureId, condition: FrozenCondition) -> Event:
    return Event(what, who, attribute=condition.name, hidden=not condition.visible)


def follow_catalogue(step: Step) -> None:
    """Rename conditions in play after their catalogue rows. It adds nobody to the outcome's names."""
    catalogue, figures, tasks = step.state.catalogue, dict(step.state.figures), dict(step.state.tasks)
    for figure in step.state.figures.values():
        if not (figure.sheet.conditions or figure.owed):
            continue
        figures[figure.id] = followed = _with_catalogue_conditions(figure, catalogue)
        pairs = zip(figure.sheet.conditions, followed.sheet.conditions, strict=True)
        names = {old.name: new.name for old, new in pairs}
        tasks |= {key: _renamed(task, names) for key, task in tasks.items() if task.by == figure.id}
    step.change(figures=figures, tasks=tasks)


def _with_catalogue_conditions(figure: Figure, catalogue: Catalogue) -> Figure:
    sheet = figure.sheet.linked_to(catalogue)
    keys = {old.key: new.key for old, new in zip(figure.sheet.conditions, sheet.conditions, strict=True)}
    return replace(
        figure,
        sheet=sheet,
        clocks={keys[key]: clock for key, clock in figure.clocks.items()},
        owed=tuple(replace(each, condition=catalogue.linked(each.condition)) for each in figure.owed),
    )


def _renamed(task: Task, names: dict[str, str]) -> Task:
    visible, hidden = (
        tuple(TotalPart(names.get(name, name), dm) for name, dm in parts)
        for parts in (task.conditions, task.hidden_conditions)
    )
    return replace(task, conditions=visible, hidden_conditions=hidden)
