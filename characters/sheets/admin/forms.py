"""The admin's forms for editing a whole character on one page."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.catalogue.forms import ConditionTermsForm
from characters.common.admin.forms import FactionTypedForm, ScopedForm
from characters.common.admin.stale_forms import RefuseStaleFormSet
from characters.common.forms import LineField, SuggestingInput
from characters.common.text import fold_name
from characters.models import Campaign, Character, HeldMerit, LastingCondition, Merit, MeritTier, SheetChange
from characters.models.catalogue import MAX_LEVEL
from characters.models.supplies import MAX_POOL
from characters.sheets import history
from characters.sheets.admin.player_fields import PlayerFields
from characters.sheets.frozen.catalogue import Attribute
from characters.sheets.frozen.sheet import MAX_COUNT, Sheet
from characters.sheets.upp import UppField

LEVEL, ITEM, POOL = "level_", "item_", "pool_"


def level_fields(campaign: Campaign, character: Character | None) -> dict[str, forms.Field]:
    """A level field for each skill. An empty field means that the character doesn't have the skill."""
    levels = dict(character.levels.values_list("skill", "level")) if character else {}
    return _number_fields(LEVEL, campaign.skills.all(), levels, MAX_LEVEL)


def item_fields(campaign: Campaign, character: Character | None) -> dict[str, forms.Field]:
    held = dict(character.held_items.values_list("item", "count")) if character else {}
    return _number_fields(ITEM, campaign.items.all(), held, MAX_COUNT)


def pool_fields(campaign: Campaign, character: Character | None) -> dict[str, forms.Field]:
    held = dict(character.held_pools.values_list("pool", "maximum")) if character else {}
    return _number_fields(POOL, campaign.pools.all(), held, MAX_POOL)


def _number_fields(
    prefix: str, rows: QuerySet[Any], held: dict[int, int], most: int
) -> dict[str, forms.Field]:
    return {
        f"{prefix}{row.pk}": forms.IntegerField(
            label=row.name, initial=held.get(row.pk), required=False, min_value=0, max_value=most
        )
        for row in rows.filter(Q(archived=False) | Q(pk__in=held))
    }


class CharacterForm(PlayerFields, FactionTypedForm[Character]):
    faction_field = "faction"
    faction = LineField(label=_("Faction"), max_length=60, required=False)

    class Meta:
        field_classes = {"upp": UppField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        character, campaign = self.instance, self.campaign
        self.fields["species"].widget = SuggestingInput(campaign.characters.all(), "species")
        if not character.pk:
            self.initial["health"] = campaign.default_health

    def clean(self) -> None:
        super().clean()
        if "upp" in self.cleaned_data:
            self._check_wounds(Sheet(None, "", upp=self.cleaned_data["upp"]))
        if (worn := self.cleaned_data.get("armour")) and "spare_armour" in self.cleaned_data:
            self.cleaned_data["spare_armour"] = self.cleaned_data["spare_armour"].exclude(pk=worn.pk)

    def _check_wounds(self, sheet: Sheet) -> None:
        for name, attribute in zip(self.campaign.system.wound_fields, Attribute, strict=False):
            if self.cleaned_data.get(name, 0) > (full := sheet.full_attribute(attribute)):
                self.add_error(name, _("They have only %(full)d to lose.") % {"full": full})

    def changes(self) -> QuerySet[SheetChange]:
        """Use the sheet's history, as the admin's log misses purchases, imports and the end of a session."""
        return self.instance.changes.all()

    def describe_changes(self, after: int) -> Iterable[str]:
        return (change for line in history.changes(self.instance, after=after) for change in line.changes)

    def save_numbers(self) -> None:
        lowest_level = self.campaign.system.lowest_level
        self._save_numbers(LEVEL, self.instance.levels, "skill_id", "level", lowest_level)
        self._save_numbers(ITEM, self.instance.held_items, "item_id", "count")
        self._save_numbers(POOL, self.instance.held_pools, "pool_id", "maximum")

    def _save_numbers(self, prefix: str, held: Any, thing: str, column: str, lowest: int = 1) -> None:
        for name in self.changed_data:
            if name.startswith(prefix):
                which, number = {thing: int(name.removeprefix(prefix))}, self.cleaned_data[name]
                if number is None or number < lowest:
                    held.filter(**which).delete()
                else:
                    held.update_or_create(**which, defaults={column: number})


class LastingConditionForm(ConditionTermsForm[LastingCondition]):
    def _link_saved_condition(self, campaign: Campaign) -> None:
        """Link the saved condition of that name. A new row that has only a name copies its terms too."""
        if "name" not in self.changed_data:
            return
        row = self.instance
        row.saved = next(
            (each for each in campaign.conditions.all() if fold_name(each.name) == fold_name(row.name)), None
        )
        if row.saved and self.changed_data == ["name"] and not row.pk:
            vars(row).update(LastingCondition.fields_of(row.saved.freeze().condition))

    def save(self, commit: bool = True) -> LastingCondition:
        self._link_saved_condition(self.instance.character.campaign)
        return super().save(commit)


class TierField(forms.ModelChoiceField[MeritTier]):
    def label_from_instance(self, obj: MeritTier) -> str:
        return obj.merit.title(tier=obj)


class HeldMeritForm(ScopedForm[HeldMerit]):
    class Meta:
        field_classes = {"tier": TierField}

    def clean(self) -> None:
        super().clean()
        merit, tier = self.cleaned_data.get("merit"), self.cleaned_data.get("tier")
        if merit and tier and tier.merit != merit:
            self.add_error("tier", _("That is a tier of another merit."))


class HeldMeritFormSet(RefuseStaleFormSet[HeldMerit]):
    def clean(self) -> None:
        super().clean()
        seen: set[tuple[Merit, str]] = set()
        for form in self.forms:
            row = form.cleaned_data if form.is_valid() else {}
            if (merit := row.get("merit")) and not row.get("DELETE"):
                key = (merit, fold_name(row["subject"]) if merit.repeatable else "")
                if key in seen:
                    form.add_error("merit", _("They have this already."))
                seen.add(key)


def draft_sheet(campaign: Campaign, data: QueryDict) -> Sheet:
    """Build a sheet from a partly filled form, to show its totals. Invalid values are ignored."""

    def number(name: str) -> int:
        typed = data.get(name, "")
        return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 19 else 0

    rows = [name.removesuffix("merit") for name in data if name.endswith("-merit")]
    chosen = [number(f"{row}merit") for row in rows if f"{row}DELETE" not in data]
    merits = campaign.merits.filter(pk__in=chosen).prefetch_related("effects")
    return Sheet(
        character=None,
        name="",
        base_health=number("health"),
        armour=tuple(piece.freeze() for piece in campaign.armour.all()),
        worn=number("armour"),
        merits=tuple(HeldMerit(merit=merit).freeze() for merit in merits),
    )
