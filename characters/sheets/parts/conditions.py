"""The injuries and diseases that a character brings to the next session."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.common.forms import SuggestingInput
from characters.common.text import fold_name
from characters.common.touched_fields import column_field, remove_field
from characters.models import LastingCondition, SavedCondition
from characters.models.supplies import check_damage, check_timing
from characters.sheets.parts.base import PartForm

NEW = "new"


@dataclass
class ConditionRow:
    name: BoundField
    remove: BoundField | None
    terms: list[BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.terms)


class ConditionsForm(PartForm):
    slug = "conditions"

    def build_fields(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {}
        for key, condition in self._conditions.items():
            fields |= {f"{name}_{key}": column_field(condition, name) for name in ("name", *self._terms)}
            if condition.pk:
                fields[f"remove_{key}"] = remove_field()
            if condition.minutes and (run := condition.seconds_run // 60):
                # Translators: how many of the condition’s minutes have passed.
                pattern = ngettext("%(count)d of them has run.", "%(count)d of them have run.", run)
                fields[f"minutes_{key}"].help_text = pattern % {"count": run}
        new_name = fields[f"name_{NEW}"]
        new_name.label, new_name.required = _("Add a condition"), False
        new_name.widget = SuggestingInput(self.campaign.conditions.filter(archived=False), "name")
        return fields

    @property
    def rows(self) -> Iterator[ConditionRow]:
        for key in self._conditions:
            remove = None if key == NEW else self[f"remove_{key}"]
            yield ConditionRow(self[f"name_{key}"], remove, [self[f"{name}_{key}"] for name in self._terms])

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        edited = self._as_edited()
        names = [fold_name(condition.name) for condition in edited.values()]
        for key, condition in edited.items():
            if not condition.name:
                self.add_error(f"name_{key}", _("Give it a name."))
            elif f"name_{key}" in self.touched and names.count(fold_name(condition.name)) > 1:
                self.add_error(f"name_{key}", _("They have this already."))
            try:
                check_damage(condition.damage, condition.every)
                if {f"minutes_{key}", f"every_{key}"} & set(self.touched):
                    check_timing(condition.minutes, condition.every)
            except forms.ValidationError as error:
                self.add_error(f"minutes_{key}" if condition.damage and condition.every else None, error)

    def save(self) -> None:
        kept = self._as_edited().values()
        self.character.conditions.exclude(pk__in=[each.pk for each in kept if each.pk]).delete()
        for condition in kept:
            condition.save()

    def _as_edited(self) -> dict[str, LastingCondition]:
        """All their conditions, as saving would leave them."""
        edited = {}
        for key, condition in self._conditions.items():
            fields = {name: f"{name}_{key}" for name in ("name", *self._terms)}
            changes = {name: self.cleaned_data[each] for name, each in fields.items() if each in self.touched}
            if self.cleaned_data.get(f"remove_{key}") or not (condition.pk or any(changes.values())):
                continue
            if "name" in changes:
                condition.saved = self._saved_called(changes["name"])
                if condition.saved and not condition.pk:
                    # A new one starts from the saved one's terms.
                    vars(condition).update(LastingCondition.fields_of(condition.saved.freeze().condition))
                    changes["name"] = condition.saved.name
            vars(condition).update(changes)
            edited[key] = condition
        return edited

    def _saved_called(self, name: str) -> SavedCondition | None:
        return next(
            (row for row in self.campaign.conditions.all() if fold_name(row.name) == fold_name(name)), None
        )

    @cached_property
    def _conditions(self) -> dict[str, LastingCondition]:
        stored = {str(each.pk): each for each in LastingCondition.objects.filter(character=self.character)}
        return stored | {NEW: LastingCondition(character=self.character)}

    @cached_property
    def _terms(self) -> list[str]:
        system = self.campaign.system
        effects = system.condition_effects if self.campaign.has_supplies else ()
        return ["note", "visible", *(["resists_treatment"] if self.campaign.can_resist else []), *effects]
