from django import forms
from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from characters.campaigns import rule_settings
from characters.campaigns.rules_file import reading
from characters.campaigns.starting_points import STARTING_POINTS
from characters.campaigns.systems import BABYLON, OWN_RULES
from characters.catalogue import samples
from characters.common.forms import described_label
from characters.common.refusals import RefusedError
from characters.models import Campaign


class CampaignForm(forms.ModelForm[Campaign]):
    def clean_name(self) -> str:
        """Names must be unique, because the command line finds a campaign by its name."""
        name: str = self.cleaned_data["name"]
        others = Campaign.objects.exclude(pk=self.instance.pk).values_list("name", flat=True)
        if "name" in self.changed_data and name.casefold() in map(str.casefold, others):
            raise forms.ValidationError(_("There is a campaign of that name already."))
        return name


class OwnRulesForm(forms.ModelForm[Campaign]):
    class Meta:
        model = Campaign
        fields = OWN_RULES

    def clean(self) -> None:
        super().clean()
        chosen = {name: self.cleaned_data[name] for name in OWN_RULES if name in self.cleaned_data}
        if len(chosen) == len(OWN_RULES):
            for name, why in rule_settings.invalid_settings(Campaign(**chosen)):
                self.add_error(name, why)


def _starting_points() -> list[tuple[str, str]]:
    return [(key, described_label(point.name, point.about)) for key, point in STARTING_POINTS.items()]


class NewCampaignForm(CampaignForm):
    field_order = ["name", "rules", "time_zone", "sample", "file"]

    rules = forms.ChoiceField(
        label=_("Rules"),
        choices=_starting_points,
        initial=BABYLON.key,
        widget=forms.RadioSelect,
        help_text=_("All but Traveller are settings of one system, which you can change at any time."),
    )
    sample = forms.BooleanField(
        label=_("Start with sample skills and gear"),
        initial=True,
        required=False,
        help_text=_("They are our own invention, not official, and yours to edit."),
    )
    file = forms.FileField(
        label=_("Or start from a rules file"),
        required=False,
        help_text=_("Another campaign’s rules, skills and gear, in place of the rules and samples above."),
    )

    class Meta:
        model = Campaign
        fields = ["name", "time_zone"]
        widgets = {"name": forms.TextInput({"autofocus": True})}
        help_texts = {"time_zone": _("For the times in the log.")}

    def save(self, commit: bool = True) -> Campaign:
        start = STARTING_POINTS[self.cleaned_data["rules"]]
        for name, value in start.fields_in(self.instance.language).items():
            setattr(self.instance, name, value)
        return super().save(commit)

    @transaction.atomic
    def create(self) -> Campaign | None:
        """Save the campaign and its catalogue. If the form or file is invalid, add errors and return None."""
        if not self.is_valid():
            return None
        self.instance.language = get_language()
        if not (file := self.cleaned_data["file"]):
            campaign = self.save()
            if self.cleaned_data["sample"]:
                samples.stock(campaign)
            return campaign
        try:
            reading.create_campaign(self.instance, file.read(reading.MAX_KB * 1000 + 1))
        except RefusedError as refusal:
            self.add_error("file", str(refusal))
            return None
        return self.instance
