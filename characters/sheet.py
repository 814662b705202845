"""A character as plain frozen values, with totals that name their sources. No Django here."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

BASE_DEFENCE = 6
UPP_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"


class Role(StrEnum):
    """The skills that the rules refer to. A campaign may give them any names."""

    MELEE = "melee"
    RANGED = "ranged"
    MEDICINE = "medicine"


class Fate(StrEnum):
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"


class Attribute(StrEnum):
    """Traveller's six attributes, in the order of a UPP."""

    STR = "STR"
    DEX = "DEX"
    END = "END"
    INT = "INT"
    EDU = "EDU"
    SOC = "SOC"


class EffectKind(StrEnum):
    DEFENCE = "defence"
    HEALTH = "health"
    SKILL = "skill"
    DAMAGE = "damage"
    TURNS_FAILURE = "turns_failure"


class Part(NamedTuple):
    source: str
    amount: int


@dataclass(frozen=True, slots=True)
class Total:
    base: int
    parts: tuple[Part, ...] = ()

    @property
    def value(self) -> int:
        return self.base + sum(part.amount for part in self.parts)


@dataclass(frozen=True, slots=True)
class Skill:
    id: int
    name: str
    role: Role | None = None
    attribute: Attribute | None = None
    untrained: bool = False
    archived: bool = False
    jack_of_all_trades: bool = False


@dataclass(frozen=True, slots=True)
class Level:
    skill: Skill
    level: int


@dataclass(frozen=True, slots=True)
class Weapon:
    id: int
    name: str
    role: Role
    damage: int
    archived: bool = False


@dataclass(frozen=True, slots=True)
class Armour:
    id: int
    name: str
    defence: int
    archived: bool = False


@dataclass(frozen=True, slots=True)
class Effect:
    kind: EffectKind
    amount: int = 0
    skill: int | None = None


@dataclass(frozen=True, slots=True)
class Merit:
    """A merit as one character holds it. A merit with no effects is only a description."""

    id: int
    name: str
    effects: tuple[Effect, ...] = ()
    uses: int | None = None
    description: str = ""
    subject: str = ""
    tier: str = ""

    @property
    def key(self) -> str:
        """The key under which uses are counted.

        Each subject (each contact, for example) has its own count. A merit with effects has one count for all
        subjects, so that its effect is never doubled.
        """
        return f"{self.id}:{self.subject}" if self.subject and not self.effects else str(self.id)

    @property
    def title(self) -> str:
        return f"{self.name}: {self.subject}" if self.subject else self.name

    def turns(self, skill: int | None) -> bool:
        return any(e.kind is EffectKind.TURNS_FAILURE and e.skill == skill for e in self.effects)


@dataclass(frozen=True, slots=True)
class Condition:
    name: str
    note: str = ""
    resists_treatment: bool = False
    lasting: bool = False
    visible: bool = True


@dataclass(frozen=True, slots=True)
class Catalogue:
    skills: Mapping[int, Skill] = field(default_factory=dict)
    weapons: Mapping[int, Weapon] = field(default_factory=dict)
    armour: Mapping[int, Armour] = field(default_factory=dict)

    def skills_among(self, ids: Iterable[int]) -> list[Skill]:
        return [self.skills[each] for each in ids if each in self.skills]

    def skill_for(self, role: Role) -> Skill | None:
        return next((skill for skill in self.skills.values() if skill.role is role), None)


@dataclass(frozen=True, slots=True)
class Sheet:
    """What play needs to know of a character. It never holds a player's name or the GM's notes."""

    character: int | None  # an improvised NPC has no record
    name: str
    npc: bool = False
    number: int | None = None
    species: str = ""
    faction: str = ""
    dead: bool = False
    levels: tuple[Level, ...] = ()
    conditions: tuple[Condition, ...] = ()
    # Babylon 4
    base_health: int = 4
    at_zero: Fate = Fate.UNCONSCIOUS
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()  # all that is carried
    worn: int | None = None
    merits: tuple[Merit, ...] = ()
    # Traveller
    upp: str = "777777"
    wounds: tuple[int, int, int] = (0, 0, 0)  # points lost from STR, DEX and END

    def level(self, skill: int | None) -> int | None:
        """The level, or None without the skill. In Traveller, having no skill differs from Skill-0."""
        return next((held.level for held in self.levels if held.skill.id == skill), None)

    @property
    def is_jack_of_all_trades(self) -> bool:
        return any(held.skill.jack_of_all_trades and held.level for held in self.levels)

    @property
    def worn_armour(self) -> Armour | None:
        return next((armour for armour in self.armour if armour.id == self.worn), None)

    @property
    def defence(self) -> Total:
        worn = self.worn_armour
        armour = (Part(worn.name, worn.defence),) if worn else ()
        return Total(BASE_DEFENCE, (*armour, *self._bonuses(EffectKind.DEFENCE)))

    @property
    def max_health(self) -> Total:
        return Total(self.base_health, tuple(self._bonuses(EffectKind.HEALTH)))

    def skill_bonuses(self, skill: int | None) -> tuple[Part, ...]:
        return tuple(self._bonuses(EffectKind.SKILL, skill))

    def damage_bonuses(self, skill: int | None) -> tuple[Part, ...]:
        return tuple(self._bonuses(EffectKind.DAMAGE, skill))

    def full(self, attribute: Attribute) -> int:
        return UPP_DIGITS.index(self.upp[list(Attribute).index(attribute)])

    def current(self, attribute: Attribute) -> int:
        lost = dict(zip(Attribute, self.wounds, strict=False)).get(attribute, 0)
        return max(0, self.full(attribute) - lost)

    def _bonuses(self, kind: EffectKind, skill: int | None = None) -> Iterator[Part]:
        # By id, because buying a merit twice never doubles its bonus.
        for merit in {merit.id: merit for merit in self.merits}.values():
            for effect in merit.effects:
                if effect.kind is kind and effect.skill == skill:
                    yield Part(merit.name, effect.amount)
