"""The columns of a roster: their headings, and which rules have them.

Headings are a file format, and so are the same for every club. `words` says how to translate their spellings.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from characters.campaigns import club_words
from characters.campaigns.systems import SYSTEMS, SystemSetUp
from characters.common.text import fold_name
from characters.models import Detail
from characters.sheets.frozen.catalogue import Attribute
from characters.spreadsheets.roster import languages, writers
from characters.spreadsheets.roster.languages import ENGLISH, Words, keyword_key
from characters.spreadsheets.roster.records import Record, detail_key

# The words in headings that a club can have its own for, by their names in `club_words`.
_WORDS = {
    "health": "Health",
    "defence": "Defence",
    "merits": "Merits",
    "merit": "Merit",
    "xp": "XP",
    "gms": "GMs",
    "gm": "GM",
}
NAME_KEYS = ("name", "first_name", "last_name")


def _has(field: str) -> Callable[[SystemSetUp], bool]:
    return lambda system: field in (*system.character_fields, *system.wound_fields)


@dataclass(frozen=True)
class Column:
    key: str
    heading: StrOrPromise
    aliases: StrOrPromise = ""
    used: Callable[[SystemSetUp], bool] = lambda system: True
    write: Callable[[Any, SystemSetUp], str | int] = lambda value, system: value
    part_of: str = ""
    holds: Callable[[Any], bool] = lambda item: True
    """If it has only a part of a list, these are that list's key and a test of its items. See `sublists`."""

    @cached_property
    def spellings(self) -> Words:
        return Words(self.aliases, self.heading)

    @property
    def label(self) -> str:
        """The heading as pages show it, in the club's own words."""
        if self.key == "gm_notes" and club_words.is_own_word("gm"):
            return club_words.with_words(_("%(GM_word)s notes"))
        is_renamed = self.key in _WORDS and club_words.is_own_word(self.key)
        return club_words.label(self.key) if is_renamed else str(self.heading)

    def cell(self, record: Record, system: SystemSetUp) -> str | int:
        return self.write(self.value(record), system)

    def value(self, record: Record) -> Any:
        return tuple(filter(self.holds, record[self.part_of])) if self.part_of else record[self.key]

    def copy_value(self, source: Record, target: Record) -> None:
        if self.part_of:
            rest = (item for item in target[self.part_of] if not self.holds(item))
            target[self.part_of] = tuple(sorted((*rest, *self.value(source))))
        else:
            target[self.key] = source[self.key]


COLUMNS = (
    Column(
        "name",
        pgettext_lazy("column heading", "Name"),
        pgettext_lazy("list of spellings", "Name, Character, Character name, Full name, PC name"),
    ),
    Column(
        "number",
        pgettext_lazy("column heading", "Badge"),
        pgettext_lazy("list of spellings", "Badge, Badge number, Badge no"),
    ),
    Column(
        "player",
        pgettext_lazy("column heading", "Player"),
        pgettext_lazy("list of spellings", "Player, Played by, Player name, Player’s name"),
    ),
    Column(
        "kind",
        pgettext_lazy("column heading", "Type"),
        pgettext_lazy("list of spellings", "Type, Kind, PC/NPC, PC or NPC"),
        write=writers.write_kind,
    ),
    Column(
        "species",
        pgettext_lazy("column heading", "Species"),
        pgettext_lazy("list of spellings", "Species, Race"),
    ),
    Column(
        "faction",
        pgettext_lazy("column heading", "Faction"),
        pgettext_lazy("list of spellings", "Faction, Allegiance"),
    ),
    Column(
        "health",
        pgettext_lazy("column heading", "Health"),
        pgettext_lazy("list of spellings", "Health, HP, Hit points, Base Health"),
        used=_has("health"),
    ),
    Column("upp", "UPP", used=_has("upp")),
    Column(
        "skills",
        pgettext_lazy("column heading", "Skills"),
        pgettext_lazy("list of spellings", "Skills, Skill"),
        write=writers.write_skills,
    ),
    Column(
        "merits",
        pgettext_lazy("column heading", "Merits"),
        pgettext_lazy("list of spellings", "Merits, Merit"),
        used=lambda system: "merit" in system.catalogue,
        write=writers.write_merits,
    ),
    Column(
        "weapons",
        pgettext_lazy("column heading", "Weapons"),
        pgettext_lazy("list of spellings", "Weapons, Weapon"),
        used=_has("weapons"),
        write=writers.write_names,
    ),
    Column(
        "armour",
        pgettext_lazy("column heading", "Armour"),
        pgettext_lazy("list of spellings", "Armour, Armor, Armour worn, Armor worn"),
        used=_has("armour"),
        write=writers.write_worn,
    ),
    Column(
        "spare_armour",
        pgettext_lazy("column heading", "Spare armour"),
        pgettext_lazy("list of spellings", "Spare armour, Spare armor"),
        used=_has("spare_armour"),
        write=writers.write_names,
    ),
    Column(
        "items",
        pgettext_lazy("column heading", "Items"),
        pgettext_lazy("list of spellings", "Items, Item, Inventory"),
        write=writers.write_amounts("{} x{}"),
    ),
    Column(
        "pools",
        pgettext_lazy("column heading", "Pools"),
        pgettext_lazy("list of spellings", "Pools"),
        write=writers.write_amounts("{} {}"),
    ),
    Column(
        "pools_left",
        pgettext_lazy("column heading", "Pools left"),
        pgettext_lazy("list of spellings", "Pools left"),
        write=writers.write_amounts("{} {}"),
    ),
    Column(
        "xp",
        pgettext_lazy("column heading", "XP"),
        pgettext_lazy("list of spellings", "XP, Experience, Experience points"),
        used=lambda system: system.has_xp,
    ),
    Column(
        "at_zero",
        pgettext_lazy("column heading", "At zero"),
        pgettext_lazy("list of spellings", "At zero, At 0"),
        used=_has("at_zero"),
        write=writers.write_fate,
    ),
    Column(
        "str_lost",
        pgettext_lazy("column heading", "STR lost"),
        pgettext_lazy("list of spellings", "STR lost"),
        used=_has("str_lost"),
    ),
    Column(
        "dex_lost",
        pgettext_lazy("column heading", "DEX lost"),
        pgettext_lazy("list of spellings", "DEX lost"),
        used=_has("dex_lost"),
    ),
    Column(
        "end_lost",
        pgettext_lazy("column heading", "END lost"),
        pgettext_lazy("list of spellings", "END lost"),
        used=_has("end_lost"),
    ),
    Column(
        "conditions",
        pgettext_lazy("column heading", "Conditions"),
        pgettext_lazy("list of spellings", "Conditions, Lasting conditions"),
        write=writers.write_conditions,
    ),
    Column(
        "dead",
        pgettext_lazy("column heading", "Dead"),
        pgettext_lazy("list of spellings", "Dead"),
        write=writers.write_yes_or_no,
    ),
    Column(
        "retired",
        pgettext_lazy("column heading", "Retired"),
        pgettext_lazy("list of spellings", "Retired"),
        write=writers.write_yes_or_no,
    ),
    Column(
        "gm_notes",
        pgettext_lazy("column heading", "GM notes"),
        pgettext_lazy("list of spellings", "GM notes, GM note, GM’s notes, Referee notes"),
    ),
)

BY_KEY = {column.key: column for column in COLUMNS}

_ATTRIBUTE_NAMES = (
    pgettext_lazy("list of spellings", "STR, Strength"),
    pgettext_lazy("list of spellings", "DEX, Dexterity"),
    pgettext_lazy("list of spellings", "END, Endurance"),
    pgettext_lazy("list of spellings", "INT, Intelligence"),
    pgettext_lazy("list of spellings", "EDU, Education"),
    pgettext_lazy("list of spellings", "SOC, Social Standing"),
)

ORIGIN = Column(
    "origin",
    pgettext_lazy("column heading", "Exported as (do not edit)"),
    pgettext_lazy("list of spellings", "Exported as (do not edit)"),
)
FLAWS = Column(
    "merits:flaws",
    pgettext_lazy("column heading", "Flaws"),
    pgettext_lazy("list of spellings", "Flaws, Flaw"),
)

# Imported but never exported: each is part of another column, or is calculated from the others.
OTHER_COLUMNS = (
    Column(
        "first_name",
        pgettext_lazy("column heading", "First name"),
        pgettext_lazy("list of spellings", "First name, Given name, Forename"),
    ),
    Column(
        "last_name",
        pgettext_lazy("column heading", "Last name"),
        pgettext_lazy("list of spellings", "Last name, Surname, Family name"),
    ),
    Column(
        "defence",
        pgettext_lazy("column heading", "Defence"),
        pgettext_lazy("list of spellings", "Defence, Defense"),
        used=lambda system: system.has_defence,
    ),
    *(
        Column(attribute, attribute, names, _has("upp"))
        for attribute, names in zip(Attribute, _ATTRIBUTE_NAMES, strict=True)
    ),
    Column(
        "submitted",
        pgettext_lazy("column heading", "Timestamp"),
        pgettext_lazy("list of spellings", "Timestamp, Submitted, Submitted at, Completion time"),
    ),
)

# Other columns have these headings too, so `headings` looks at the cells before it guesses one of these.
GUESSED_COLUMNS = (
    Column("status", pgettext_lazy("column heading", "Alive, dead or retired")),
    Column("alive", pgettext_lazy("column heading", "Alive")),
    Column("level", pgettext_lazy("column heading", "Level of a skill to its left")),
)


@cache
def by_heading(rules: str, language: str) -> dict[str, Column]:
    """Every heading that a rule system knows in one language, by its `languages.key`."""
    used = (column for column in (*COLUMNS, *OTHER_COLUMNS, ORIGIN) if column.used(SYSTEMS[rules]))
    return {key: column for column in used for key in column.spellings.keys(language)}


def find(heading: str, system: SystemSetUp) -> Column | None:
    """In English, or else in the file's language."""
    for language in dict.fromkeys((ENGLISH, languages.active())):
        if column := by_heading(system.key, language).get(languages.key(heading, language)):
            return column
    return None


def in_standard_words(heading: str) -> str:
    """For a club whose GM is a Storyteller, "Storyteller notes" becomes "GM notes"."""
    club = club_words.active()
    standard = {own: word for name, word in _WORDS.items() if (own := fold_name(club.own(name)))}
    if not standard:
        return heading
    longest_first = "|".join(map(re.escape, sorted(standard, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({longest_first})(?!\w)", lambda found: standard[found[0]], fold_name(heading))


def for_detail(detail: Detail) -> Column:
    prefix = f"{BY_KEY['player'].heading}: " if detail.is_about_player else ""
    return Column(detail_key(detail), prefix + detail.name)


def without_player_prefix(heading: str) -> str:
    """The name of a player's custom field, from a heading such as "Player: Email"."""
    start, _colon, name = heading.partition(": ")
    return name if name and (start == "Player" or BY_KEY["player"].spellings.translates(start)) else heading


def is_known_to_any_rules(heading: str) -> bool:
    return any(find(heading, system) for system in SYSTEMS.values())


def is_heading(text: str, system: SystemSetUp) -> bool:
    """Whether it is a column's own English heading. Any other spelling gives way to a campaign's names."""
    column = find(text, system)
    return column is not None and keyword_key(column.spellings.written_in(ENGLISH)) == keyword_key(text)


def exported(system: SystemSetUp) -> list[Column]:
    return [column for column in COLUMNS if column.used(system)]
