from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models import Campaign


class CampaignForm(forms.ModelForm[Campaign]):
    def clean_name(self) -> str:
        """Names must be unique, because the command line finds a campaign by its name."""
        name: str = self.cleaned_data["name"]
        others = Campaign.objects.exclude(pk=self.instance.pk).values_list("name", flat=True)
        if "name" in self.changed_data and name.casefold() in map(str.casefold, others):
            raise forms.ValidationError(_("There is a campaign of that name already."))
        return name


class NewCampaignForm(CampaignForm):
    sample = forms.BooleanField(
        label=_("Start from the sample catalogue"),
        initial=True,
        required=False,
        help_text=_("Skills and the like of our own invention, for you to edit. They are not official."),
    )

    class Meta:
        model = Campaign
        fields = ["name", "rules", "time_zone"]
        widgets = {"rules": forms.RadioSelect, "name": forms.TextInput({"autofocus": True})}
        help_texts = {"rules": _("This can’t be changed later."), "time_zone": _("For the times in the log.")}
