"""Skill tests, and the merits that are spent."""

from characters.sheets.frozen.catalogue import FrozenMerit
from resolution.rules import checks, commands
from resolution.rules.checks import Check, Roll, Verdict
from resolution.rules.engine import rule
from resolution.rules.entered import Die
from resolution.rules.refusals import Code
from resolution.rules.rulings import BabylonRulings
from resolution.rules.state import Figure
from resolution.rules.step import Step


def roll(step: Step, actor: Figure, check: Check, die: Die | None, merit: str | None) -> Roll:
    step.rulings(BabylonRulings)
    face = step.found(die, Code.BAD_ROLL).face
    step.refuse_if(face not in check.rolls.totals, Code.BAD_ROLL)
    result = Roll(check, face, check.verdict(face))
    turning = next((held for held in rescuers(actor, result) if held.key == merit), None)
    if turning:
        _spend(step, actor, turning)
        result = Roll(check, face, Verdict.SUCCESS, turning.name)
    step.report(roll=result)
    return result


def rescuers(actor: Figure, result: Roll) -> list[FrozenMerit]:
    """The merits that could turn this roll, whether or not they have uses left."""
    skill = result.check.skill
    if result.verdict.succeeded or not skill:
        return []
    return list({merit.key: merit for merit in actor.sheet.merits if merit.turns(skill.id)}.values())


@rule
def skill_test(step: Step, command: commands.SkillTest) -> None:
    actor = step.actor(command.by)
    skill, rulings = step.skill(command.skill), step.state.settings
    check = checks.check(actor.sheet, skill, command.against, command.modifier, rulings=rulings)
    roll(step, actor, check, command.die, command.merit)


@rule
def simply_done(step: Step, command: commands.SimplyDone) -> None:
    step.actor(command.by)
    if command.skill is not None:
        step.report(thing=step.skill(command.skill).name)


@rule
def use_merit(step: Step, command: commands.UseMerit) -> None:
    actor = step.actor(command.by)
    held = {merit.key: merit for merit in actor.sheet.merits if not merit.effects}
    merit = step.found(held.get(command.merit), Code.NOT_CARRIED, actor)
    _spend(step, actor, merit)
    step.report(thing=merit.title)


def _spend(step: Step, actor: Figure, merit: FrozenMerit) -> None:
    step.refuse_if(actor.uses_left(merit) == 0, Code.NO_USES_LEFT, actor)
    step.update(actor.id, spent={**actor.spent, merit.key: actor.spent.get(merit.key, 0) + 1})
