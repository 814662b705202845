from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import erasure
from characters.forms.fields import LineField
from characters.forms.widgets import Suggesting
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
        self.fields["player_name"].widget = Suggesting(campaign.players.all(), "name")
        self.fields["species"].widget = Suggesting(campaign.characters.all(), "species")
        self.fields["faction"].widget = Suggesting(campaign.factions.all(), "name")
        if player:
            del self.fields["player_name"]
        if player and (playing := player.characters.active()):
            self.fields["replaces"].queryset = playing  # type: ignore[attr-defined]
        else:
            del self.fields["replaces"]
        if not campaign.system.has_xp:
            del self.fields["opening_xp"]


class CopyForm(forms.Form):
    name = LineField(label=_("Name"), max_length=60)


class DeathForm(forms.Form):
    dead = forms.BooleanField(required=False)
    reason = forms.CharField(label=_("Reason"), max_length=200)


class EraseForm(forms.Form):
    """Shows the GM notes for editing, because only a GM can tell personal details from story details."""

    def __init__(self, data: Any, player: Player) -> None:
        super().__init__(data)
        for character in player.characters.exclude(gm_notes=""):
            self.fields[f"notes_{character.pk}"] = forms.CharField(
                label=_("GM notes on %(name)s") % {"name": character},
                initial=character.gm_notes,
                max_length=10_000,
                required=False,
                widget=forms.Textarea({"rows": 5, "dir": "auto"}),
                help_text=_("Delete any address, phone number or the like."),
            )
        if mentions := erasure.mentions(player):
            self.fields["kept"] = forms.MultipleChoiceField(
                label=_("These have a word of the name, which goes too. Tick any that are not about them"),
                choices=[(mention.key, mention.excerpt) for mention in mentions],
                initial=[mention.key for mention in mentions if mention.shared],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def kept(self) -> list[str]:
        """The keys of the mentions that stay."""
        return list(self.cleaned_data.get("kept", ()))

    def notes(self) -> dict[int, str]:
        """The edited notes, by character id. Notes that weren't on the page stay unchanged."""
        sent = {
            name: text for name, text in self.cleaned_data.items() if name in self.data and name != "kept"
        }
        return {int(name.removeprefix("notes_")): text for name, text in sent.items()}
