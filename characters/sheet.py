"""A character as plain frozen values, with totals that name their sources. No Django here."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Protocol

BASE_DEFENCE = 6
MAX_COUNT = 999_999_999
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
    ammo: int | None = None
    """The item that each attack spends."""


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
    holding: int | None = field(default=None, compare=False)
    """The id of its row on the record. Older entries lack it, and that must not count as an edit."""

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
    modifier: int = 0
    minutes: int = 0
    """How long it lasts. With 0, until it is cleared."""
    damage: int = 0
    every: int = 0
    """The minutes from one dose of `damage` to the next."""
    saved: int | None = None
    """Its row in the campaign's list. None if it was made up."""
    seconds_run: int = 0
    """How long a lasting one ran in earlier sessions."""
    over: bool = False
    """Its minutes have run, and it waits to be removed."""

    @property
    def key(self) -> str:
        """Two conditions with one key are the same condition. No name's key has a capital."""
        return f"Row{self.saved}" if self.saved else self.name.casefold()

    @property
    def resists(self) -> bool:
        return self.resists_treatment and not self.over

    @property
    def hurts(self) -> bool:
        return bool(self.damage and self.every)

    @property
    def is_timed(self) -> bool:
        return bool(self.minutes) or self.hurts


@dataclass(frozen=True, slots=True)
class SavedCondition:
    id: int
    condition: Condition
    archived: bool = False

    @property
    def name(self) -> str:
        return self.condition.name


@dataclass(frozen=True, slots=True)
class Item:
    id: int
    name: str
    description: str = ""
    usable: bool = False
    heals: int = 0
    causes: Condition | None = None
    cures: str = ""
    """A condition's name."""
    kept: bool = False
    archived: bool = False
    cures_saved: int | None = None
    """That condition's row. Older entries have only the name."""


@dataclass(frozen=True, slots=True)
class Pool:
    id: int
    name: str
    description: str = ""
    archived: bool = False


class Count(NamedTuple):
    """How many of an item someone has, or their maximum in a pool."""

    id: int
    amount: int


def counts(amounts: Mapping[int, int]) -> tuple[Count, ...]:
    """In order and without zeros, so that equal holdings compare as equal."""
    return tuple(Count(*each) for each in sorted(amounts.items()) if each[1])


@dataclass(frozen=True, slots=True)
class Catalogue:
    skills: Mapping[int, Skill] = field(default_factory=dict)
    weapons: Mapping[int, Weapon] = field(default_factory=dict)
    armour: Mapping[int, Armour] = field(default_factory=dict)
    items: Mapping[int, Item] = field(default_factory=dict)
    pools: Mapping[int, Pool] = field(default_factory=dict)
    conditions: Mapping[int, SavedCondition] = field(default_factory=dict)

    @property
    def has_supplies(self) -> bool:
        """Whether the campaign uses items, pools or saved conditions. If not, no page shows them."""
        return bool(self.items or self.pools or self.conditions)

    @property
    def offered_conditions(self) -> list[SavedCondition]:
        return [saved for saved in self.conditions.values() if not saved.archived]

    def condition_named(self, name: str) -> SavedCondition | None:
        return next((row for row in self.conditions.values() if row.name.casefold() == name.casefold()), None)

    def linked(self, condition: Condition) -> Condition:
        """With its row, and that row's present name. One with no row is the saved one of its name, if any."""
        row = self.conditions.get(condition.saved or 0)
        if not row:
            row = self.condition_named(condition.name)
            return replace(condition, saved=row.id if row else None)
        # In older entries the list's conditions have no `saved`, and later entries use the old names.
        # A hidden condition's name is a secret from someone who can see their own.
        follows = row.condition.saved and (row.condition.visible or not condition.visible)
        return replace(condition, name=row.name) if follows else condition

    def skills_among(self, ids: Iterable[int]) -> list[Skill]:
        return [self.skills[each] for each in ids if each in self.skills]

    def skill_for(self, role: Role) -> Skill | None:
        return next((skill for skill in self.skills.values() if skill.role is role), None)


class DefenceTerms(Protocol):
    """A campaign, or its rulings."""

    @property
    def base_defence(self) -> int: ...
    @property
    def armour_rule(self) -> str: ...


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

    items: tuple[Count, ...] = ()
    pools: tuple[Count, ...] = ()

    def count(self, item: int | None) -> int:
        return next((held.amount for held in self.items if held.id == item), 0)

    def is_loaded(self, weapon: Weapon) -> bool:
        return weapon.ammo is None or self.count(weapon.ammo) > 0

    @property
    def resists_treatment(self) -> bool:
        return any(condition.resists for condition in self.conditions)

    @property
    def conditions_by_key(self) -> dict[str, Condition]:
        return {condition.key: condition for condition in self.conditions}

    def linked_to(self, catalogue: Catalogue) -> "Sheet":
        """A made-up condition stays apart if they already have the saved one of that name."""
        if not self.conditions:
            return self
        rows = {each.saved for each in self.conditions} - {None}
        pairs = ((each, catalogue.linked(each)) for each in self.conditions)
        conditions = tuple(old if new.saved in rows - {old.saved} else new for old, new in pairs)
        return replace(self, conditions=conditions)

    def pool_size(self, pool: int) -> int:
        return next((held.amount for held in self.pools if held.id == pool), 0)

    def modifiers(self, *, visible: bool) -> tuple[Part, ...]:
        """What the visible conditions, or else the hidden ones, add to every roll."""
        acting = {each.key: each for each in self.conditions if each.modifier and not each.over}.values()
        return tuple(Part(each.name, each.modifier) for each in acting if each.visible == visible)

    def without_hidden_conditions(self) -> "Sheet":
        return replace(self, conditions=tuple(each for each in self.conditions if each.visible))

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
        """By Babylon 4's own numbers. Pages and rules use `defence_under`."""
        return Total(BASE_DEFENCE, (*self._worn, *self._bonuses(EffectKind.DEFENCE)))

    def defence_under(self, terms: DefenceTerms) -> Total:
        armour = () if terms.armour_rule == "soak" else self._worn
        return Total(terms.base_defence, (*armour, *self._bonuses(EffectKind.DEFENCE)))

    def soak_under(self, terms: DefenceTerms) -> Part | None:
        """What worn armour takes off each attack's damage."""
        return next(iter(self._worn), None) if terms.armour_rule == "soak" else None

    @property
    def _worn(self) -> tuple[Part, ...]:
        return (Part(worn.name, worn.defence),) if (worn := self.worn_armour) else ()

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
