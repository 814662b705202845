"""What each face of a draft's pad would mean, going by the sheets as last seen.

A roll's lead is what the roller adds, less what they roll against. Rolls with the same lead have the same
verdicts, so a page needs only each sheet's numbers, and one table.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from characters.sheets.frozen.catalogue import Catalogue, FrozenSkill, SkillRole
from characters.sheets.frozen.sheet import Sheet
from resolution.engine.rolls import checks, odds, tasks
from resolution.engine.rolls.checks import Check, Verdict
from resolution.engine.rulings import BabylonRulings, Rulings, TravellerRulings
from resolution.play.attacks.rules import attack_check, unarmed
from resolution.play.traveller.rules import task_for

NOBODY = Sheet(None, "", upp="777777")


class Terms(NamedTuple):
    adds: int
    least_target: int = 0


class Table(NamedTuple):
    """A lead beyond either end has that end's row."""

    first_lead: int
    rows: tuple[str, ...]
    """For each lead, the first letter of each face's verdict."""


def rolls_of(sheet: Sheet, skills: Iterable[FrozenSkill], rulings: Rulings) -> dict[str, Terms]:
    """By the name that a draft gives the roll. `skill` stands for every skill that isn't listed."""
    catalogue = Catalogue(skills={skill.id: skill for skill in skills})
    tests = {f"skill-{skill.id}": _test(sheet, skill, rulings) for skill in catalogue.skills.values()}
    usual = Counter(tests.values()).most_common(1)[0][0] if tests else Terms(0)
    rolls = {"skill": usual} | {name: terms for name, terms in tests.items() if terms != usual}
    if isinstance(rulings, BabylonRulings):
        weapons = {f"weapon-{held.id}": held for held in sheet.weapons} | {"weapon-": unarmed(rulings)}
        for name, weapon in weapons.items():
            rolls[name] = _terms(attack_check(rulings, catalogue, sheet, weapon, defence=0))
        rolls["first-aid"] = _terms(
            checks.check(sheet, catalogue.skill_for(SkillRole.MEDICINE), rulings=rulings)
        )
    return rolls


def _test(sheet: Sheet, skill: FrozenSkill, rulings: Rulings) -> Terms:
    if isinstance(rulings, TravellerRulings):
        return Terms(task_for(sheet, skill, rulings).target)
    return _terms(checks.check(sheet, skill, target=0, rulings=rulings))


def _terms(check: Check) -> Terms:
    return Terms(check.total(0), check.target)


@lru_cache(maxsize=20)
def for_checks(rulings: BabylonRulings) -> Table:
    even = checks.check(NOBODY, None, target=0, harder_unskilled=False, rulings=rulings)
    leads = range(-even.rolls.totals[-1] - 1, even.critical_margin + 1)
    return Table(leads[0], tuple(_row(replace(even, modifier=lead).faces) for lead in leads))


@lru_cache(maxsize=2)
def for_tasks(dice: int) -> Table:
    task = task_for(NOBODY, FrozenSkill(0, ""), TravellerRulings())
    task = task if task.dice == dice else replace(task, level=0)
    leads = range(tasks.totals(dice).stop)
    return Table(leads[0], tuple(_row(odds.of_attempt(replace(task, needs=lead))) for lead in leads))


def _row(verdicts: Mapping[int, Verdict]) -> str:
    return "".join(verdict[0] for verdict in verdicts.values())
