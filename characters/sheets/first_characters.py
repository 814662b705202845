"""Typing in a new campaign's characters, one after another, without opening each one's page."""

from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext as _

from characters.common.search import by_name, in_name_order
from characters.common.touched_fields import number_field
from characters.models import Campaign, Character
from characters.models.catalogue import MAX_LEVEL

# A longer list would bury the button. It is left to the character's page.
MOST_OFFERED = 16


class SkillsAndWeaponsForm(forms.Form):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        skills = by_name(campaign.skills.filter(archived=False))
        self.skills = {f"level_{skill.pk}": skill for skill in skills} if len(skills) <= MOST_OFFERED else {}
        for name, skill in self.skills.items():
            self.fields[name] = number_field(skill.name, None, MAX_LEVEL)
        weapons = campaign.weapons.filter(archived=False)
        if "weapon" in campaign.system.catalogue and 0 < len(weapons) <= MOST_OFFERED:
            self.fields["weapons"] = forms.ModelMultipleChoiceField(
                in_name_order(weapons),
                label=_("Weapons"),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    @property
    def level_fields(self) -> list[BoundField]:
        return [self[name] for name in self.skills]

    def save(self, character: Character) -> None:
        """The caller holds the campaign's lock, and calls `after_edit`."""
        for name, skill in self.skills.items():
            level = self.cleaned_data[name]
            if level is not None and level >= character.campaign.system.lowest_level:
                character.levels.create(skill=skill, level=level)
        character.weapons.set(self.cleaned_data.get("weapons", ()))
