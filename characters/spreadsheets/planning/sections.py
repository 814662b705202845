"""Which rows are characters, and not headings of sections, footnotes or a form's earlier responses."""

import re
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from dateutil import parser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.common.text import clean_line, fold_name
from characters.spreadsheets.files.grids import CellRow
from characters.spreadsheets.guessing import LEAVE_OUT, Topic, question_key
from characters.spreadsheets.parsing import values
from characters.spreadsheets.parsing.layout import ColumnLayout
from characters.spreadsheets.parsing.names import NameIndex
from characters.spreadsheets.parsing.table import RosterTable
from characters.spreadsheets.planning.plan import ImportPlan
from characters.spreadsheets.problems import ROWS_SHOWN
from characters.spreadsheets.roster import cells, columns, words, writers
from characters.spreadsheets.roster.languages import keyword_key

CHARACTER, HEADING = "character", "heading"
DECORATED = re.compile(r"^[-=–—~#\[]{1,3}|[-=–—~:\]]$")
FOOTNOTE = re.compile(r"^[*†]|^(notes?|nb|key|last updated|updated)\b|(\S+ ){3}.*[.!]$|.{61}", re.IGNORECASE)
MAX_DOUBTS = 50
SECTIONS = {
    words.PC: gettext_lazy("A heading: those below are PCs"),
    words.NPC: gettext_lazy("A heading: those below are NPCs"),
    words.DEAD: gettext_lazy("A heading: those below are dead"),
    words.RETIRED: gettext_lazy("A heading: those below are retired"),
    words.ALIVE: gettext_lazy("A heading: those below are in play"),
}


class CharacterRow(NamedTuple):
    row: CellRow
    section: Mapping[str, object]
    """What the heading above it says of them, by column key."""


class _Doubt(NamedTuple):
    answer: str = CHARACTER
    note: str = ""


def row_key(plan: ImportPlan, number: int) -> str:
    return question_key(Topic.ROW, f"{number} {plan.sheet}")


def character_rows(plan: ImportPlan, table: RosterTable, layout: ColumnLayout) -> Iterator[CharacterRow]:
    read = {*layout.indexes(*layout.fields), *layout.levels.values()}
    read |= {index for own in layout.own.values() for index in own.values()}
    rows = [_without_clutter(row, layout, read) for row in table.rows if not _is_filler(row, table, layout)]
    factions = NameIndex(plan.factions)
    doubts = _lone_cells(plan, rows, layout, factions) | _earlier_responses(rows, layout)
    if rows and _is_totals(rows[-1]):
        doubts[rows[-1].number] = _Doubt(LEAVE_OUT, _("This looks like a row of totals."))
    makes_factions = plan.questions.previewed and "faction" not in layout.fields
    section: Mapping[str, object] = {}
    for row in rows:
        answer = CHARACTER
        keys = row_key(plan, row.number), question_key(Topic.ROW, str(row.number))
        if row.number in doubts or any(each in plan.questions.given for each in keys):
            doubt, filled = doubts.get(row.number, _Doubt()), _filled(row)
            meant, heading = _section_meaning(filled[0], factions) if len(filled) == 1 else ({}, "")
            if doubt.answer == HEADING and "faction" in meant and not makes_factions:
                doubt = doubt._replace(answer=LEAVE_OUT)
            answer = _ask(plan, row, layout, doubt, heading)
            if answer == HEADING or (answer == LEAVE_OUT and row.number in doubts and heading):
                section = meant if answer == HEADING else {}
        elif _holds_headings(plan, row, layout):
            message = _(
                "These look like headings. Import each table on its own. "
                "If each character is a column, put the headings in column A."
            )
            plan.problems.add(message, row.number)
        if answer == CHARACTER:
            yield CharacterRow(row, section)


def offer_to_leave_out(plan: ImportPlan, rows: Iterable[CellRow], layout: ColumnLayout) -> None:
    """The preview doesn't list a row that it can't read, so that row needs a question of its own."""
    asked = {question.key for question in plan.questions.asked}
    shown = {number for problem in plan.problems.first_few() for number in problem.rows[:ROWS_SHOWN]}
    unreadable = shown - {planned.row for planned in plan.planned_rows}
    for row in rows:
        if row.number in unreadable and row_key(plan, row.number) not in asked:
            _ask(plan, row, layout, _Doubt())


def _ask(plan: ImportPlan, row: CellRow, layout: ColumnLayout, doubt: _Doubt, heading: str = "") -> str:
    choices = {
        CHARACTER: _("A character"),
        LEAVE_OUT: _("Leave it out"),
        **({HEADING: heading} if heading else {}),
    }
    params = {"number": row.number, "text": cells.shorten(_name(row, layout) or " ".join(row.cells))}
    subject, label = f"{row.number} {plan.sheet}", _("Row %(number)d: %(text)s") % params
    return plan.questions.ask(
        Topic.ROW, subject, label, choices, CHARACTER, *doubt, alias=str(row.number)
    ).answer


def _name(row: CellRow, layout: ColumnLayout) -> str:
    return clean_line(" ".join(map(row.at, layout.indexes(*columns.NAME_KEYS))))


def _filled(row: CellRow) -> list[str]:
    """Tick boxes and sums are often filled down past the last character."""
    return [
        clean_line(cell)
        for cell in row.cells
        if cell and cell.strip().upper() not in ("", "0", *cells.UNTICKED)
    ]


def _is_filler(row: CellRow, table: RosterTable, layout: ColumnLayout) -> bool:
    fence = row.cells[0].startswith("```") and len(row.cells) == 1
    repeats = all(fold_name(cell) in ("", fold_name(table.header.at(n))) for n, cell in enumerate(row.cells))
    return repeats or fence or not (_name(row, layout) or _filled(row))


def _holds_headings(plan: ImportPlan, row: CellRow, layout: ColumnLayout) -> bool:
    """A second table's header, or a row of a sideways sheet whose headings are not in its first column."""
    column = columns.find(_name(row, layout), plan.campaign.system)
    if not column or "origin" in layout.fields or len(_filled(row)) < 2:
        return False
    is_bare = not any(layout.own.values()) and layout.fields.keys() <= set(columns.NAME_KEYS)
    return column.key == "name" or (is_bare and columns.is_heading(_name(row, layout), plan.campaign.system))


def _without_clutter(row: CellRow, layout: ColumnLayout, read: Collection[int]) -> CellRow:
    """A heading such as Graveyard may have a row number beside it, in a column that is left out."""
    if "faction" in _section_meaning(_name(row, layout), NameIndex())[0]:
        return row
    return CellRow(row.number, [cell if index in read else "" for index, cell in enumerate(row.cells)])


def _is_totals(row: CellRow) -> bool:
    said = [word for word in map(keyword_key, row.cells) if word and not word.isdigit()]
    return len(said) == 1 and said[0] in words.TOTALS


def _lone_cells(
    plan: ImportPlan, rows: Sequence[CellRow], layout: ColumnLayout, factions: NameIndex
) -> dict[int, _Doubt]:
    """Among fuller rows, one with a single cell may be a heading, a footnote or just a name."""
    full = [row for row in rows if len(_filled(row)) != 1 or _is_marked_zero(row, layout)]
    full_numbers = {row.number for row in full}
    known = NameIndex(each["name"] for each in plan.existing.values())
    lone = [row for row in rows if row.number not in full_numbers and not known.find(_name(row, layout))]
    all_capitals = all(_name(row, layout).isupper() for row in full)
    above_full = {row.number for row, below in pairwise(rows) if below.number in full_numbers}
    inside = [row for row in lone if full and row.number < full[-1].number]
    in_sections = len(inside) > 1 and inside[0] is rows[0] and all(row.number in above_full for row in inside)
    doubts = {}
    for row in lone:
        [text] = _filled(row)
        marked = (text.isupper() and not all_capitals) or DECORATED.search(text) or factions.find(text)
        is_kind_or_status = "faction" not in _section_meaning(text, factions)[0]
        if full and (
            FOOTNOTE.search(text) or (":" in text and words.FOOTNOTE.translates(text.partition(":")[0]))
        ):
            doubts[row.number] = _Doubt(LEAVE_OUT, _("This looks like a note."))
        elif (is_kind_or_status and len(rows) > 1) or (row.number in above_full and (marked or in_sections)):
            doubts[row.number] = _Doubt(HEADING, _("This looks like the heading of a section."))
        elif full and len(lone) <= MAX_DOUBTS and _name(row, layout):
            doubts[row.number] = _Doubt(CHARACTER, _("This row has only a name."))
    return doubts


def _is_marked_zero(row: CellRow, layout: ColumnLayout) -> bool:
    """In Traveller a 0 is a skill."""
    return any(row.at(index).strip() == "0" for index in layout.own["skills"].values())


def _section_meaning(text: str, factions: NameIndex) -> tuple[Mapping[str, object], str]:
    """The values that a heading would give the rows below, and a description of them."""
    text = text.strip("-=–—~#[]: ")
    whole = keyword_key(text)
    singular = whole.removesuffix("characters").removesuffix("s")
    for known, label in SECTIONS.items():
        if singular in known or known.translates(whole):
            return values.STATUSES.get(known) or {"kind": writers.KINDS[known]}, str(label)
    faction = factions.find(text) or (text.capitalize() if text.isupper() else text)[:60]
    return {"faction": faction}, _("A heading: those below are in the faction %(name)s") % {"name": faction}


def _earlier_responses(rows: Sequence[CellRow], layout: ColumnLayout) -> dict[int, _Doubt]:
    """One player may fill in a form twice. Two players who chose one name are left as a problem."""
    if "submitted" not in layout.fields:
        return {}
    responses = defaultdict(list)
    for row in rows:
        if name := _name(row, layout):
            players = (fold_name(row.at(each)) for each in layout.indexes("player"))
            responses[fold_name(name), *players].append(row)
    doubts: dict[int, _Doubt] = {}
    for same in (each for each in responses.values() if len(each) > 1):
        latest = _latest(same, layout.fields["submitted"][0])
        note = _("Row %(number)d is a later response for the same character.") % {"number": latest.number}
        doubts |= {row.number: _Doubt(LEAVE_OUT, note) for row in same if row is not latest}
    return doubts


def _latest(rows: Sequence[CellRow], column: int) -> CellRow:
    """By time, unless that depends on whether 3/4 is in March or April. A form adds rows at the bottom."""
    latest = set()
    with suppress(ValueError, OverflowError, ArithmeticError), warnings.catch_warnings(action="ignore"):
        texts = [row.at(column)[:60] for row in rows]
        year_first = all(re.match(r"\s*\d{4}", text) for text in texts)
        for day_first in (False, not year_first):
            times = [parser.parse(text, dayfirst=day_first, ignoretz=True) for text in texts]
            latest.add(max(zip(times, range(len(rows)), strict=True))[1])
    return rows[latest.pop() if len(latest) == 1 else -1]
