"""How two states differ, in sentences.

A function marked `@describes` makes statements about one thing in the state, such as a figure or a fight.
It is run on both states, and the statements that differ are shown.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, Self, TypeVar, get_type_hints

from django.utils.translation import gettext as _

from characters.campaigns.club_words import with_words
from characters.common.text import bidi_isolated
from resolution.engine.differences import changed_items
from resolution.engine.state import State, UnpairedDamage

T = TypeVar("T")

# For no value. A word for "none" would have to agree with its label.
BLANK = "–"


class Value:
    """Shown if both states have it, with different values. Its pattern can use `was` and `now`.

    If a value can be a translated word, the pattern is "Label: was → now", so that nothing has to agree.
    """

    def __init__(self, pattern: str, value: object, **facts: str) -> None:
        self.pattern, self.value, self.facts = pattern, value, facts

    def pattern_after(self, was: object) -> str:
        return self.pattern


class Transition(Value):
    """A value with few cases. It has a whole sentence for each pair of `was` and `now`."""

    def __init__(self, patterns: Mapping[Any, str], value: object) -> None:
        super().__init__(next(iter(patterns.values())), value)
        self.patterns = patterns

    def pattern_after(self, was: object) -> str:
        return self.patterns[was, self.value]


class Flag:
    """Shown if it holds in only one of the states."""

    def __init__(self, pattern: str, otherwise: str, holds: bool = True, **facts: str) -> None:
        self.pattern, self.otherwise, self.holds, self.facts = pattern, otherwise, holds, facts

    @classmethod
    def has(cls, thing: str) -> Self:
        what = bidi_isolated(thing)
        # Translators: what is the name of a skill, merit, condition, weapon or armour.
        return cls(_("%(name)s would have %(what)s."), _("%(name)s would not have %(what)s."), what=what)


Statement = Value | Flag
Describe = Callable[[T, State], Iterator[Statement]]


class Describer(NamedTuple):
    describe: Describe[Any]
    fields: tuple[str, ...]


DESCRIBERS: defaultdict[type, list[Describer]] = defaultdict(list)
# Bookkeeping, which is spoken of only if nothing else differs.
MINOR = (UnpairedDamage,)


def describes(*fields: str) -> Callable[[Describe[T]], Describe[T]]:
    """Make this the words for these fields of its first parameter's type. A test finds any field with none.

    For anything that can come and go, the first statement is a `Flag` for its being there. In a pattern,
    `name` is the figure whose id is the thing's key in the state.
    """

    def register(function: Describe[T]) -> Describe[T]:
        DESCRIBERS[next(iter(get_type_hints(function).values()))].append(Describer(function, fields))
        return function

    return register


def between(old: State, new: State) -> list[str]:
    """What would be so in `new`, that isn't so in `old`."""
    figures = {**old.figures, **new.figures}
    found = list(_compare(_statements(old, old), _statements(new, new), ""))
    minor: list[str] = []
    for _part, key, was, now in changed_items(old, new):
        name = bidi_isolated(figures[key].name) if key in figures else ""
        before, after = _statements(was, old), _statements(now, new)
        if not (was and now):
            before, after = before[:1], after[:1]
        # Two values can differ and still read the same, such as two times in one minute.
        sentences = list(_compare(before, after, name)) or [_vague_sentence(name)]
        (minor if type(was or now) in MINOR else found).extend(sentences)
    return list(dict.fromkeys(found or minor))


def _statements(thing: object, state: State) -> list[Statement]:
    describers = DESCRIBERS.get(type(thing), [])
    # Whether a figure is there comes first, whichever feature was imported first.
    describers = sorted(describers, key=lambda describer: "id" not in describer.fields)
    return [statement for describer in describers for statement in describer.describe(thing, state)]


def _compare(before: list[Statement], after: list[Statement], name: str) -> Iterator[str]:
    old, new = (
        {(each.pattern, *each.facts.values()): each for each in side if isinstance(each, Value) or each.holds}
        for side in (before, after)
    )
    for key, statement in (old | new).items():
        was, now, facts = old.get(key), new.get(key), {"name": name, **statement.facts}
        if isinstance(statement, Flag) and not (was and now):
            yield with_words(statement.pattern if now else statement.otherwise, **facts)
        elif isinstance(was, Value) and isinstance(now, Value) and was.value != now.value:
            yield with_words(now.pattern_after(was.value), was=was.value, now=now.value, **facts)


def _vague_sentence(name: str) -> str:
    if name:
        return _("Smaller details about %(name)s would be different.") % {"name": name}
    return _("Smaller details would be different.")
