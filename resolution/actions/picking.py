"""Filling a form's fields by tapping characters."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import QueryDict
from django_stubs_ext import StrOrPromise

from resolution.engine.state import Figure, State


@dataclass(frozen=True)
class Suggestion:
    figure: Figure
    note: str = ""


@dataclass(frozen=True)
class Picker:
    state: State
    data: QueryDict
    """The form's own, which `take_pick` changes."""
    questions: Mapping[str, StrOrPromise]
    many_field: str

    def take_pick(self) -> None:
        """A tapped character arrives as `pick`, and goes into the first empty field."""
        if picked := self.data.pop("pick", None):
            self.data[self.field] = picked[-1]

    @property
    def empty_fields(self) -> list[str]:
        return [name for name in self.questions if not self.data.get(name)]

    @property
    def field(self) -> str:
        """The one that the next tap fills. Empty if all are filled."""
        return next(iter(self.empty_fields), "")

    @property
    def question(self) -> StrOrPromise:
        return self.questions[self.field]

    @property
    def several_picked(self) -> list[Figure]:
        figures = self.state.figures
        return [figures[who] for who in self.data.getlist(self.many_field) if who in figures]

    def others_than(self, field: str) -> list[Figure]:
        """Everyone present and alive but the character in that field. Those in the same fight come first."""
        who = self.data.get(field, "")
        fight = self.state.fight_of(who)
        living = [figure for figure in self.state.present if figure.id != who and not figure.sheet.dead]
        return sorted(living, key=lambda figure: not (fight and figure.id in fight.fighters))
