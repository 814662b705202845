"""How the rule systems differ in set-up. Forms, files and pages use these values, never a system's key."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from characters.sheets.frozen.sheet import FrozenSkillLevel
from characters.sheets.frozen.skill_groups import by_group

SUPPLIES = ("item", "pool", "savedcondition")
HOUSE_RULINGS = ("unskilled_attack", "killing_blow_roll", "failed_first_aid_counts", "medlab_minutes")
TEST_SETTINGS = (
    "dice", "standard_target", "unskilled_target", "critical_margin", "naturals", "two_skills", "contests",
)  # fmt: skip
ATTACK_SETTINGS = ("base_defence", "armour_rule", "unarmed_damage", "critical_damage")
HEALING = ("first_aid_heals", "medlab_heals", "medlab_critical_heals")
HEALTH_SETTINGS = (*HEALING, "bleed_minutes", "players_mark_health")
SWITCHES = ("fights", "treatment")
OWN_RULES = (*TEST_SETTINGS, *ATTACK_SETTINGS, *HEALTH_SETTINGS, *SWITCHES)


@dataclass(frozen=True)
class SystemSetUp:
    key: str
    name: StrOrPromise
    rulings: tuple[str, ...]
    """The campaign's fields that the rules of play read."""
    campaign_fields: tuple[str, ...]
    character_fields: tuple[str, ...]
    wound_fields: tuple[str, ...]
    """The character's fields that hold wounds which outlast a session."""
    skill_fields: tuple[str, ...]
    catalogue: tuple[str, ...]
    """The catalogue models that it uses, by model name."""
    lowest_level: int
    """The lowest skill level that differs from having no skill."""
    level_format: str
    example_skill: StrOrPromise
    level_help: StrOrPromise
    has_xp: bool
    has_defence: bool
    """Whether a sheet has Defence and maximum Health totals."""
    words: tuple[str, ...]
    """The names, in `club_words`, of the words that its pages use."""

    def write_level(self, skill: str, level: int) -> str:
        return self.level_format.format(skill=skill, level=level)

    def write_levels(self, levels: Iterable[FrozenSkillLevel]) -> str:
        """In one line, with each group's name before its skills."""
        parts = []
        for group in by_group(levels, lambda held: held.skill):
            written = ", ".join(self.write_level(held.skill.name, held.level) for held in group.members)
            parts.append(f"{group.name}: {written}" if group.name else written)
        return " · ".join(parts)

    @property
    def condition_effects(self) -> tuple[str, ...]:
        """The fields for what a condition does. Damage is left out if the rules have no Health."""
        return ("modifier", "minutes", *(("damage", "every") if self.has_defence else ()))

    @property
    def group_fields(self) -> tuple[str, ...]:
        """A skill group's. It has prices only if the rules have XP."""
        return ("name", "description", "order", *(("prices",) if self.has_xp else ()), "highest_level")

    @property
    def example_level(self) -> str:
        return self.write_level(str(self.example_skill), 2)


BABYLON = SystemSetUp(
    key="babylon",
    name=_("Babylon 4"),
    rulings=(*HOUSE_RULINGS, *OWN_RULES),
    campaign_fields=("default_health", "starting_xp", "skill_prices", "flaw_limit"),
    character_fields=("health", "at_zero", "weapons", "armour", "spare_armour"),
    wound_fields=(),
    skill_fields=("role",),
    catalogue=("skill", "skillgroup", "weapon", "armour", "merit", *SUPPLIES),
    lowest_level=1,
    level_format="{skill} {level}",
    example_skill=pgettext_lazy("sample", "Piloting"),
    level_help=_("What you give here is free."),
    has_xp=True,
    has_defence=True,
    words=("health", "defence", "xp", "medlab", "doctor", "medicine", "merit", "merits", "gm", "gms"),
)

TRAVELLER = SystemSetUp(
    key="traveller",
    name=_("Traveller roll-under"),
    rulings=("roll_under", "push_failure", "wounds"),
    campaign_fields=(),
    character_fields=("upp",),
    wound_fields=("str_lost", "dex_lost", "end_lost"),
    skill_fields=("attribute", "untrained", "jack_of_all_trades"),
    catalogue=("skill", "skillgroup", *SUPPLIES),
    lowest_level=0,
    level_format="{skill}-{level}",
    example_skill=pgettext_lazy("sample", "Pilot"),
    level_help=_("An empty box is no skill at all. Type 0 for Skill-0, or 2 for Skill-2."),
    has_xp=False,
    has_defence=False,
    words=("gm", "gms"),
)

SYSTEMS = {system.key: system for system in (BABYLON, TRAVELLER)}
