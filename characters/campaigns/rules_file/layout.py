"""What the file holds."""

from typing import Any, NamedTuple

from django.db.models import Model

from characters.campaigns.systems import SystemSetUp
from characters.models import (
    Armour,
    Detail,
    Item,
    Merit,
    MeritEffect,
    MeritTier,
    Pool,
    SavedCondition,
    Skill,
    Weapon,
)

FORMAT = 1
# Where the file's name for a setting is not the field's.
RENAMED = {"armour_rule": "armour"}
# They need Health, which Traveller lacks.
_HEALTH_FIELDS = ("heals", "damage", "every", "resists_treatment")


class FileSection(NamedTuple):
    name: str
    """In the file, and as the relation from its owner."""
    model: type[Model]
    fields: tuple[str, ...]
    parts: tuple[Any, ...] = ()
    """The sections within each of its rows."""


def settings(system: SystemSetUp) -> dict[str, str]:
    """The campaign's fields, by their names in the file."""
    names = (*system.campaign_fields, *system.rulings, *system.wording, "self_service")
    return {RENAMED.get(name, name): name for name in names}


def sections(system: SystemSetUp) -> list[FileSection]:
    """A row names only rows of earlier sections."""

    def of(name: str, model: type[Model], fields: str, *parts: FileSection) -> FileSection:
        kept = (each for each in fields.split() if system.has_defence or each not in _HEALTH_FIELDS)
        return FileSection(name, model, tuple(kept), parts)

    every = (
        of("skills", Skill, f"name {' '.join(system.skill_fields)} archived"),
        of(
            "conditions",
            SavedCondition,
            "name note visible lasting resists_treatment modifier minutes damage every archived",
        ),
        of("items", Item, "name description usable kept heals causes cures archived"),
        of("pools", Pool, "name description archived"),
        of("weapons", Weapon, "name role damage ammo archived"),
        of("armour", Armour, "name defence archived"),
        of(
            "merits",
            Merit,
            "name description price uses repeatable needs_skill needs_level only_species only_faction "
            "creation_only archived",
            of("effects", MeritEffect, "kind skill amount"),
            of("tiers", MeritTier, "name price"),
        ),
    )
    catalogue = [section for section in every if section.model._meta.model_name in system.catalogue]
    return [*catalogue, of("details", Detail, "name about seen_by long always_asked")]
