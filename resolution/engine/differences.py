"""How two states differ, as data. It reads the dataclasses, so it covers any part that the state gains."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from resolution.engine.state import State

_PARTS = [part.name for part in fields(State)]


def changed_items(old: State, new: State, of: type = object) -> Iterator[tuple[str, Any, Any, Any]]:
    """Each figure, fight and so on that differs, as its part of the state, its key, was and now.

    `of` narrows it to the parts that hold that type. One that a state lacks is None there.
    """
    for part in _PARTS:
        was, now = getattr(old, part), getattr(new, part)
        if (
            was is not now
            and isinstance(now, dict)
            and isinstance(next(iter((now or was).values()), None), of)
        ):
            yield from ((part, k, was.get(k), now.get(k)) for k in {**was, **now} if was.get(k) != now.get(k))


def changed_values(
    old: Any, new: Any, path: tuple[object, ...] = ()
) -> Iterator[tuple[object, object, object]]:
    """Only the values that differ, each as its path, was and now."""
    if old is new or old == new:
        return
    if is_dataclass(old) and type(old) is type(new):
        for name in (field.name for field in fields(old)):
            yield from changed_values(getattr(old, name), getattr(new, name), (*path, name))
    elif isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in sorted({*old, *new}):
            yield from changed_values(old.get(key), new.get(key), (*path, key))
    elif isinstance(old, tuple) and isinstance(new, tuple) and all(map(is_dataclass, old + new)):
        yield path, [each for each in old if each not in new], [each for each in new if each not in old]
    else:
        yield path, old, new
