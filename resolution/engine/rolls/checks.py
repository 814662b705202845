"""Babylon 4's one roll, with any dice or none."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from fractions import Fraction

from characters.sheets.frozen.catalogue import FrozenSkill
from characters.sheets.frozen.dice import DICE, Dice, DiceName
from characters.sheets.frozen.sheet import Sheet
from characters.sheets.frozen.totals import TotalPart
from resolution.engine.rulings import BABYLON_4, BabylonRulings


class Verdict(StrEnum):
    FAILURE = auto()
    SUCCESS = auto()
    CRITICAL = auto()

    @property
    def succeeded(self) -> bool:
        return self is not Verdict.FAILURE


@dataclass(frozen=True, slots=True)
class Check:
    """Everything that decides a roll, except what the dice show."""

    skill: FrozenSkill | None
    level: int
    target: int
    bonuses: tuple[TotalPart, ...] = ()
    modifier: int = 0
    conditions: tuple[TotalPart, ...] = ()
    hidden_conditions: tuple[TotalPart, ...] = ()
    dice: DiceName = "d10"
    naturals: bool = True
    critical_margin: int = BABYLON_4.critical_margin
    certain: Verdict | None = None
    """The verdict whatever the total, as for an attack with no dice."""

    @property
    def rolls(self) -> Dice:
        return DICE[self.dice]

    def total(self, face: int) -> int:
        parts = (*self.bonuses, *self.conditions, *self.hidden_conditions)
        return face + self.level + sum(part.amount for part in parts) + self.modifier

    def verdict(self, face: int) -> Verdict:
        if self.certain:
            return self.certain
        margin, totals = self.total(face) - self.target, self.rolls.totals
        if self.naturals and face == totals[0]:
            return Verdict.FAILURE
        if margin < 0:
            return Verdict.SUCCESS if self.naturals and face == totals[-1] else Verdict.FAILURE
        return Verdict.CRITICAL if 0 < self.critical_margin <= margin else Verdict.SUCCESS

    @property
    def faces(self) -> dict[int, Verdict]:
        return {face: self.verdict(face) for face in self.rolls.totals}

    @property
    def chance(self) -> Fraction:
        return self._share(Verdict.SUCCESS, Verdict.CRITICAL)

    @property
    def critical_chance(self) -> Fraction:
        return self._share(Verdict.CRITICAL)

    @property
    def lowest_face(self) -> int | None:
        """None if nothing succeeds."""
        return next((face for face in self.rolls.totals if self.verdict(face).succeeded), None)

    def without_dice(self, *, succeeds: bool) -> "Check":
        """Unchanged, unless there are no dice."""
        return self if self.rolls else replace(self, certain=Verdict.SUCCESS if succeeds else Verdict.FAILURE)

    def _share(self, *verdicts: Verdict) -> Fraction:
        ways = self.rolls.ways
        return Fraction(
            sum(ways[face] for face in ways if self.verdict(face) in verdicts), sum(ways.values())
        )


def check(
    sheet: Sheet,
    skill: FrozenSkill | None,
    target: int | None = None,
    modifier: int = 0,
    *,
    harder_unskilled: bool = True,
    rulings: BabylonRulings = BABYLON_4,
) -> Check:
    level = (skill and sheet.level(skill.id)) or 0
    target = rulings.standard_target if target is None else target
    if not level and harder_unskilled:
        target = max(target, rulings.unskilled_target)
    return Check(
        skill,
        level,
        target,
        sheet.skill_bonuses(skill.id) if skill else (),
        modifier,
        sheet.modifiers(visible=True),
        sheet.modifiers(visible=False),
        dice=rulings.dice,
        naturals=rulings.naturals and bool(rulings.rolls),
        critical_margin=rulings.critical_margin if rulings.rolls else 0,
    )


def best_check(
    sheet: Sheet,
    skills: Iterable[FrozenSkill],
    target: int,
    modifier: int,
    rulings: BabylonRulings = BABYLON_4,
) -> Check:
    """With equal odds, a skill whose failure a merit could turn is better. Then the first is."""

    def worth(skill: FrozenSkill) -> tuple[Fraction, Fraction, bool]:
        tried = check(sheet, skill, target, modifier, rulings=rulings)
        can_be_turned = any(merit.turns_failure_in(skill.id) for merit in sheet.merits)
        return tried.chance, tried.critical_chance, can_be_turned

    return check(sheet, max(skills, key=worth, default=None), target, modifier, rulings=rulings)


@dataclass(frozen=True, slots=True)
class Roll:
    check: Check
    face: int
    verdict: Verdict
    turned_by: str = ""
    """The merit that made a success of a failure."""
