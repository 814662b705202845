"""The history of changes to sheets.

Each sheet is compared with its last record, so the code that edits it need not report what changed.
Changes are stored as data and turned into sentences when shown. Players' names, GM notes and details are
never stored.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import Value
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from characters.campaigns.club_words import with_words
from characters.campaigns.systems import SystemSetUp
from characters.common.text import format_thousands
from characters.models import (
    Campaign,
    Character,
    HeldItem,
    HeldMerit,
    HeldPool,
    LastingCondition,
    Player,
    SheetChange,
    SheetRecord,
    SkillLevel,
)
from characters.models.character import CharacterQuerySet

FIELDS = (
    *("name", "number", "kind", "player", "species", "faction", "dead", "retired"),
    *("health", "at_zero", "upp", "str_lost", "dex_lost", "end_lost"),
)
COUNTED = ("item", "pool", "pool_left")

Facts = dict[str, list[Any]]
"""`{"skill:7": ["Piloting", 3]}`. Keys hold ids, so that renaming a skill changes nobody's sheet."""


class SheetDifference(NamedTuple):
    what: str
    name: str = ""
    before: Any = None
    after: Any = None
    row_id: int | None = None
    """The id of an item or a pool."""


@dataclass(frozen=True)
class HistoryItem:
    at: datetime
    by: User | None
    changes: tuple[str, ...]
    """Plain sentences, such as "Piloting 2 became Piloting 3."."""
    reason: str


def record_changes(
    campaign: Campaign, by: User | None, reason: str = "", only: Collection[int] | None = None
) -> set[int]:
    """Record the changes to sheets. Returns the ids of the players who gained or lost a character."""
    characters = campaign.characters.among(only)
    records = SheetRecord.objects.filter(character__in=characters)
    last = dict(records.values_list("character", "facts"))
    now = timezone.now()
    stale, changes = [], []
    reassigned: set[int] = set()
    for pk, facts in _facts(characters).items():
        if facts == last.get(pk):
            continue
        had, has = last[pk]["player"][1] if pk in last else None, facts["player"][1]
        if had != has:
            reassigned.update(filter(None, (had, has)))
        stale.append(SheetRecord(character_id=pk, facts=facts))
        if differences := list(_compare(last[pk], facts)) if pk in last else [SheetDifference("created")]:
            changes.append(
                SheetChange(character_id=pk, differences=differences, by=by, at=now, reason=reason)
            )
    SheetRecord.objects.bulk_create(
        stale, update_conflicts=True, unique_fields=["character"], update_fields=["facts"]
    )
    SheetChange.objects.bulk_create(changes)
    return reassigned


def renew_records(campaign: Campaign) -> None:
    """After rows were given other ids, which is no change to any sheet."""
    SheetRecord.objects.filter(character__campaign=campaign).delete()
    facts = _facts(campaign.characters.all())
    SheetRecord.objects.bulk_create(SheetRecord(character_id=pk, facts=each) for pk, each in facts.items())


def changes(character: Character, after: int = 0) -> list[HistoryItem]:
    """A sheet's changes, oldest first. They are for GMs: they name players and hidden conditions."""
    campaign = character.campaign
    players = campaign.players.in_bulk()

    def sentences(change: SheetChange) -> tuple[str, ...]:
        return tuple(
            _describe(SheetDifference(*each), campaign.system, players) for each in change.differences
        )

    later = character.changes.filter(pk__gt=after).select_related("by")
    return [HistoryItem(change.at, change.by, sentences(change), change.reason) for change in later]


def changes_to_count(character: Character, what: str, row_id: int) -> list[HistoryItem]:
    """The changes to one "item" or "pool" on their record, newest first."""
    system = character.campaign.system
    return [
        HistoryItem(change.at, change.by, (_describe(difference, system, {}),), change.reason)
        for change in character.changes.select_related("by").reverse()
        for difference in (SheetDifference(*stored) for stored in change.differences)
        if (difference.what.removesuffix("_left"), difference.row_id) == (what, row_id)
    ]


def _facts(characters: CharacterQuerySet) -> dict[int, Facts]:
    sheets: dict[int, Facts] = {}
    columns = (Coalesce("faction__name", Value("")) if field == "faction" else field for field in FIELDS)
    for pk, notes, details, *values in characters.values_list("pk", "gm_notes", "details", *columns):
        sheets[pk] = {field: ["", value] for field, value in zip(FIELDS, values, strict=True)}
        sheets[pk]["gm_notes"] = ["", sha256(notes.encode()).hexdigest()[:12]]
        if details:
            sheets[pk]["details"] = ["", sha256(ascii(sorted(details.items())).encode()).hexdigest()[:12]]
    for pk, key, name, value in _possessions(characters):
        # On PostgreSQL another edit may have added a character since the first query.
        sheets.get(pk, {})[key] = [name, value]
    return sheets


def _possessions(characters: CharacterQuerySet) -> Iterator[tuple[int, str, str, Any]]:
    levels = SkillLevel.objects.filter(character__in=characters)
    for pk, skill, name, level in levels.values_list("character", "skill", "skill__name", "level"):
        yield pk, f"skill:{skill}", name, level
    for what, field in (("gear", "weapons"), ("worn", "armour"), ("gear", "spare_armour")):
        for pk, item, name in characters.values_list("pk", field, f"{field}__name"):
            if item:
                yield pk, f"{what}:{field}:{item}", name, True
    for held in HeldMerit.objects.filter(character__in=characters).select_related("merit", "tier"):
        yield held.character_id, f"merit:{held.merit_id}:{held.tier_id}:{held.subject}", str(held), True
    conditions = LastingCondition.objects.filter(character__in=characters)
    for pk, name, saved in conditions.values_list("character", "name", "saved"):
        yield pk, f"saved-condition:{saved}" if saved else f"condition:{name}", name, True
    items = HeldItem.objects.filter(character__in=characters)
    for pk, item, name, count in items.values_list("character", "item", "item__name", "count"):
        yield pk, f"item:{item}", name, count
    pools = HeldPool.objects.filter(character__in=characters)
    for pk, pool, name, maximum, left in pools.values_list(
        "character", "pool", "pool__name", "maximum", "left"
    ):
        yield pk, f"pool:{pool}", name, maximum
        if left is not None:
            yield pk, f"pool_left:{pool}", name, left


def _compare(before: Facts, after: Facts) -> Iterator[SheetDifference]:
    had, has = (
        {name.casefold() for key, (name, _held) in facts.items() if _is_condition(key)}
        for facts in (before, after)
    )
    for key, (name, _value) in (before | after).items():
        old, new = (facts[key][1] if key in facts else None for facts in (before, after))
        # A made-up condition gets another key when one of its name is saved.
        if old != new and not (_is_condition(key) and name.casefold() in had & has):
            what, _colon, row_id = key.removeprefix("saved-").partition(":")
            if what == "pool_left":
                # A full pool has no such fact.
                old, new = (
                    facts.get(key, facts.get(f"pool:{row_id}", ["", 0]))[1] for facts in (before, after)
                )
            if old != new:
                yield SheetDifference(what, name, old, new, int(row_id) if what in COUNTED else None)


def _is_condition(key: str) -> bool:
    return key.startswith(("condition:", "saved-condition:"))


def _describe(difference: SheetDifference, system: SystemSetUp, players: Mapping[int, Player]) -> str:
    what, name, before, after, _row_id = difference
    match what:
        case "created":
            # Translators: in a character’s history. They can be of any gender.
            return _("Created.")
        case "gm_notes":
            return with_words(_("The %(gm_word)s notes were edited."))
        case "details":
            return _("The custom fields were edited.")
        case "dead":
            # Translators: in a character’s history. They can be of any gender.
            return _("Died.") if after else _("The death was reversed.")
        case "retired":
            # Translators: in a character’s history. They can be of any gender.
            return _("Retired.") if after else _("Came out of retirement.")
        case "skill" if before is not None and after is not None:
            old, new = (system.write_level(name, level) for level in (before, after))
            # Translators: each is a skill with its level, such as Piloting 2.
            return _("%(old)s became %(new)s.") % {"old": old, "new": new}
        case "skill":
            return _gained_or_lost(system.write_level(name, before or after or 0), after is not None)
        case "gear" | "merit":
            return _gained_or_lost(name, after)
        case "worn":
            # Translators: in a character’s history. The name is that of some armour.
            return (_("Put on %(name)s.") if after else _("Took off %(name)s.")) % {"name": name}
        case "condition":
            sentence = _("New lasting condition: %(name)s.") if after else _("Recovered from %(name)s.")
            return sentence % {"name": name}
        case "item" | "pool" | "pool_left":
            params = {"name": name, "old": format_thousands(before or 0), "new": format_thousands(after or 0)}
            if what != "pool":
                return _("%(name)s: from %(old)s to %(new)s.") % params
            # Translators: the name is a pool’s, such as Willpower.
            return _("Maximum %(name)s: from %(old)s to %(new)s.") % params
        case "player":
            return _field_changed(what, players.get(before), players.get(after))
        case _:
            return _field_changed(what, before, after)


def _gained_or_lost(name: str, gained: bool) -> str:
    # Translators: in a character’s history. The name is that of a skill, a merit or some gear.
    return (_("Gained %(name)s.") if gained else _("Lost %(name)s.")) % {"name": name}


def _field_changed(name: str, before: object, after: object) -> str:
    field = next(field for field in Character._meta.fields if field.name == name)
    choices = dict(field.flatchoices)
    old, new = (None if value in (None, "") else choices.get(value, value) for value in (before, after))
    params = {"field": capfirst(field.verbose_name), "old": old, "new": new}
    if old is None and new is None:
        # Both players have been deleted.
        return _("%(field)s: changed.") % params
    if old is None:
        return _("%(field)s: from none to %(new)s.") % params
    if new is None:
        return _("%(field)s: from %(old)s to none.") % params
    # Translators: a label on a character’s sheet, and its values, as in "Type: from PC to NPC."
    return _("%(field)s: from %(old)s to %(new)s.") % params
