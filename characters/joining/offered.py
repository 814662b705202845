"""What the join page offers. A list of applications reads it once."""

from functools import cached_property
from itertools import accumulate

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from characters.campaigns.club_words import with_words
from characters.catalogue import detail_fields
from characters.common.forms import LineField
from characters.common.search import by_name
from characters.common.text import fold_without_spaces
from characters.models import Campaign, Character, Faction, Merit, Skill
from characters.models.catalogue import MAX_LEVEL
from characters.sheets import upp
from characters.sheets.upp import UppField
from characters.xp.offers import REPEATS_AT_CREATION


class Offered:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.has_xp = campaign, campaign.system.has_xp
        self.asked = [detail for detail in campaign.details.all() if detail.is_asked]
        self.skills = by_name(campaign.skills.filter(archived=False))
        merits = campaign.merits.filter(archived=False).select_related("needs_skill", "only_faction")
        self.merits = by_name(merits.prefetch_related("tiers", "effects__skill")) if self.has_xp else []
        self.fields = detail_fields.fields_for(self.asked, {})
        if "upp" in campaign.system.character_fields:
            hint = Character._meta.get_field("upp").help_text
            self.fields["upp"] = UppField(label=_("UPP"), initial=upp.AVERAGE, help_text=hint)
        for skill in self.skills:
            self.fields[f"skill_{skill.pk}"] = self._level_field(skill)
        for merit in self.merits:
            for slot in field_names(merit):
                self.fields[slot] = _merit_field(merit)
                if merit.repeatable:
                    asks = _("%(merit)s: who or which?") % {"merit": merit}
                    self.fields[f"{slot}_subject"] = LineField(label=asks, max_length=60, required=False)

    def faction(self, name: str) -> Faction | None:
        """The faction of that name, which is unsaved if it is new. An empty name is no faction."""
        if not (key := fold_without_spaces(name)):
            return None
        return self._factions.get(key) or Faction(campaign=self.campaign, name=name)

    @cached_property
    def _factions(self) -> dict[str, Faction]:
        return {faction.key: faction for faction in self.campaign.factions.all()}

    def _level_field(self, skill: Skill) -> forms.Field:
        if not self.has_xp:
            highest = (skill.group and skill.group.highest_level) or MAX_LEVEL
            return forms.IntegerField(label=skill.name, min_value=0, max_value=highest, required=False)
        totals = enumerate(accumulate(self.campaign.level_prices_in(skill.group).values()), 1)
        choices = [
            # Translators: a skill's level, and its price.
            (n, with_words(_("%(level)d, for %(xp)d %(xp_word)s"), level=n, xp=xp))
            for n, xp in totals
        ]
        too_high = _("That is no longer one of the choices. The highest level is %(level)d.")
        return forms.TypedChoiceField(
            label=skill.name,
            choices=[("", pgettext("no level", "None")), *choices],
            coerce=int,
            empty_value=None,
            required=False,
            error_messages={"invalid_choice": too_high % {"level": len(choices)}},
        )


def field_names(merit: Merit) -> list[str]:
    return [f"merit_{merit.pk}_{n}" for n in range(REPEATS_AT_CREATION if merit.repeatable else 1)]


def _merit_field(merit: Merit) -> forms.Field:
    message = (
        _("%(name)s, which gives %(xp)d %(xp_word)s") if merit.flaw else _("%(name)s, for %(xp)d %(xp_word)s")
    )
    if tiers := [(tier.pk, with_words(message, name=tier.name, xp=tier.price)) for tier in merit.tiers.all()]:
        return forms.ChoiceField(
            label=merit.name, choices=[("", pgettext("no tier", "None")), *tiers], required=False
        )
    return forms.BooleanField(label=with_words(message, name=merit.name, xp=merit.price), required=False)
