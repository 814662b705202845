from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.common.forms import LineField, SuggestingInput
from characters.models import Campaign, Character, Player


class NewCharacterForm(forms.Form):
    name = LineField(label=_("Name"), max_length=60, widget=forms.TextInput({"autofocus": True}))
    player_name = LineField(label=_("Player, if you know"), max_length=80, required=False)
    is_npc = forms.BooleanField(label=_("This is an NPC"), required=False)
    replaces = forms.ModelMultipleChoiceField(
        Character.objects.none(),
        # Translators: followed by the player’s other characters, who retire to make room for the new one.
        label=_("Retire in their favour"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Any, campaign: Campaign, player: Player | None) -> None:
        super().__init__(data)
        self.fields["player_name"].widget = SuggestingInput(campaign.players.all(), "name")
        if player:
            del self.fields["player_name"], self.fields["is_npc"]
        if player and (playing := player.characters.active()):
            self.fields["replaces"].queryset = playing  # type: ignore[attr-defined]
        else:
            del self.fields["replaces"]


class CopyNpcForm(forms.Form):
    name = LineField(label=_("Name"), max_length=60)


class SetDeadForm(forms.Form):
    dead = forms.BooleanField(required=False)
    reason = forms.CharField(label=_("Reason"), max_length=200)
