"""The parts that are a list of numbers: skills, pools and Traveller's characteristics."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from characters import play
from characters.common.touched_fields import column_field, number_field
from characters.models import Character
from characters.models.catalogue import MAX_LEVEL
from characters.models.supplies import MAX_POOL
from characters.sheets.frozen.catalogue import Attribute
from characters.sheets.frozen.sheet import Sheet
from characters.sheets.parts.base import PartForm
from characters.sheets.upp import UppField


class SkillsForm(PartForm):
    slug = "skills"

    def build_fields(self) -> dict[str, forms.Field]:
        levels = dict(self.character.levels.values_list("skill", "level"))
        return _number_fields("level", self.campaign.skills.all(), levels, MAX_LEVEL)

    def save(self) -> None:
        for skill, level in self.changes_to("level"):
            if level is None or level < self.campaign.system.lowest_level:
                self.character.levels.filter(skill=skill).delete()
            else:
                self.character.levels.update_or_create(skill_id=skill, defaults={"level": level})


class PoolsForm(PartForm):
    slug = "pools"

    @classmethod
    def applies_to(cls, character: Character) -> bool:
        return character.held_pools.exists() or character.campaign.pools.filter(archived=False).exists()

    def build_fields(self) -> dict[str, forms.Field]:
        sizes = dict(self.character.held_pools.values_list("pool", "maximum"))
        return _number_fields("pool", self.campaign.pools.all(), sizes, MAX_POOL)

    def save(self) -> None:
        for pool, maximum in self.changes_to("pool"):
            if maximum:
                self.character.held_pools.update_or_create(pool_id=pool, defaults={"maximum": maximum})
            else:
                self.character.held_pools.filter(pool=pool).delete()


class CharacteristicsForm(PartForm):
    slug = "characteristics"

    @classmethod
    def applies_to(cls, character: Character) -> bool:
        return "upp" in character.campaign.system.character_fields

    def build_fields(self) -> dict[str, forms.Field]:
        # Ending the session would overwrite an edit of the wounds.
        wounds = () if play.sessions.is_running(self.campaign) else self.campaign.system.wound_fields
        upp = column_field(self.character, "upp", form_class=UppField)
        return {"upp": upp} | {name: column_field(self.character, name) for name in wounds}

    def clean(self) -> None:
        super().clean()
        if "upp" not in self.cleaned_data:
            return
        sheet = Sheet(None, "", upp=self.cleaned_data["upp"])
        for name, attribute in zip(self.campaign.system.wound_fields, Attribute, strict=False):
            if self.cleaned_data.get(name, 0) > (full := sheet.full_attribute(attribute)):
                self.add_error(name, _("They have only %(full)d to lose.") % {"full": full})

    def save(self) -> None:
        self.save_columns(self.character, *self.fields)


def _number_fields(
    prefix: str, rows: QuerySet[Any], held: dict[int, int], most: int
) -> dict[str, forms.Field]:
    """Highest first, as the page showed them. An archived one stays only if they have it."""
    offered = sorted(rows.filter(Q(archived=False) | Q(pk__in=held)), key=lambda row: -held.get(row.pk, -1))
    return {f"{prefix}_{row.pk}": number_field(row.name, held.get(row.pk), most) for row in offered}
