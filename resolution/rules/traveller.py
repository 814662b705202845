"""Traveller roll-under: tasks, Leave Well Enough Alone, and wounds."""

from collections.abc import Iterable
from dataclasses import replace

from characters.sheets.frozen.catalogue import Attribute, FrozenSkill
from characters.sheets.frozen.sheet import Sheet
from resolution.rules import commands, tasks
from resolution.rules.commands import TaskTerms
from resolution.rules.engine import rule
from resolution.rules.outcomes import Event, Happened
from resolution.rules.refusals import Code
from resolution.rules.rulings import PHYSICAL, TravellerRulings, attributes_at_zero
from resolution.rules.state import Figure
from resolution.rules.step import Step, without
from resolution.rules.tasks import Task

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
    score = sheet.current(attribute)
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
        needs=target - (rulings.roll_under == "strict"),
        need=terms.need,
        push_failure=terms.push_failure or rulings.push_failure,
        secret=terms.secret,
        conditions=visible,
        hidden_conditions=hidden,
    )


def at_deaths_door(figure: Figure) -> bool:
    return not figure.sheet.dead and attributes_at_zero(figure.sheet) == len(PHYSICAL)


@rule
def begin_task(step: Step, command: commands.BeginTask) -> None:
    _roll(step, _open(step, step.actor(command.by), command, str(step.moment.number)), command)


@rule
def ask_for_task(step: Step, command: commands.AskForTask) -> None:
    asked = tuple(
        replace(_open(step, step.actor(who), command, f"{step.moment.number}/{who}"), asked=True)
        for who in command.who
    )
    for task in asked:
        _store(step, task)
    if len(asked) > 1:
        step.report(task=None, actor=None, tasks=asked, thing=asked[0].skill)


@rule
def hand_over_task(step: Step, command: commands.HandOverTask) -> None:
    task = step.found(step.state.tasks.get(command.task), Code.NO_ATTEMPTS_LEFT)
    step.refuse_if(task.asked, Code.NO_CHANGE, step.actor(task.by))
    _store(step, replace(task, asked=True))


@rule
def attempt(step: Step, command: commands.Attempt) -> None:
    task = step.found(step.state.tasks.get(command.task), Code.NO_ATTEMPTS_LEFT)
    actor = step.actor(task.by)
    # If the player and the referee both enter one roll, the second must not become a push that nobody chose.
    step.refuse_if_stale(command.rolled, len(task.rolls), Code.NOT_ASKED, actor)
    _roll(step, task.without_conditions_over(actor.sheet), command)


@rule
def stop_task(step: Step, command: commands.StopTask) -> None:
    task = step.found(step.state.tasks.get(command.task), Code.NO_ATTEMPTS_LEFT)
    step.anyone(task.by)
    _store(step, replace(task, ended=True))


@rule
def wound(step: Step, command: commands.Wound) -> None:
    figure = step.target(command.target)
    set_wounds(step, figure, (sum(pair) for pair in zip(_lost(figure.sheet), command.points, strict=True)))
    healing = all(points <= 0 for points in command.points)
    code = Code.NOT_HURT_THERE if any(_lost(figure.sheet)) else Code.NOT_HURT
    step.refuse_if(healing and not step.events, code, figure)


def set_wounds(step: Step, figure: Figure, wounds: Iterable[int]) -> None:
    step.rulings(TravellerRulings)
    before = figure.sheet
    within = (max(0, min(lost, before.full(name))) for name, lost in zip(PHYSICAL, wounds, strict=True))
    # A wound can exceed an attribute that Set-up has lowered. It stays whole, in case that was a slip.
    changes = zip(within, _lost(before), before.wounds, strict=True)
    step.update_sheet(figure.id, wounds=tuple(whole if new == old else new for new, old, whole in changes))
    after = step.figure(figure.id).sheet
    step.events += [
        Event(
            Happened.WOUNDS, figure.id, before=before.current(name), after=after.current(name), attribute=name
        )
        for name in PHYSICAL
        if before.current(name) != after.current(name)
    ]


def _lost(sheet: Sheet) -> list[int]:
    return [sheet.full(name) - sheet.current(name) for name in PHYSICAL]


def _open(step: Step, actor: Figure, terms: TaskTerms, task_id: str) -> Task:
    skill = step.skill(terms.skill)
    task = task_for(actor.sheet, skill, step.rulings(TravellerRulings), terms)
    step.refuse_if(task.level is None and not skill.untrained, Code.UNTRAINED, actor)
    step.refuse_if(task.successes_needed > task.attempts, Code.TOO_FEW_ATTEMPTS, actor)
    return replace(task, id=task_id, by=actor.id)


def _roll(step: Step, task: Task, command: commands.BeginTask | commands.Attempt) -> None:
    step.refuse_if(command.die.face not in tasks.totals(task.dice), Code.BAD_ROLL)
    task = task.after(command.die.face)
    _store(step, replace(task, ended=True) if command.ends_if_lost and task.is_lost else task)


def _store(step: Step, task: Task) -> None:
    step.change(
        tasks=without(step.state.tasks, task.id) if task.ended else {**step.state.tasks, task.id: task}
    )
    step.report(task=task, actor=task.by)
