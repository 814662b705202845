"""The question that ending a session asks about each copied or made-up NPC who was given something."""

from typing import NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from characters.common.text import bidi_isolated
from resolution.engine.replay.timeline import Timeline
from resolution.journal import leftovers
from resolution.journal.leftovers import GivenStack, LeftoverChoice, Leftovers
from resolution.narration.formatting import with_count


class LeftoverQuestion(NamedTuple):
    name: str
    lots: list[str]
    field: forms.BoundField


class LeftoversForm(forms.Form):
    """No choice is ticked beforehand, so that nothing is lost by default."""

    def __init__(self, timeline: Timeline, data: QueryDict | None) -> None:
        super().__init__(data)
        self._figures, self._leftovers = timeline.state.figures, leftovers.find(timeline)
        for each in self._leftovers:
            widget = forms.RadioSelect({"form": "ending"})
            self.fields[each.key] = forms.ChoiceField(choices=_choices(each), widget=widget)

    @property
    def questions(self) -> list[LeftoverQuestion]:
        return [
            LeftoverQuestion(each.extra.name, [self._words(lot) for lot in each.lots], self[each.key])
            for each in self._leftovers
        ]

    def chosen(self) -> dict[str, LeftoverChoice]:
        """Those that have been answered."""
        self.is_valid()
        return {key: LeftoverChoice(value) for key, value in self.cleaned_data.items()}

    def _words(self, lot: GivenStack) -> str:
        what = with_count(lot.count, lot.name) if lot.thing.kind == "item" else bidi_isolated(lot.name)
        if not lot.owner:
            # Translators: what is like "3 × Stim pack", which an NPC was given.
            return _("%(what)s, with nobody to return it to") % {"what": what}
        return _("%(what)s, from %(name)s") % {
            "what": what,
            "name": bidi_isolated(self._figures[lot.owner].name),
        }


def _choices(each: Leftovers) -> list[tuple[LeftoverChoice, str]]:
    owned = [bool(lot.owner) for lot in each.lots]
    back = _("Return it") if all(owned) else _("Return what can be returned, and discard the rest")
    return [
        *([(LeftoverChoice.BACK, back)] if any(owned) else []),
        (LeftoverChoice.GONE, _("Discard it")),
        (LeftoverChoice.KEEP, _("Keep this NPC in the campaign, with all of it")),
    ]
