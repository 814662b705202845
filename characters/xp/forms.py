from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import label_lazy
from characters.common.forms import LineField
from characters.common.search import by_name
from characters.models import Campaign, Character, Merit, MeritTier, Purchase, Skill
from characters.models.campaign import MAX_XP
from characters.models.catalogue import MAX_LEVEL
from characters.sheets.deaths import is_dead


class PriceForm(forms.Form):
    price = forms.IntegerField(label=_("Price"))  # below 0 for a flaw
    waiver = forms.CharField(label=_("Reason"), max_length=200, required=False)


class PurchaseForm(PriceForm):
    skill = forms.ModelChoiceField(Skill.objects.none(), label=_("Skill"), required=False)
    level = forms.IntegerField(label=_("Level"), min_value=1, max_value=MAX_LEVEL, required=False)
    merit = forms.ModelChoiceField(Merit.objects.none(), label=label_lazy("merit"), required=False)
    tier = forms.ModelChoiceField(MeritTier.objects.none(), label=_("Tier"), required=False)
    # Translators: whom or what a merit is about, such as the name of a contact.
    subject = LineField(label=_("Subject"), max_length=60, required=False)

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data)
        self.character, campaign = character, character.campaign
        tiers = MeritTier.objects.filter(merit__campaign=campaign)
        for name, choices in (("skill", campaign.skills), ("merit", campaign.merits), ("tier", tiers)):
            self.fields[name].queryset = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and bool(data["merit"]) == bool(data["skill"] and data["level"]):
            raise forms.ValidationError(_("Choose one thing to buy."))

    def purchase(self) -> Purchase:
        data = self.cleaned_data
        if merit := data["merit"]:
            subject = data["subject"] if merit.repeatable else ""
            return Purchase(character=self.character, merit=merit, tier=data["tier"], subject=subject)
        return Purchase(character=self.character, skill=data["skill"], level=data["level"])


class DeclineForm(forms.Form):
    answer = forms.CharField(label=_("Answer"), max_length=200, required=False)


class XpAwardForm(forms.Form):
    amount = forms.IntegerField(label=label_lazy("xp"), min_value=-MAX_XP, max_value=MAX_XP)
    reason = forms.CharField(label=_("Reason"), max_length=200)

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if not amount:
            raise forms.ValidationError(_("Give more than 0, or less to take some away."))
        return amount


class AwardManyForm(XpAwardForm):
    characters = forms.ModelMultipleChoiceField(
        Character.objects.none(),
        label=_("Who"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one.")},
    )

    def __init__(self, data: Any, campaign: Campaign, ticked: Iterable[str] = ()) -> None:
        super().__init__(data, initial={"characters": list(ticked)})
        field: Any = self.fields["characters"]
        field.queryset = campaign.characters.select_related("player")
        listed = sorted(by_name(field.queryset), key=lambda each: (each.dead, each.retired))
        field.choices = [(each.pk, _with_player(each)) for each in listed]


def _with_player(character: Character) -> str:
    player = character.player.name if character.player else ""
    status = gettext("dead") if is_dead(character) else gettext("retired") if character.retired else ""
    return " · ".join(filter(None, [character.name, player, status]))
