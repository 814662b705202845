"""A Traveller task and its odds."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import product
from math import comb
from typing import Self

from characters.sheets.frozen.catalogue import Attribute
from characters.sheets.frozen.sheet import Sheet
from characters.sheets.frozen.totals import TotalPart
from resolution.engine.commands import FigureId, TaskId
from resolution.engine.concealable import Concealable
from resolution.engine.rolls.checks import Verdict
from resolution.engine.rulings import PushFailure


def dice_for(level: int | None) -> int:
    return 3 if level is None else 2


def totals(dice: int) -> range:
    return range(dice, 6 * dice + 1)


def chance_of_at_most(target: int, dice: int) -> Fraction:
    return Fraction(sum(sum(roll) <= target for roll in product(range(1, 7), repeat=dice)), 6**dice)


@dataclass(frozen=True, slots=True, kw_only=True)
class Task(Concealable):
    id: TaskId
    by: FigureId
    skill: str
    level: int | None
    attribute: Attribute
    score: int
    """The attribute's value when the task began."""
    dm: int
    target: int = field(metadata={"alias": "needs"})
    """The highest total that succeeds."""
    successes_needed: int = field(metadata={"alias": "need"})
    push_failure: PushFailure
    asked: bool = False
    secret: bool = False
    rolls: tuple[int, ...] = ()
    successes: int = 0
    ended: bool = False
    conditions: tuple[TotalPart, ...] = ()
    hidden_conditions: tuple[TotalPart, ...] = ()

    @property
    def dice(self) -> int:
        return dice_for(self.level)

    @property
    def attempts(self) -> int:
        return self.level or 1

    @property
    def attempts_left(self) -> int:
        return self.attempts - len(self.rolls)

    @property
    def won(self) -> bool:
        return self.successes >= self.successes_needed

    @property
    def verdict(self) -> Verdict:
        return Verdict.SUCCESS if self.won else Verdict.FAILURE

    @property
    def attempt_chance(self) -> Fraction:
        return chance_of_at_most(self.target, self.dice)

    @property
    def chance(self) -> Fraction:
        """The chance of winning from here, if the player stops as soon as the task is won."""
        p, left = self.attempt_chance, 0 if self.ended else self.attempts_left
        enough = range(max(0, self.successes_needed - self.successes), left + 1)
        return sum((comb(left, k) * p**k * (1 - p) ** (left - k) for k in enough), Fraction(0))

    @property
    def is_lost(self) -> bool:
        """Whether it can't be won, with or without hidden conditions. Ending it then reveals none."""
        return not (self.chance or self.without_hidden_conditions().chance)

    def without_hidden_conditions(self) -> Self:
        hidden = sum(part.amount for part in self.hidden_conditions)
        return replace(self, target=self.target - hidden, hidden_conditions=())

    def without_conditions_over(self, sheet: Sheet) -> Self:
        over = {each.name for each in sheet.conditions if each.over}
        gone = sum(dm for name, dm in (*self.conditions, *self.hidden_conditions) if name in over)
        return replace(
            self,
            target=self.target - gone,
            conditions=tuple(part for part in self.conditions if part.source not in over),
            hidden_conditions=tuple(part for part in self.hidden_conditions if part.source not in over),
        )

    def after(self, total: int) -> Self:
        successes, ended = self.successes, self.attempts_left == 1
        if total <= self.target:
            successes += 1
        elif self.won and self.push_failure != "nothing":
            successes, ended = (successes - 1 if self.push_failure == "lose_one" else 0), True
        return replace(self, rolls=(*self.rolls, total), successes=successes, ended=ended)
