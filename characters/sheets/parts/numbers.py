"""The parts that are a list of numbers: skills, pools and Traveller's characteristics."""

from typing import Any

from django import forms
from django.db.models import F, Q, QuerySet
from django.forms import BoundField
from django.utils.translation import gettext as _

from characters import play
from characters.catalogue.skill_groups import UnderGroup, under_groups
from characters.common.search import by_name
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
        fields = _number_fields("level", self.campaign.skills.all(), levels, MAX_LEVEL)
        skills = {f"level_{skill.pk}": skill for skill in self.campaign.skills.all()}
        self._groups = under_groups((name for name in fields if name in skills), skills.__getitem__)
        # In the page's order, because the first field gets the focus.
        return {name: fields[name] for each in self._groups for name in each.members}

    @property
    def fields_by_group(self) -> list[UnderGroup[forms.BoundField]]:
        return [UnderGroup(each.group, [self[name] for name in each.members]) for each in self._groups]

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
        held = {each.pool_id: each for each in self.character.held_pools.all()}
        sizes = {pool: each.maximum for pool, each in held.items()}
        maximums = _number_fields("pool", self.campaign.pools.all(), sizes, MAX_POOL)
        lasting = {f"pool_{pool.pk}": pool for pool in self.campaign.pools.filter(lasting=True)}
        fields = {}
        for name, maximum in maximums.items():
            if pool := lasting.get(name):
                left = held[pool.pk].left if pool.pk in held else None
                fields[f"left_{pool.pk}"] = field = number_field(pool.name, left, MAX_POOL)
                # Translators: said of a pool, such as Willpower, with nothing spent.
                field.widget.attrs["placeholder"] = _("Full")
            fields[name] = maximum
        return fields

    @property
    def rows(self) -> list[tuple[BoundField, BoundField | None]]:
        """Each pool's maximum, and what is left if it is lasting."""
        left = {each.name.replace("left", "pool"): each for each in self if each.name.startswith("left_")}
        return [(each, left.get(each.name)) for each in self if each.name.startswith("pool_")]

    @property
    def has_lasting(self) -> bool:
        return any(left is not None for _maximum, left in self.rows)

    def clean(self) -> None:
        super().clean()
        for maximum, left in self.rows:
            if left is None or not {maximum.name, left.name} <= self.cleaned_data.keys():
                continue
            most, amount = self.cleaned_data[maximum.name], self.cleaned_data[left.name]
            if most and amount and amount > most:
                self.add_error(left.name, _("What is left can’t be more than the maximum."))
            elif not most and amount is not None and left.name in self.touched:
                self.add_error(maximum.name, _("Give the maximum too."))

    def save(self) -> None:
        held = self.character.held_pools
        for pool, maximum in self.changes_to("pool"):
            if maximum:
                held.update_or_create(pool_id=pool, defaults={"maximum": maximum})
            else:
                held.filter(pool=pool).delete()
        for pool, left in self.changes_to("left"):
            held.filter(pool=pool).update(left=left)
        held.filter(left__gte=F("maximum")).update(left=None)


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
                # Translators: the character, and the points of a characteristic.
                self.add_error(name, _("They have only %(full)d to lose.") % {"full": full})

    def save(self) -> None:
        self.save_columns(self.character, *self.fields)


def _number_fields(
    prefix: str, rows: QuerySet[Any], held: dict[int, int], most: int
) -> dict[str, forms.Field]:
    """Highest first, as the page showed them. An archived one stays only if they have it."""
    offered = by_name(rows.filter(Q(archived=False) | Q(pk__in=held)))
    offered.sort(key=lambda row: -held.get(row.pk, -1))
    return {f"{prefix}_{row.pk}": number_field(row.name, held.get(row.pk), most) for row in offered}
