"""What a character's page shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from characters import play
from characters.catalogue import details, factions
from characters.catalogue.skill_groups import UnderGroup, under_groups
from characters.common.search import by_name, search_key
from characters.models import Character, HeldItem, HeldMerit, HeldPool, Skill, SkillLevel, Weapon
from characters.models.catalogue import MAX_LEVEL
from characters.sheets import lifecycle
from characters.sheets.frozen.sheet import Sheet
from characters.sheets.parts import carries, conditions, identity, merits, numbers, player, texts
from characters.sheets.parts.base import PartForm
from characters.xp import ledger

PART_FORMS: dict[str, type[PartForm]] = {
    form.slug: form
    for form in (
        identity.IdentityForm,
        player.PlayerForm,
        numbers.CharacteristicsForm,
        numbers.SkillsForm,
        merits.MeritsForm,
        merits.FlawsForm,
        carries.CarriesForm,
        numbers.PoolsForm,
        conditions.ConditionsForm,
        texts.NotesForm,
        texts.CustomFieldsForm,
    )
}
# These are opened in place too, and have views of their own.
OTHER_EDITORS = ("portrait", "copy", "death", "delete")
MOST_DOTS = 6


class ShownSkill(NamedTuple):
    skill: Skill
    level: int
    dots: list[bool]
    is_above_highest: bool


@dataclass
class CharacterPage:
    """All three tabs use it for their heading."""

    character: Character

    @cached_property
    def sheet(self) -> Sheet:
        return self.character.sheet()

    @cached_property
    def xp(self) -> int:
        return ledger.balance(self.character)

    @property
    def shows_xp(self) -> bool:
        is_pc = self.character.kind == Character.Kind.PC
        return self.character.campaign.system.has_xp and bool(is_pc or self.xp)

    @property
    def hue(self) -> int | None:
        return factions.hues(self.character.campaign).get(self.character.faction_id or 0)

    @cached_property
    def is_in_session(self) -> bool:
        return play.sessions.is_running(self.character.campaign)

    @property
    def starts_unconscious(self) -> bool:
        return not self.is_in_session and play.sessions.starts_unconscious(
            self.character.campaign, self.sheet
        )

    @cached_property
    def parts(self) -> set[str]:
        return {slug for slug, form in PART_FORMS.items() if form.applies_to(self.character)}

    @property
    def skills(self) -> list[UnderGroup[ShownSkill]]:
        levels = self.character.levels.select_related("skill__group")
        best_first = sorted(levels, key=lambda held: (-held.level, search_key(held.skill.name)))
        groups = under_groups(best_first, lambda held: held.skill)
        return [UnderGroup(each.group, self._shown_skills(each)) for each in groups]

    def _shown_skills(self, levels: UnderGroup[SkillLevel]) -> list[ShownSkill]:
        """Dots are drawn up to the highest level for sale, if the rules have XP and there is room."""
        campaign, group = self.character.campaign, levels.group
        highest = max([len(campaign.level_prices_in(group)), *(held.level for held in levels.members)])
        dots = range(highest if campaign.system.has_xp and highest <= MOST_DOTS else 0)
        limit = (group and group.highest_level) or MAX_LEVEL
        return [
            ShownSkill(held.skill, held.level, [n < held.level for n in dots], held.level > limit)
            for held in levels.members
        ]

    @cached_property
    def _held_merits(self) -> list[HeldMerit]:
        held = self.character.held_merits.select_related("merit", "tier")
        return by_name(held.prefetch_related("merit__effects__skill"))

    @property
    def merits(self) -> list[HeldMerit]:
        return [held for held in self._held_merits if not held.merit.flaw]

    @property
    def flaws(self) -> list[HeldMerit]:
        return [held for held in self._held_merits if held.merit.flaw]

    @property
    def items(self) -> list[HeldItem]:
        return by_name(self.character.held_items.select_related("item"))

    @property
    def weapons(self) -> list[Weapon]:
        return by_name(self.character.weapons.all())

    @property
    def pools(self) -> list[HeldPool]:
        pools = by_name(self.character.held_pools.select_related("pool"))
        return sorted(pools, key=lambda held: -held.maximum)

    @property
    def custom_fields(self) -> list[details.ShownDetail]:
        defined = texts.character_fields(self.character.campaign)
        return details.shown(defined, details.FOR_GMS, self.character.details)

    @property
    def name_for_copy(self) -> str:
        return lifecycle.name_for_copy(self.character)

    @property
    def why_not_deletable(self) -> str:
        return lifecycle.why_not_deletable(self.character)


def render_sheet(
    request: HttpRequest, character: Character, editing: str = "", form: Any = None, status: int = 200
) -> HttpResponse:
    """Always the whole page, with at most one part open. htmx takes from it the part that it asked for."""
    context = {
        "campaign": character.campaign,
        "character": character,
        "page": CharacterPage(character),
        "editing": editing,
        "form": form,
        "closed_in_heading": request.GET.get("closed") in ("identity", "player", *OTHER_EDITORS),
    }
    response = render(request, "sheets/sheet.html", context, status=status)
    add_never_cache_headers(response)
    return response


def redirect_to_sheet(character: Character, **query: str) -> HttpResponse:
    """`edit` opens a part. `closed` gives the focus back to the link that opened one."""
    return redirect(reverse("character", args=[character.campaign.public_id, character.pk], query=query))
