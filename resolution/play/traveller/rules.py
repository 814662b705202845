from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from characters.sheets.frozen.catalogue import Attribute, FrozenSkill
from characters.sheets.frozen.row_ids import RowId
from characters.sheets.frozen.sheet import Sheet
from resolution.engine.apply import rule
from resolution.engine.commands import Command, Die, FigureId, TaskId, Topic
from resolution.engine.outcomes import EventKind
from resolution.engine.refusals import Code
from resolution.engine.rolls import tasks
from resolution.engine.rolls.tasks import Task
from resolution.engine.rulings import PHYSICAL, PushFailure, TravellerRulings, attributes_at_zero
from resolution.engine.state import Figure
from resolution.engine.step import Step, without
from resolution.play.death.rules import kill


class TaskTerms(Command):
    skill: RowId
    dm: int = 0
    attribute: Attribute | None = None
    need: int = 1
    """How many successes win the task."""
    push_failure: PushFailure | None = None


# For a skill that the campaign has not yet tied to an attribute.
DEFAULT_ATTRIBUTE = Attribute.INT


def level_in(sheet: Sheet, skill: int) -> int | None:
    """A Jack-of-all-Trades has Skill-0 in every skill that they lack."""
    level = sheet.level(skill)
    return 0 if level is None and sheet.is_jack_of_all_trades else level


def task_for(
    sheet: Sheet, skill: FrozenSkill, rulings: TravellerRulings, terms: TaskTerms | None = None
) -> Task:
    """The task as it stands before any roll."""
    terms = terms or TaskTerms(skill=skill.id)
    level = level_in(sheet, skill.id)
    attribute = terms.attribute or skill.attribute or DEFAULT_ATTRIBUTE
    score = sheet.current_attribute(attribute)
    visible, hidden = sheet.modifiers(visible=True), sheet.modifiers(visible=False)
    target = score + terms.dm - (level == 0) + sum(part.amount for part in (*visible, *hidden))
    return Task(
        id="",
        by="",
        skill=skill.name,
        level=level,
        attribute=attribute,
        score=score,
        dm=terms.dm,
        target=target - (rulings.roll_under == "strict"),
        successes_needed=terms.need,
        push_failure=terms.push_failure or rulings.push_failure,
        secret=terms.secret,
        conditions=visible,
        hidden_conditions=hidden,
    )


def at_deaths_door(figure: Figure) -> bool:
    return not figure.sheet.dead and attributes_at_zero(figure.sheet) == len(PHYSICAL)


class BeginTask(TaskTerms, topic=Topic.TASKS):
    """A task with its first attempt."""

    kind: Literal["begin_task"] = "begin_task"
    by: FigureId
    die: Die
    ends_if_lost: bool = False
    """Entries from before this field went on to the last attempt."""


@rule
def begin_task(step: Step, command: BeginTask) -> None:
    _roll(step, _open(step, step.actor(command.by), command, str(step.moment.number)), command)


class AskForTask(TaskTerms, topic=Topic.TASKS):
    kind: Literal["ask_for_task"] = "ask_for_task"
    who: tuple[FigureId, ...]


@rule
def ask_for_task(step: Step, command: AskForTask) -> None:
    asked = tuple(
        replace(_open(step, step.actor(who), command, f"{step.moment.number}/{who}"), asked=True)
        for who in command.who
    )
    for task in asked:
        _store(step, task)
    if len(asked) > 1:
        step.report(task=None, actor=None, tasks=asked, thing=asked[0].skill)


class HandOverTask(Command, topic=Topic.TASKS):
    """The player makes the attempts that are left, on their phone."""

    kind: Literal["hand_over_task"] = "hand_over_task"
    task: TaskId


@rule
def hand_over_task(step: Step, command: HandOverTask) -> None:
    task = step.require(step.state.tasks.get(command.task), Code.NO_ATTEMPTS_LEFT)
    step.refuse_if(task.asked, Code.NO_CHANGE, step.actor(task.by))
    _store(step, replace(task, asked=True))


class Attempt(Command, topic=Topic.TASKS):
    kind: Literal["attempt"] = "attempt"
    task: TaskId
    die: Die
    rolled: int | None = None
    """How many attempts the page showed as made."""
    ends_if_lost: bool = False


@rule
def attempt(step: Step, command: Attempt) -> None:
    task = step.require(step.state.tasks.get(command.task), Code.NO_ATTEMPTS_LEFT)
    actor = step.actor(task.by)
    # If the player and the referee both enter one roll, the second must not become a push that nobody chose.
    step.refuse_if_stale(command.rolled, len(task.rolls), Code.NOT_ASKED, actor)
    _roll(step, task.without_conditions_over(actor.sheet), command)


class StopTask(Command, topic=Topic.TASKS):
    kind: Literal["stop_task"] = "stop_task"
    task: TaskId


@rule
def stop_task(step: Step, command: StopTask) -> None:
    task = step.require(step.state.tasks.get(command.task), Code.NO_ATTEMPTS_LEFT)
    step.any_figure(task.by)
    _store(step, replace(task, ended=True))


class Wound(Command, topic=Topic.HARM):
    """Points off STR, DEX and END. Negative points heal."""

    kind: Literal["wound"] = "wound"
    target: FigureId
    points: tuple[int, int, int]
    cause: str = ""


@rule
def wound(step: Step, command: Wound) -> None:
    figure = step.target(command.target)
    set_wounds(step, figure, (sum(pair) for pair in zip(_lost(figure.sheet), command.points, strict=True)))
    healing = all(points <= 0 for points in command.points)
    code = Code.NOT_HURT_THERE if any(_lost(figure.sheet)) else Code.NOT_HURT
    step.refuse_if(healing and not step.events, code, figure)


def set_wounds(step: Step, figure: Figure, wounds: Iterable[int]) -> None:
    step.rulings(TravellerRulings)
    before = figure.sheet
    within = (
        max(0, min(lost, before.full_attribute(name))) for name, lost in zip(PHYSICAL, wounds, strict=True)
    )
    # A wound can exceed an attribute that Set-up has lowered. It stays whole, in case that was a slip.
    changes = zip(within, _lost(before), before.wounds, strict=True)
    step.update_sheet(figure.id, wounds=tuple(whole if new == old else new for new, old, whole in changes))
    for name in PHYSICAL:
        was, now = before.current_attribute(name), step.figure(figure.id).sheet.current_attribute(name)
        if was != now:
            step.add_event(EventKind.WOUNDS, figure.id, before=was, after=now, attribute=name)


def _lost(sheet: Sheet) -> list[int]:
    return [sheet.full_attribute(name) - sheet.current_attribute(name) for name in PHYSICAL]


def _open(step: Step, actor: Figure, terms: TaskTerms, task_id: str) -> Task:
    skill = step.skill(terms.skill)
    task = task_for(actor.sheet, skill, step.rulings(TravellerRulings), terms)
    step.refuse_if(task.level is None and not skill.untrained, Code.UNTRAINED, actor)
    step.refuse_if(task.successes_needed > task.attempts, Code.TOO_FEW_ATTEMPTS, actor)
    return replace(task, id=task_id, by=actor.id)


def _roll(step: Step, task: Task, command: BeginTask | Attempt) -> None:
    step.refuse_if(command.die.face not in tasks.totals(task.dice), Code.BAD_ROLL)
    task = task.after(command.die.face)
    _store(step, replace(task, ended=True) if command.ends_if_lost and task.is_lost else task)


def _store(step: Step, task: Task) -> None:
    step.change(
        tasks=without(step.state.tasks, task.id) if task.ended else {**step.state.tasks, task.id: task}
    )
    step.report(task=task, actor=task.by)


class DieOfWounds(Command, topic=Topic.DEATH):
    kind: Literal["die_of_wounds"] = "die_of_wounds"
    target: FigureId


@rule
def die_of_wounds(step: Step, command: DieOfWounds) -> None:
    figure = step.target(command.target)
    step.refuse_if(not at_deaths_door(figure), Code.NOT_DYING, figure)
    kill(step, figure.id)
