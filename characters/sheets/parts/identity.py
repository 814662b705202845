from django import forms
from django.utils.translation import gettext as _

from characters.catalogue import factions
from characters.common.forms import LineField, SuggestingInput
from characters.common.text import fold_name
from characters.common.touched_fields import column_field
from characters.models import Character
from characters.models.character import CharacterQuerySet, free_badges
from characters.sheets.parts.base import PartForm


class IdentityForm(PartForm):
    slug = "identity"

    def build_fields(self) -> dict[str, forms.Field]:
        character, campaign = self.character, self.campaign
        fields = {name: column_field(character, name) for name in ("name", "number", "kind", "species")}
        fields["species"].widget = SuggestingInput(campaign.characters.all(), "species")
        fields["faction"] = LineField(
            label=_("Faction"),
            initial=character.faction and character.faction.name,
            max_length=60,
            required=False,
            widget=SuggestingInput(campaign.factions.all(), "name"),
        )
        if campaign.system.has_defence:
            fields["health"] = column_field(character, "health")
            if character.kind == Character.Kind.NPC:
                fields["at_zero"] = column_field(character, "at_zero")
        return fields

    @property
    def _others(self) -> CharacterQuerySet:
        return self.campaign.characters.exclude(pk=self.character.pk)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        taken = map(fold_name, self._others.values_list("name", flat=True))
        if "name" in self.touched and fold_name(name) in taken:
            raise forms.ValidationError(_("This campaign already has a character of that name."))
        return name

    def clean_number(self) -> int:
        number: int | None = self.cleaned_data["number"]
        taken = dict(self._others.values_list("number", "name"))
        if number in taken:
            raise forms.ValidationError(_("%(name)s has that badge number."), params={"name": taken[number]})
        return number or next(free_badges(taken))

    def save(self) -> None:
        if "faction" in self.touched:
            self.cleaned_data["faction"] = factions.get_or_create(self.campaign, self.cleaned_data["faction"])
        self.save_columns(self.character, *self.fields)
