"""A link belongs to a player. So correcting their name keeps it, and changing the player doesn't."""

from django import forms
from django.utils.translation import gettext as _

from characters.common.forms import LineField, SuggestingInput, described_label
from characters.common.text import fold_name
from characters.players import player_names
from characters.sheets.parts.base import PartForm


class PlayerForm(PartForm):
    slug = "player"

    def build_fields(self) -> dict[str, forms.Field]:
        player = self.character.player
        name = LineField(
            label=_("Played by"),
            initial=player and player.name,
            max_length=80,
            required=False,
            widget=SuggestingInput(self.campaign.players.all(), "name"),
        )
        if not (player and player.name):
            return {"player_name": name}
        who = {
            "same": described_label(
                _("The same person"), _("I am correcting their name. Their link still works.")
            ),
            "other": described_label(
                _("Somebody else"), _("The old player’s link stops opening this sheet.")
            ),
        }
        person = forms.ChoiceField(
            label=_("Who is that?"), choices=who, required=False, widget=forms.RadioSelect
        )
        return {"player_name": name, "person": person}

    @property
    def _is_correction(self) -> bool:
        player, typed = self.character.player, self.cleaned_data["player_name"]
        if not (player and typed):
            return False
        if not player.name:
            # The door made this player, who may have a link already.
            return not player_names.find(self.campaign, typed)
        return fold_name(typed) == fold_name(player.name) or self.cleaned_data.get("person") == "same"

    def clean(self) -> None:
        super().clean()
        if "player_name" in self.errors:
            # The character may have a new player by now, of whom they have said nothing.
            self.data = {**self.data, "person": None}
        player, typed = self.character.player, self.changes.get("player_name")
        if not (player and player.name and typed):
            return
        if not (self._is_correction or self.cleaned_data.get("person")):
            self.add_error("person", _("Say whether this is the same person."))
        elif self._is_correction and player_names.find(self.campaign, typed) not in (None, player):
            self.add_error("player_name", _("Another player has that name."))

    def save(self) -> None:
        if "player_name" not in self.touched:
            return
        player, typed = self.character.player, self.cleaned_data["player_name"]
        if player and self._is_correction:
            player_names.rename(player, typed)
        else:
            player_names.assign(self.character, typed)
            self.character.save(update_fields=["player"])
