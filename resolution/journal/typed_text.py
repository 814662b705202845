"""The free text in commands, outcomes and states: notes, causes, reasons and the like.

No rule depends on it, so it can be replaced without changing what a replay gives. The names of characters,
conditions and catalogue rows are not part of it, because rules can match by them.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from characters.sheets.frozen.totals import TotalPart
from resolution.engine.commands import Command
from resolution.engine.outcomes import Outcome, Round
from resolution.engine.state import Countdown, Fight
from resolution.play.fights.rules import StartFight
from resolution.story.countdowns.rules import StartCountdown

T = TypeVar("T")

FIELDS = frozenset({"text", "note", "reason", "damage_reason", "cause", "where", "title", "side", "sides"})
FIELDS_OF_ONE_CLASS = frozenset(
    {
        *((named, "name") for named in (StartFight, Fight, Round, StartCountdown, Countdown)),
        (Outcome, "thing"),  # a countdown's name
    }
)


def is_typed(owner: type, field: str) -> bool:
    return field in FIELDS or (owner, field) in FIELDS_OF_ONE_CLASS


def found_in(command: Command) -> set[str]:
    found = set()

    def collect(text: str) -> str:
        found.add(text)
        return text

    _mapped(command, collect)
    return found


def replaced(value: T, replacements: Mapping[str, str]) -> T:
    """A copy in which each typed text that is a key of `replacements` has become its value."""
    return cast(T, _mapped(value, lambda text: replacements.get(text, text)))


def _mapped(value: Any, change: Callable[[str], str], typed: bool = False) -> Any:
    if isinstance(value, str):
        return change(value) if typed else value
    if isinstance(value, TotalPart):  # extra damage has its reason as its source
        return TotalPart(change(value.source), value.amount)
    if type(value) is tuple:
        return tuple(_mapped(each, change) for each in value)
    if isinstance(value, Mapping):
        return {key: _mapped(each, change, typed) for key, each in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        changes = {
            field.name: _mapped(getattr(value, field.name), change, is_typed(type(value), field.name))
            for field in fields(value)
        }
        return replace(value, **changes)
    return value
