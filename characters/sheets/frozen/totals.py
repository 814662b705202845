"""A sum that names the source of each part."""

from dataclasses import dataclass
from typing import NamedTuple


class TotalPart(NamedTuple):
    source: str
    amount: int


@dataclass(frozen=True, slots=True)
class Total:
    base: int
    parts: tuple[TotalPart, ...] = ()

    @property
    def value(self) -> int:
        return self.base + sum(part.amount for part in self.parts)
