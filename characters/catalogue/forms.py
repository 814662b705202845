"""The admin's forms for the catalogue."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.catalogue import factions, skill_groups
from characters.common.admin.forms import NamedForm
from characters.common.admin.stale_forms import RefuseStaleFormSet
from characters.common.forms import LineField, SuggestingInput
from characters.common.search import in_name_order
from characters.models import Detail, Faction, Merit, MeritTier, SavedCondition, Skill, SkillGroup
from characters.models.details import MAX_DETAILS
from characters.models.supplies import check_timing
from characters.spreadsheets.roster import columns


class SkillForm(NamedForm[Skill]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if attribute := self.fields.get("attribute"):
            attribute.required = True


class SkillGroupForm(NamedForm[SkillGroup]):
    skills = forms.ModelMultipleChoiceField(
        Skill.objects.none(), label=_("Skills"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        own = list(self.instance.skills.all()) if self.instance.pk else []
        self.initial["skills"] = own
        self.initial.setdefault("order", skill_groups.next_order(self.campaign))
        field: Any = self.fields["skills"]
        offered = self.campaign.skills.filter(Q(archived=False) | Q(pk__in=[each.pk for each in own]))
        field.queryset = in_name_order(offered)
        field.label_from_instance = self._label
        if self.is_bound and field.show_hidden_initial:
            self._shown = set(field.hidden_widget().value_from_datadict(self.data, {}, "initial-skills"))
        else:
            self._shown = {str(each.pk) for each in own}

    def save_skills(self) -> None:
        """Only the ticks that were changed, because a skill may have been moved since the page was opened."""
        ticked = {str(each.pk) for each in self.cleaned_data["skills"]}
        for skill in self.campaign.skills.all():
            if str(skill.pk) in ticked - self._shown:
                self.instance.skills.add(skill)
            elif str(skill.pk) in self._shown - ticked and skill.group == self.instance:
                self.instance.skills.remove(skill)

    def _label(self, skill: Skill) -> str:
        if skill.group in (None, self.instance):
            return skill.name
        return gettext("%(skill)s (now in %(group)s)") % {"skill": skill, "group": skill.group}


class TierFormSet(RefuseStaleFormSet[MeritTier]):
    def clean(self) -> None:
        super().clean()
        kept = [row.cleaned_data for row in self.forms if row not in self.deleted_forms and row.is_valid()]
        names = [tier["name"].casefold() for tier in kept if tier]
        if len(set(names)) < len(names):
            raise forms.ValidationError(_("Two tiers have the same name."))


class CatalogueMeritForm(NamedForm[Merit]):
    """Its faction is typed by name, so that a new one needs no other page."""

    only_faction = LineField(label=_("Only for the faction"), max_length=60, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["only_faction"].widget = SuggestingInput(self.campaign.factions.all(), "name")
        self.initial["only_faction"] = str(self.instance.only_faction or "")

    def clean_only_faction(self) -> Faction | None:
        return factions.find(self.campaign, self.cleaned_data["only_faction"])


class SavedConditionForm(NamedForm[SavedCondition]):
    def clean(self) -> None:
        super().clean()
        if {"minutes", "every"} & set(self.changed_data):
            check_timing(self.cleaned_data.get("minutes"), self.cleaned_data.get("every"))


class FactionForm(NamedForm[Faction]):
    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        other = factions.find(self.campaign, name)
        if other and other.pk not in (None, self.instance.pk):
            raise forms.ValidationError(
                _("%(name)s is already a faction. To join the two, tick them in the list and choose Merge."),
                params={"name": other},
            )
        return name


class DetailForm(NamedForm[Detail]):
    def clean_name(self) -> str:
        name = super().clean_name()
        if columns.is_heading(name, self.campaign.system):
            raise forms.ValidationError(gettext("Every sheet already has that. Choose another name."))
        if not self.instance.pk and self.campaign.details.count() >= MAX_DETAILS:
            raise forms.ValidationError(gettext("A campaign can have 50 custom fields at most."))
        return name
