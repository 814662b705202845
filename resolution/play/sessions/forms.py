"""The question that ending a session asks about each copied or made-up NPC who was given something."""

from typing import NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from resolution.engine.replay.timeline import Timeline
from resolution.journal import leftovers
from resolution.journal.leftovers import Choice, Leftovers, Lot
from resolution.narration.formatting import isolated, so_many


class Question(NamedTuple):
    name: str
    lots: list[str]
    field: forms.BoundField


class LeftoversForm(forms.Form):
    """No choice is ticked beforehand, so that nothing is lost by default."""

    def __init__(self, timeline: Timeline, data: QueryDict | None) -> None:
        super().__init__(data)
        self._figures, self._leftovers = timeline.state.figures, leftovers.of(timeline)
        for each in self._leftovers:
            widget = forms.RadioSelect({"form": "ending"})
            self.fields[each.key] = forms.ChoiceField(choices=_choices(each), widget=widget)

    @property
    def questions(self) -> list[Question]:
        return [
            Question(each.extra.name, [self._words(lot) for lot in each.lots], self[each.key])
            for each in self._leftovers
        ]

    def chosen(self) -> dict[str, Choice]:
        """Those that have been answered."""
        self.is_valid()
        return {key: Choice(value) for key, value in self.cleaned_data.items()}

    def _words(self, lot: Lot) -> str:
        what = so_many(lot.count, lot.name) if lot.thing.kind == "item" else isolated(lot.name)
        if not lot.owner:
            return _("%(what)s, which nobody can take back") % {"what": what}
        return _("%(what)s, from %(name)s") % {"what": what, "name": isolated(self._figures[lot.owner].name)}


def _choices(each: Leftovers) -> list[tuple[Choice, str]]:
    owned = [bool(lot.owner) for lot in each.lots]
    back = _("It goes back") if all(owned) else _("It goes back if it can, and the rest is gone")
    return [
        *([(Choice.BACK, back)] if any(owned) else []),
        (Choice.GONE, _("It is gone")),
        (Choice.KEEP, _("Keep this NPC in the campaign, with all of it")),
    ]
