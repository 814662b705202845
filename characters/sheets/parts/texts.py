"""GM notes, and the campaign's custom fields."""

from django import forms
from django.db.models import QuerySet

from characters import play
from characters.catalogue import detail_fields, details
from characters.common.forms import ParagraphsInput
from characters.common.touched_fields import column_field
from characters.models import Campaign, Character, Detail
from characters.sheets.parts.base import PartForm


class NotesForm(PartForm):
    slug = "notes"

    def build_fields(self) -> dict[str, forms.Field]:
        widget = ParagraphsInput(rows=10)
        return {"gm_notes": column_field(self.character, "gm_notes", widget=widget, help_text="")}

    def save(self) -> None:
        self.save_columns(self.character, "gm_notes")


class CustomFieldsForm(PartForm):
    slug = "fields"

    @classmethod
    def applies_to(cls, character: Character) -> bool:
        return character_fields(character.campaign).exists()

    def build_fields(self) -> dict[str, forms.Field]:
        return detail_fields.fields_for(character_fields(self.campaign), self.character.details)

    def save(self) -> None:
        changes = detail_fields.cleaned_values(self.changes, character_fields(self.campaign))
        self.character.details = details.updated(self.character.details, changes)
        self.character.save(update_fields=["details"])
        play.live_pages.notify(self.campaign, [self.character.pk])


def character_fields(campaign: Campaign) -> QuerySet[Detail]:
    return campaign.details.filter(about=Detail.About.CHARACTER)
