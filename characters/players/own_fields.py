"""The custom fields that a GM has let players edit."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext as _

from characters import play
from characters.campaigns.edits import after_edit
from characters.catalogue import detail_fields, details
from characters.common.touched_fields import TouchedFieldsForm
from characters.models import Character, Player

EDITABLE = Q(player_edits=True, seen_by__in=details.FOR_THE_PLAYER)


class OwnFieldsForm(TouchedFieldsForm):
    """The player's own fields, and those of one of their characters."""

    def __init__(self, player: Player, character: Character | None, data: Any = None) -> None:
        self.player, self.character = player, character
        editable = player.campaign.details.filter(EDITABLE)
        self._about_player = [each for each in editable if each.is_about_player]
        self._about_character = [each for each in editable if character and not each.is_about_player]
        super().__init__(data)

    def build_fields(self) -> dict[str, forms.Field]:
        fields = detail_fields.fields_for(self._about_player, self.player.details)
        if self.character:
            fields |= detail_fields.fields_for(self._about_character, self.character.details)
        return fields

    def save(self) -> None:
        player, character = self.player, self.character
        if changes := detail_fields.cleaned_values(self.changes, self._about_player):
            player.details = details.updated(player.details, changes)
            player.save(update_fields=["details"])
        if character and (changes := detail_fields.cleaned_values(self.changes, self._about_character)):
            character.details = details.updated(character.details, changes)
            character.save(update_fields=["details"])
            with translation.override(player.campaign.language):
                # Translators: the reason for a change, in a character's history.
                reason = _("By the player")
            after_edit(player.campaign, None, reason, only=[character.pk])
        play.live_pages.notify(player.campaign, player.characters.values_list("pk", flat=True))
