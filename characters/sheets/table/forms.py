from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.common import search
from characters.common.forms import LineField, SuggestingInput
from characters.models import Campaign, Character, Faction
from characters.models.character import CharacterQuerySet
from characters.sheets.deaths import session_deaths

SHOWN = {
    "": _("Everyone"),
    "pc": _("PCs"),
    "npc": _("NPCs"),
    "playing": _("Living PCs who haven’t retired"),
    "no_player": _("PCs with no player"),
    "in_creation": _("In creation"),
    "dead": pgettext_lazy("plural", "Dead"),
    "retired": pgettext_lazy("plural", "Retired"),
}


class SearchForm(forms.Form):
    q = LineField(label=_("Name, player, badge or custom field"), required=False)

    @property
    def query(self) -> str:
        self.is_valid()
        return str(self.cleaned_data.get("q", ""))[:80]


class FilterForm(SearchForm):
    """A value that makes no sense, such as a faction that has been merged away, filters nothing."""

    show = forms.ChoiceField(label=_("Show"), choices=SHOWN, required=False)
    faction = forms.ModelChoiceField(
        Faction.objects.none(), label=_("Faction"), empty_label=_("All factions"), required=False
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data, auto_id="filter-%s")
        self.campaign = campaign
        self.fields["faction"].queryset = campaign.factions.all()  # type: ignore[attr-defined]
        if not campaign.system.has_xp:
            self.fields["show"].choices = [each for each in SHOWN.items() if each[0] != "in_creation"]  # type: ignore[attr-defined]

    def characters(self) -> CharacterQuerySet:
        found: Any = search.matching(
            self.campaign.characters.all(), self.query, ("species", *Character.SEARCHED)
        )
        if faction := self.cleaned_data.get("faction"):
            found = found.filter(faction=faction)
        characters: CharacterQuerySet = found.filter(self._condition(self.cleaned_data.get("show", "")))
        return characters

    def _condition(self, show: str) -> Q:
        in_play = session_deaths(self.campaign)
        dead = Q(pk__in=[pk for pk in in_play if in_play[pk]]) | (Q(dead=True) & ~Q(pk__in=in_play))
        conditions = {
            "pc": Q(kind=Character.Kind.PC),
            "npc": Q(kind=Character.Kind.NPC),
            "playing": Q(kind=Character.Kind.PC, retired=False) & ~dead,
            "no_player": Q(kind=Character.Kind.PC, player=None),
            "in_creation": Q(in_creation=True),
            "dead": dead,
            "retired": Q(retired=True),
        }
        return conditions.get(show, Q())


class TickedForm(forms.Form):
    action = forms.ChoiceField(
        choices=[(each, each) for each in ("award", "faction", "no_faction", "retire", "bring_back")]
    )
    characters = forms.ModelMultipleChoiceField(
        Character.objects.none(),
        label=_("Characters"),
        error_messages={
            "required": _("Tick at least one."),
            "invalid_choice": _("One of them has been deleted. Tick them again."),
        },
    )
    new_faction = LineField(label=_("Faction to move them to"), max_length=60, required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.fields["characters"].queryset = campaign.characters.all()  # type: ignore[attr-defined]
        self.fields["new_faction"].widget = SuggestingInput(campaign.factions.all(), "name")

    def clean(self) -> None:
        # Enter on a tick box sends this action too.
        if self.cleaned_data.get("action") == "faction" and self.cleaned_data.get("new_faction") == "":
            self.add_error("new_faction", _("Type its name."))
