"""A sample, such as a skill or a weapon, and how it becomes a campaign's row."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from django.db.models import Model

from characters.catalogue import factions, skill_groups
from characters.common.text import fold_name
from characters.models import Armour, Campaign, Detail, Merit, Skill, SkillGroup, Weapon
from characters.sheets.frozen.catalogue import EffectKind

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Sample:
    name: str
    translations: tuple["Sample", ...] = field(default=(), kw_only=True, compare=False, repr=False)
    """The same sample in every language, because a campaign may have been stocked in another."""

    @property
    def columns(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "translations"}

    def with_translations(self, translations: Sequence["Sample"]) -> Self:
        """The samples that it refers to get theirs too."""
        parts: dict[str, Any] = {
            name: part.with_translations([getattr(each, name) for each in translations])
            for name, part in self.columns.items()
            if isinstance(part, Sample)
        }
        return replace(self, translations=tuple(translations), **parts)

    def find_in(self, rows: Iterable[Row], column: str = "name") -> Row | None:
        """The row that `column` names, in any language. In Python, as SQLite folds only ASCII letters."""
        by_name = {fold_name(str(row)): row for row in rows}
        names = (fold_name(getattr(each, column)) for each in (self, *self.translations))
        return next((by_name[name] for name in names if name in by_name), None)

    def add_to(self, campaign: Campaign) -> Model:
        raise NotImplementedError


SampleLists = Mapping[type[Model], tuple[Sample, ...]]


@dataclass(frozen=True)
class SampleGroup(Sample):
    """It is added with the first of its skills, after the groups that the campaign has."""

    description: str = ""
    prices: str = ""
    highest_level: int | None = None

    def add_to(self, campaign: Campaign) -> SkillGroup:
        groups = campaign.skill_groups
        return self.find_in(groups.all()) or groups.create(
            **self.columns, order=skill_groups.next_order(campaign)
        )


@dataclass(frozen=True)
class SampleSkill(Sample):
    role: str = ""
    attribute: str = ""
    untrained: bool = False
    jack_of_all_trades: bool = False
    group: SampleGroup | None = None
    description: str = ""

    def add_to(self, campaign: Campaign) -> Skill:
        # If another skill already has this role, such as "Brawling" for Melee, that skill keeps it.
        role = "" if campaign.skills.filter(role=self.role).exists() else self.role
        jack = self.jack_of_all_trades and not campaign.skills.filter(jack_of_all_trades=True).exists()
        group = self.group.add_to(campaign) if self.group else None
        return campaign.skills.create(
            **self.columns | {"role": role, "jack_of_all_trades": jack, "group": group}
        )

    def find_or_add_to(self, campaign: Campaign) -> Skill:
        by_role = campaign.skills.filter(role=self.role).first() if self.role else None
        return by_role or self.find_in(campaign.skills.all()) or self.add_to(campaign)


@dataclass(frozen=True)
class SampleWeapon(Sample):
    role: str
    damage: int

    def add_to(self, campaign: Campaign) -> Weapon:
        return campaign.weapons.create(**self.columns)


@dataclass(frozen=True)
class SampleArmour(Sample):
    defence: int

    def add_to(self, campaign: Campaign) -> Armour:
        return campaign.armour.create(**self.columns)


@dataclass(frozen=True)
class SampleDetail(Sample):
    def unsaved(self, campaign: Campaign) -> Detail:
        return Detail(campaign=campaign, name=self.name, seen_by=Detail.SeenBy.CARD)

    def add_to(self, campaign: Campaign) -> Detail:
        detail = self.unsaved(campaign)
        detail.save()
        return detail


@dataclass(frozen=True)
class SampleMerit(Sample):
    price: int
    description: str
    effect: EffectKind | None = None
    skill: SampleSkill | None = None
    """The skill that the merit's effect and `needs_level` refer to."""
    needs_level: int = 0
    uses: int | None = None
    tiers: Mapping[str, int] = field(default_factory=dict)
    repeatable: bool = False
    creation_only: bool = False
    only_species: str = ""
    only_faction: str = ""
    flaw: bool = False
    """A flaw's price is the XP that it gives."""

    def add_to(self, campaign: Campaign) -> Merit:
        skill = self.skill.find_or_add_to(campaign) if self.skill else None
        faction = self.find_in(campaign.factions.all(), "only_faction")
        same = ("name", "price", "flaw", "description", "uses", "repeatable", "creation_only", "only_species")
        merit = campaign.merits.create(
            **{name: getattr(self, name) for name in same},
            only_faction=faction or factions.get_or_create(campaign, self.only_faction),
            needs_skill=skill if self.needs_level else None,
            needs_level=self.needs_level or 1,
        )
        if self.effect:
            merit.effects.create(kind=self.effect, skill=skill)
        for name, price in self.tiers.items():
            merit.tiers.create(name=name, price=price)
        return merit
