"""A campaign's characters as plain values, which a file's rows can be compared with."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet, Sum

from characters import play
from characters.catalogue import samples
from characters.common.text import clean_line, clean_paragraphs
from characters.models import (
    Campaign,
    Character,
    Detail,
    HeldItem,
    HeldMerit,
    HeldPool,
    LastingCondition,
    SkillLevel,
    XpLine,
)

Record = dict[str, Any]
"""One character, by column key. Other rows are given by name, and lists are sorted tuples."""

OWN_FIELDS = (
    *("name", "number", "kind", "species", "gm_notes", "dead", "retired"),
    *("health", "at_zero", "upp", "str_lost", "dex_lost", "end_lost"),
)
LISTS = ("skills", "merits", "weapons", "spare_armour", "conditions", "items", "pools")
DETAIL_PREFIX = "detail:"

# `undo` stores checksums of these tuples' reprs. So their class and field names must not change.


class Level(NamedTuple):
    skill: str
    level: int


class Holding(NamedTuple):
    merit: str
    subject: str = ""
    tier: str = ""


class Condition(NamedTuple):
    name: str
    note: str
    resists_treatment: bool
    visible: bool
    modifier: int = 0
    minutes: int = 0
    damage: int = 0
    every: int = 0


class Amount(NamedTuple):
    """A count of an item, or the maximum of a pool."""

    name: str
    amount: int


def detail_key(detail: Detail) -> str:
    return DETAIL_PREFIX + detail.name


def campaign_details(campaign: Campaign) -> list[Detail]:
    """A campaign that isn't saved yet will start from the samples."""
    return list(campaign.details.all()) if campaign.pk else samples.details(campaign)


def blank(campaign: Campaign) -> Record:
    """A new character, before its row is read."""
    defaults = Character(health=campaign.default_health)
    own = {field: getattr(defaults, field) for field in OWN_FIELDS}
    names = dict.fromkeys(("player", "faction", "armour"), "")
    return {**own, **dict.fromkeys(LISTS, ()), **names, "player_id": None, "xp": 0}


def load(campaign: Campaign, only: Collection[int] | None = None) -> Mapping[int, Record]:
    """Records by character id, in badge order. Uses the same few queries for any number of characters."""
    if campaign.pk is None:
        return {}
    characters = campaign.characters.among(only)

    def held(model: type[Model], *fields: str) -> QuerySet[Any, Any]:
        rows = model._default_manager.filter(character__in=characters).order_by()
        return rows.values_list("character", *fields)

    skills = _by_character(
        (pk, Level(skill, level))
        for pk, skill, level in held(SkillLevel, "skill__name", "level")
        if level >= campaign.system.lowest_level
    )
    merits = _by_character(
        (pk, Holding(merit, clean_line(subject), tier or ""))
        for pk, merit, subject, tier in held(HeldMerit, "merit__name", "subject", "tier__name")
    )
    conditions = _by_character(
        (pk, Condition(clean_line(name), clean_line(note), resists, visible, *(n or 0 for n in effects)))
        for pk, name, note, resists, visible, *effects in held(LastingCondition, *Condition._fields)
    )
    items = _by_character((pk, Amount(*rest)) for pk, *rest in held(HeldItem, "item__name", "count"))
    pools = _by_character((pk, Amount(*rest)) for pk, *rest in held(HeldPool, "pool__name", "maximum"))
    weapons = _by_character(held(Character.weapons.through, "weapon__name"))
    spare_armour = _by_character(held(Character.spare_armour.through, "armour__name"))
    xp = dict(held(XpLine).annotate(Sum("amount")))

    details, deaths = campaign_details(campaign), play.sessions.deaths(campaign)

    records = {}
    related = ("player", "player__name", "player__details", "faction__name", "armour__name")
    for row in characters.values("pk", "details", *related, *OWN_FIELDS):
        pk, worn = row["pk"], row["armour__name"] or ""
        values = row["details"] | (row["player__details"] or {})
        records[pk] = {
            **{detail_key(detail): values.get(detail.key, "") for detail in details},
            **{field: row[field] for field in OWN_FIELDS},
            # Tidied as a cell would be, so that a form's line ends don't count as a change.
            "species": clean_line(row["species"]),
            "gm_notes": clean_paragraphs(row["gm_notes"]),
            "faction": row["faction__name"] or "",
            "player": row["player__name"] or "",
            "player_id": row["player"],
            "dead": deaths.get(pk, row["dead"]),
            "armour": worn,
            "spare_armour": tuple(piece for piece in spare_armour.get(pk, ()) if piece != worn),
            "weapons": weapons.get(pk, ()),
            "skills": skills.get(pk, ()),
            "merits": merits.get(pk, ()),
            "conditions": conditions.get(pk, ()),
            "items": items.get(pk, ()),
            "pools": pools.get(pk, ()),
            "xp": xp.get(pk, 0),
        }
    return records


def _by_character(rows: Iterable[tuple[int, Any]]) -> dict[int, tuple[Any, ...]]:
    grouped = defaultdict(list)
    for pk, item in rows:
        grouped[pk].append(item)
    return {pk: tuple(sorted(items)) for pk, items in grouped.items()}
