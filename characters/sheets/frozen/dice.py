"""The dice that a campaign can choose. No Django here."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal

DiceName = Literal["d4", "d6", "d8", "d10", "d12", "d20", "2d6", "3d6", "none"]


@dataclass(frozen=True)
class Dice:
    """With a count of 0 there are none, and the only total is 0."""

    count: int
    sides: int

    def __bool__(self) -> bool:
        return self.count > 0

    def __str__(self) -> str:
        return f"d{self.sides}" if self.count == 1 else f"{self.count}D{self.sides}"

    @property
    def totals(self) -> range:
        return range(self.count, self.count * self.sides + 1)

    @cached_property
    def ways(self) -> Mapping[int, int]:
        """For each total, how many of the equally likely throws give it."""
        return Counter(map(sum, product(range(1, self.sides + 1), repeat=self.count)))


DICE: Mapping[str, Dice] = {
    **{f"d{sides}": Dice(1, sides) for sides in (4, 6, 8, 10, 12, 20)},
    "2d6": Dice(2, 6),
    "3d6": Dice(3, 6),
    "none": Dice(0, 0),
}
