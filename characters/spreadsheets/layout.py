"""What each column of a table means to one campaign."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from characters.models import Skill
from characters.models.catalogue import MAX_LEVEL
from characters.spreadsheets import cells, columns, lists
from characters.spreadsheets.names import NameResolver
from characters.spreadsheets.problems import Remarks
from characters.spreadsheets.table import Table


@dataclass(frozen=True)
class Options:
    add_missing: bool = False
    as_notes: Collection[str] = ()
    """Headings of unknown columns that go into the GM notes."""
    as_skills: Collection[str] = ()
    """Headings of unknown columns that hold the levels of a new skill."""


@dataclass(frozen=True)
class Unknown:
    index: int
    heading: str
    example: str
    holds_levels: bool
    nearest: str | None
    as_notes: bool
    as_skill: bool


@dataclass
class Layout:
    headings: list[str]
    fields: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    unknown: list[Unknown] = field(default_factory=list)

    def heading(self, key: str) -> str:
        return self.headings[self.fields[key]] if key in self.fields else ""

    @property
    def name_keys(self) -> list[str]:
        return [key for key in columns.NAME_KEYS if key in self.fields]


def read(table: Table, catalogue: NameResolver, options: Options, problems: Remarks) -> Layout:
    known = columns.by_heading(catalogue.campaign.system)
    width = max(len(row.cells) for row in (table.header, *(table.rows if table.sheet else ())))
    typed = [cells.line(cells.unguard(cell)) for cell in table.header.cells]
    typed += [""] * (width - len(typed))
    layout = Layout([cells.brief(text) or get_column_letter(n) for n, text in enumerate(typed, 1)])
    keys = [known[spelling].key if (spelling := cells.bare(text)) in known else "" for text in typed]
    if "name" in keys and "first_name" in keys:
        # If there is also a Name column, first and last names are probably the player's, so don't use them.
        keys = ["" if key in ("first_name", "last_name") else key for key in keys]

    def claim(found: dict[str, int], meaning: str, index: int) -> None:
        if found.setdefault(meaning, index) != index:
            first = found[meaning]
            problems.add(
                _("Columns %(first)s and %(second)s mean the same. Delete or rename one.")
                % {
                    "first": f"{get_column_letter(first + 1)} ({layout.headings[first]})",
                    "second": f"{get_column_letter(index + 1)} ({layout.headings[index]})",
                },
                table.header.number,
            )

    for index, (text, key) in enumerate(zip(typed, keys, strict=True)):
        skill = text.rstrip(":") if not catalogue.of(Skill).find(text) else text
        # If a heading is both a campaign's skill and a column's alias, such as Education, it is the skill.
        is_alias = bool(key) and cells.bare(known[cells.bare(text)].heading) != cells.bare(text)
        if key and not (is_alias and catalogue.of(Skill).find(skill)):
            claim(layout.fields, key, index)
            continue
        if not catalogue.knows(Skill, skill):
            unknown = _unknown(table, index, layout, catalogue, options)
            if text or unknown.example:
                layout.unknown.append(unknown)
            if not unknown.as_skill:
                continue
        catalogue.place = (table.header.number, layout.headings[index])
        try:
            claim(layout.skills, catalogue.resolve(Skill, lists.Name(skill)), index)
        except ValidationError as error:
            problems.add(error.messages[0], *catalogue.place)

    offered = {cells.fold(column.heading) for column in layout.unknown}
    for heading in (*options.as_notes, *options.as_skills):
        if cells.fold(heading) not in offered:
            problems.add(_("“%(heading)s” is not among the unknown columns.") % {"heading": heading})
    return layout


def _unknown(table: Table, index: int, layout: Layout, catalogue: NameResolver, options: Options) -> Unknown:
    heading = layout.headings[index]
    if cells.fold(heading) in map(cells.fold, layout.headings[:index]):
        heading = f"{heading} ({get_column_letter(index + 1)})"
    values = [row.cells[index] for row in table.rows if "".join(row.cells[index : index + 1]).strip()]
    holds_levels = bool(values) and all(map(_is_level, set(values)))
    return Unknown(
        index,
        heading,
        example=cells.brief(values[0]) if values else "",
        holds_levels=holds_levels,
        nearest=catalogue.of(Skill).nearest(heading, cutoff=0.75) if holds_levels else None,
        as_notes=cells.fold(heading) in map(cells.fold, options.as_notes),
        as_skill=cells.fold(heading) in map(cells.fold, options.as_skills),
    )


def _is_level(text: str) -> bool:
    try:
        return cells.is_nothing(text) or cells.whole_number(text, 0, MAX_LEVEL) >= 0
    except ValidationError:
        return False
