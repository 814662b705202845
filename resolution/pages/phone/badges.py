"""How a player names another character."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.models.character import MAX_BADGE
from resolution.engine.commands import FigureId
from resolution.engine.state import State
from resolution.sight import badge_wearer


class BadgeForm(forms.Form):
    """Finds the wearer of a badge."""

    badge = forms.IntegerField(label=_("Badge number"), min_value=1, max_value=MAX_BADGE)

    def __init__(self, state: State, who: FigureId, data: QueryDict | None) -> None:
        super().__init__(data, auto_id="badge_%s")
        self.state, self.who = state, who

    def clean_badge(self) -> int:
        self.wearer = badge_wearer(self.state, badge := int(self.cleaned_data["badge"]))
        if not self.wearer:
            raise forms.ValidationError(_("No badge like that was found. Check it, or ask at the desk."))
        if self.wearer.id == self.who:
            raise forms.ValidationError(_("That is your own badge."))
        return badge
