"""A player's gift to the wearer of a badge."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.models.character import MAX_BADGE
from resolution.actions import fields
from resolution.engine.commands import FigureId
from resolution.engine.state import State
from resolution.sight import badge_wearer


class GiftForm(forms.Form):
    count = fields.CountField()
    badge = forms.IntegerField(label=_("To badge number"), min_value=1, max_value=MAX_BADGE)

    def __init__(self, state: State, giver: FigureId, held: int, data: QueryDict | None) -> None:
        super().__init__(data, auto_id="gift_%s")
        self.state, self.giver, self.held = state, giver, held

    def clean_count(self) -> int:
        if (count := int(self.cleaned_data["count"])) > self.held:
            raise forms.ValidationError(_("You don’t have that many."))
        return count

    def clean_badge(self) -> int:
        self.receiver = badge_wearer(self.state, badge := int(self.cleaned_data["badge"]))
        if not self.receiver:
            raise forms.ValidationError(_("No badge like that was found. Check it, or ask a GM."))
        if self.receiver.id == self.giver:
            raise forms.ValidationError(_("That is your own badge."))
        return badge
