"""Marks the ids of database rows within stored values, so that a hand-over can renumber them."""

from dataclasses import dataclass
from typing import Annotated


@dataclass(frozen=True)
class HoldsRowId:
    pattern: str = r"^[0-9]+$"
    """Where the id is, if the value is a text."""


RowId = Annotated[int, HoldsRowId()]
MeritKey = Annotated[str, HoldsRowId(r"^[0-9]+")]
ConditionKey = Annotated[str, HoldsRowId(r"(?<=^Row)[0-9]+$")]
