"""Giving other ids to the rows that a command, an outcome or a state names. Their types mark each id."""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from characters.sheets.frozen.row_ids import HoldsRowId
from resolution.engine.commands import Command

T = TypeVar("T")
NewId = Callable[[int], int]


def renumbered(value: T, new_id: NewId) -> T:
    return cast(T, _renumbered(value, type(value), new_id))


def renumbered_text(text: str, pattern: str, new_id: NewId) -> str:
    return re.sub(pattern, lambda found: str(new_id(int(found[0]))), text)


@cache
def field_types(owner: type) -> dict[str, Any]:
    """Of a dataclass or a named tuple. Each leaves out its `| None`."""
    hints = get_type_hints(owner, localns={"AnyAction": Command}, include_extras=True)
    names = [field.name for field in fields(owner)] if is_dataclass(owner) else hints
    return {name: _without_none(hints[name]) for name in names}


def _without_none(hint: Any) -> Any:
    choices = set(get_args(hint)) - {NoneType} if get_origin(hint) in (Union, UnionType) else set()
    return choices.pop() if len(choices) == 1 else hint


def _renumbered(value: Any, hint: Any, new_id: NewId) -> Any:
    if isinstance(value, int | str):
        marks = getattr(hint, "__metadata__", ())
        if not (marks and isinstance(marks[0], HoldsRowId)):
            return value
        return new_id(value) if isinstance(value, int) else renumbered_text(value, marks[0].pattern, new_id)
    if type(value) is tuple:
        return tuple(_renumbered(each, get_args(hint)[0], new_id) for each in value)
    if isinstance(value, Mapping):
        keys, values = get_args(hint)
        return {
            _renumbered(key, keys, new_id): _renumbered(each, values, new_id) for key, each in value.items()
        }
    if isinstance(value, tuple) or is_dataclass(value):
        owner: type = type(value)
        types = field_types(owner).items()
        return owner(**{name: _renumbered(getattr(value, name), each, new_id) for name, each in types})
    return value
