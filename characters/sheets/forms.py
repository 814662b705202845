from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.common.forms import LineField, SuggestingInput
from characters.models import Campaign, Character, Player
from characters.models.campaign import MAX_XP


class NewCharacterForm(forms.Form):
    name = LineField(label=_("Name"), max_length=60, widget=forms.TextInput({"autofocus": True}))
    player_name = LineField(label=_("Player"), max_length=80, required=False)
    species = LineField(label=_("Species"), max_length=60, required=False)
    faction = LineField(label=_("Faction"), max_length=60, required=False)
    opening_xp = forms.IntegerField(label=_("XP to spend"), min_value=0, max_value=MAX_XP)
    replaces = forms.ModelMultipleChoiceField(
        Character.objects.none(),
        label=_("Retire in their favour"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Any, campaign: Campaign, player: Player | None) -> None:
        super().__init__(data, initial={"opening_xp": campaign.starting_xp})
        self.fields["player_name"].widget = SuggestingInput(campaign.players.all(), "name")
        self.fields["species"].widget = SuggestingInput(campaign.characters.all(), "species")
        self.fields["faction"].widget = SuggestingInput(campaign.factions.all(), "name")
        if player:
            del self.fields["player_name"]
        if player and (playing := player.characters.active()):
            self.fields["replaces"].queryset = playing  # type: ignore[attr-defined]
        else:
            del self.fields["replaces"]
        if not campaign.system.has_xp:
            del self.fields["opening_xp"]


class CopyNpcForm(forms.Form):
    name = LineField(label=_("Name"), max_length=60)


class SetDeadForm(forms.Form):
    dead = forms.BooleanField(required=False)
    reason = forms.CharField(label=_("Reason"), max_length=200)
