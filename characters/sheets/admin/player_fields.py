"""Who plays a character, on the character's page. A link belongs to a player, so a correction keeps them."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.common.admin.forms import NamedForm
from characters.common.forms import LineField, SuggestingInput
from characters.common.text import fold_name
from characters.models import Character, Player
from characters.players import player_names


def field_names(character: Character | None) -> list[str]:
    return ["player_name", "give_to", "asked_about"] if character and character.player_id else ["player_name"]


class PlayerFields(NamedForm[Character]):
    player_name = LineField(label=_("Player"), max_length=80, required=False)
    give_to = LineField(
        label=_("Give the character to"),
        max_length=80,
        required=False,
        help_text=_("Another player, new or known. The old link stops opening this sheet."),
    )
    # The name that the GM has been asked about. Saving it again is their answer.
    asked_about = LineField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player: Player | None = self.instance.player
        self.initial["player_name"] = self.player.name if self.player else ""
        self.renames = False
        known = SuggestingInput(self.campaign.players.all(), "name")
        self.fields["give_to" if self.player else "player_name"].widget = known
        if self.player:
            self.fields["player_name"].widget.attrs |= {"autocomplete": "off", "dir": "auto"}
            self.fields["player_name"].help_text = _("Correcting their name keeps their link.")

    def clean(self) -> None:
        super().clean()
        player, typed = self.player, self.cleaned_data.get("player_name")
        if player and typed and typed != player.name:
            if why := self._why_not_renamed(player, typed):
                self.add_error("player_name", why)
            self.renames = not self.cleaned_data.get("give_to")

    def _why_not_renamed(self, player: Player, typed: str) -> str:
        params = {"had": player.name or gettext("the unnamed player"), "typed": typed}
        if give_to := self.cleaned_data.get("give_to"):
            one_at_a_time = gettext("Either correct this name or give the character away, not both at once.")
            return "" if fold_name(give_to) == fold_name(typed) else one_at_a_time
        if fold_name(typed) != fold_name(player.name) and player_names.find(self.campaign, typed):
            why = gettext("%(typed)s is another player. Type their name under “Give the character to”.")
            return why % params
        # A player who was made at the door has no name yet.
        is_plain = (
            player_names.are_alike(player.name, typed) if player.name else player.characters.count() == 1
        )
        if is_plain or typed == self.cleaned_data.get("asked_about"):
            return ""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["asked_about"] = typed
        why = gettext(
            "Is %(typed)s the same person as %(had)s? If so, save again. "
            "If not, type their name under “Give the character to”."
        )
        return why % params

    def save_player(self) -> None:
        """Call it before saving the character."""
        typed, give_to = self.cleaned_data["player_name"], self.cleaned_data["give_to"]
        if self.player and self.renames:
            player_names.rename(self.player, typed)
        elif give_to or typed != self.initial["player_name"]:
            player_names.assign(self.instance, give_to or typed)
