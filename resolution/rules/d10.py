"""Babylon 4's one roll."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction

from characters.sheet import Part, Sheet, Skill

FACES = range(1, 11)
STANDARD_TARGET = 6
UNSKILLED_TARGET = 10
CRITICAL_MARGIN = 6


class Verdict(StrEnum):
    FAILURE = auto()
    SUCCESS = auto()
    CRITICAL = auto()

    @property
    def succeeded(self) -> bool:
        return self is not Verdict.FAILURE


@dataclass(frozen=True, slots=True)
class Check:
    """All of a roll but the die."""

    skill: Skill | None
    level: int
    target: int
    bonuses: tuple[Part, ...] = ()
    modifier: int = 0
    conditions: tuple[Part, ...] = ()
    hidden_conditions: tuple[Part, ...] = ()

    def total(self, face: int) -> int:
        parts = (*self.bonuses, *self.conditions, *self.hidden_conditions)
        return face + self.level + sum(part.amount for part in parts) + self.modifier

    def verdict(self, face: int) -> Verdict:
        margin = self.total(face) - self.target
        if face == FACES[0] or (margin < 0 and face != FACES[-1]):
            return Verdict.FAILURE
        return Verdict.CRITICAL if margin >= CRITICAL_MARGIN else Verdict.SUCCESS

    @property
    def faces(self) -> dict[int, Verdict]:
        return {face: self.verdict(face) for face in FACES}

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(self.verdict(face).succeeded for face in FACES), len(FACES))

    @property
    def critical_chance(self) -> Fraction:
        return Fraction(sum(self.verdict(face) is Verdict.CRITICAL for face in FACES), len(FACES))

    @property
    def lowest_face(self) -> int:
        return next(face for face in FACES if self.verdict(face).succeeded)


def check(
    sheet: Sheet,
    skill: Skill | None,
    target: int = STANDARD_TARGET,
    modifier: int = 0,
    *,
    harder_unskilled: bool = True,
) -> Check:
    level = (skill and sheet.level(skill.id)) or 0
    if not level and harder_unskilled:
        target = max(target, UNSKILLED_TARGET)
    bonuses = sheet.skill_bonuses(skill.id) if skill else ()
    return Check(
        skill, level, target, bonuses, modifier, sheet.modifiers(visible=True), sheet.modifiers(visible=False)
    )


def best_check(sheet: Sheet, skills: Iterable[Skill], target: int, modifier: int) -> Check:
    """With equal odds, a skill whose failure a merit could turn is better. Then the first is."""

    def worth(skill: Skill) -> tuple[Fraction, Fraction, bool]:
        tried = check(sheet, skill, target, modifier)
        return tried.chance, tried.critical_chance, any(merit.turns(skill.id) for merit in sheet.merits)

    return check(sheet, max(skills, key=worth, default=None), target, modifier)


@dataclass(frozen=True, slots=True)
class Roll:
    check: Check
    face: int
    verdict: Verdict
    turned_by: str = ""
    """The merit that made a success of a failure."""
