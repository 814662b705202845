"""A group's skills, and flaws, can have columns of their own.

A record still has one list of skills and one of merits. Such a column holds a part of one, and the Skills or
Merits column holds whatever has no other column in that file.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from characters.campaigns.systems import SystemSetUp
from characters.common.text import fold_name
from characters.spreadsheets.roster import columns
from characters.spreadsheets.roster.columns import Column

GROUP_PREFIX, FLAWS = "skills:", columns.FLAWS.key
# For a campaign that has a custom field called Flaws.
LONG_FLAWS_HEADING = "Merits (flaws)"


def list_key(key: str) -> str:
    """The key in a record of the list that the column holds a part of. Any other key is its own."""
    return "skills" if key.startswith(GROUP_PREFIX) else "merits" if key == FLAWS else key


def is_sublist(key: str) -> bool:
    return list_key(key) != key


def heading(key: str) -> str:
    if key == FLAWS:
        return str(columns.FLAWS.heading)
    return f"{columns.BY_KEY['skills'].heading} ({key.removeprefix(GROUP_PREFIX)})"


def is_heading(text: str, key: str) -> bool:
    """Whether an export gives the column this heading, in English or in the file's language."""
    if key == FLAWS:
        return fold_name(text) == "flaws" or columns.FLAWS.spellings.translates(text)
    start, _bracket, group = fold_name(text).partition(" (")
    is_skills = start == "skills" or columns.BY_KEY["skills"].spellings.translates(start)
    return is_skills and group == fold_name(key.removeprefix(GROUP_PREFIX)) + ")"


@dataclass
class Sublists:
    keys: list[str] = field(default_factory=list)
    """Those of the columns, in order."""
    homes: dict[tuple[str, str], str] = field(default_factory=dict)
    """The key of the column for each skill or flaw, by its list's key and its name."""

    def in_file(self, keys: Collection[str], moved: Mapping[tuple[str, str], str]) -> "Sublists":
        """With only these columns, some of which may be new to the campaign."""
        ordered = dict.fromkeys(key for key in (*self.keys, *keys) if key in keys)
        return Sublists(list(ordered), {**self.homes, **moved} if moved else self.homes)

    def column_of(self, key: str, item: Any) -> str:
        home = self.homes.get((key, item[0]), key)
        return home if home in self.keys else key

    def columns(self, system: SystemSetUp) -> list[Column]:
        """Every column of an export but the custom fields."""
        found = []
        for column in columns.exported(system):
            if not (parts := [key for key in self.keys if list_key(key) == column.key]):
                found.append(column)
                continue
            for key in (column.key, *parts):
                title = heading(key) if is_sublist(key) else column.heading
                holds = partial(self._holds, key)
                found.append(replace(column, key=key, heading=title, part_of=column.key, holds=holds))
        return found

    def _holds(self, key: str, item: Any) -> bool:
        return self.column_of(list_key(key), item) == key


def from_rows(groups: Iterable[str], skills: Iterable[Any], merits: Iterable[Any]) -> Sublists:
    """The skills and merits are rows or samples."""
    homes = {("skills", each.name): GROUP_PREFIX + each.group.name for each in skills if each.group}
    homes |= {("merits", each.name): FLAWS for each in merits if each.flaw}
    return Sublists(list(dict.fromkeys([*(GROUP_PREFIX + name for name in groups), *homes.values()])), homes)
