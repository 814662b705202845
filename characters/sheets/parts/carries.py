"""Items, weapons and armour."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from characters.common.search import by_name
from characters.common.touched_fields import number_field, remove_field
from characters.models import Armour, Character, Item, Weapon
from characters.sheets.frozen.sheet import MAX_COUNT
from characters.sheets.parts.base import PartForm

ADDED_AT_ONCE = range(4)


class CarriesForm(PartForm):
    slug = "carries"

    @classmethod
    def applies_to(cls, character: Character) -> bool:
        return "weapon" in character.campaign.system.catalogue or character.campaign.items.exists()

    def build_fields(self) -> dict[str, forms.Field]:
        fields = {
            f"item_{held.item_id}": number_field(held.item.name, held.count, MAX_COUNT)
            for held in by_name(self.character.held_items.select_related("item"))
        }
        fields |= {f"remove_{_key(row)}": remove_field() for row in self._gear}
        if armour := [(row.pk, row.name) for row in self._gear if isinstance(row, Armour)]:
            choices = [("", _("No armour")), *armour]
            fields["worn"] = forms.ChoiceField(
                # Translators: followed by a choice of armour.
                label=_("Wears"),
                choices=choices,
                initial=self.character.armour_id,
                required=False,
            )
        for row in ADDED_AT_ONCE:
            fields[f"add_{row}"] = self._add_field()
            fields[f"count_{row}"] = forms.IntegerField(
                label=_("How many"), initial=1, required=False, min_value=1, max_value=MAX_COUNT
            )
        return fields

    @property
    def item_fields(self) -> list[BoundField]:
        return [field for field in self if field.name.startswith("item_")]

    @property
    def gear_rows(self) -> list[tuple[Weapon | Armour, BoundField]]:
        return [(row, self[f"remove_{_key(row)}"]) for row in self._gear]

    @property
    def add_rows(self) -> list[tuple[BoundField, BoundField]]:
        return [
            (self[f"add_{row}"], self[f"count_{row}"])
            for row in ADDED_AT_ONCE
            if self._offered or self.errors
        ]

    def clean(self) -> None:
        super().clean()
        chosen = [key for _row, key in self.changes_to("add") if key]
        if len(set(chosen)) < len(chosen):
            self.add_error(None, _("You have added the same thing twice."))

    def save(self) -> None:
        character = self.character
        for item, count in self.changes_to("item"):
            held = character.held_items.filter(item=item)
            if count:
                held.update(count=count)
            else:
                held.delete()
        removed = [row for row, field in self.gear_rows if self.cleaned_data[field.name]]
        gear = [row for row in self._gear if row not in removed]
        added_armour = []
        for thing, count in self._added():
            if isinstance(thing, Item):
                character.held_items.create(item=thing, count=count)
            else:
                gear.append(thing)
                added_armour += [thing] if isinstance(thing, Armour) else []
        character.weapons.set(row for row in gear if isinstance(row, Weapon))
        self._save_armour([row for row in gear if isinstance(row, Armour)], added_armour)

    def _save_armour(self, armour: list[Armour], added: list[Armour]) -> None:
        """New armour is put on, unless they wear some, or the GM has just chosen none."""
        character, chosen = self.character, self.cleaned_data.get("worn")
        worn = next((piece for piece in armour if str(piece.pk) == chosen), None)
        character.armour = worn or (added[0] if added and "worn" not in self.touched else None)
        character.save(update_fields=["armour"])
        character.spare_armour.set(piece for piece in armour if piece != character.armour)

    def _added(self) -> Iterator[tuple[Item | Weapon | Armour, int]]:
        for row, key in self.changes_to("add"):
            if key:
                yield self._offered[key], self.cleaned_data[f"count_{row}"] or 1

    @cached_property
    def _gear(self) -> list[Weapon | Armour]:
        character = self.character
        worn = [character.armour] if character.armour else []
        return [*by_name(character.weapons.all()), *dict.fromkeys([*worn, *character.spare_armour.all()])]

    @cached_property
    def _offered(self) -> dict[str, Item | Weapon | Armour]:
        campaign = self.campaign
        items = campaign.items.exclude(holdings__character=self.character)
        lists: list[Any] = [campaign.weapons, campaign.armour, items]
        rows = (row for each in lists for row in by_name(each.filter(archived=False)))
        return {_key(row): row for row in rows if row not in self._gear}

    def _add_field(self) -> forms.Field:
        has_gear = "weapon" in self.campaign.system.catalogue
        label = _("Add an item, weapon or armour") if has_gear else _("Add an item")
        groups: dict[str, list[tuple[str, str]]] = {}
        for key, row in self._offered.items():
            groups.setdefault(str(capfirst(row._meta.verbose_name_plural)), []).append((key, row.name))
        gone = _("They have that already, or it is no longer offered.")
        return forms.ChoiceField(
            label=label,
            choices=[("", label), *groups.items()],
            required=False,
            error_messages={"invalid_choice": gone},
        )


def _key(row: Item | Weapon | Armour) -> str:
    return f"{row._meta.model_name}_{row.pk}"
