"""Finding the roster in a file: its header, and the rows of characters below."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import dropwhile, islice

from django.utils.translation import gettext as _

from characters.campaigns.systems import SystemSetUp
from characters.spreadsheets import problems
from characters.spreadsheets.files.grids import CellGrid, CellRow
from characters.spreadsheets.files.opening import read_grids
from characters.spreadsheets.parsing import header_rows
from characters.spreadsheets.parsing.headings import HeadingGuesser
from characters.spreadsheets.problems import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, UnusableFileError
from characters.spreadsheets.questions import ImportQuestions, QuestionTopic

MAX_HEADER_ROW = 30
OLD_TAB = re.compile(r"\b(old|archived?|backup|copy|template|example)\b", re.IGNORECASE)
NPC_TAB = re.compile(r"^(?!.*\bPCs?\b).*\bNPCs?\b", re.IGNORECASE)


@dataclass
class RosterTable:
    header: CellRow
    rows: list[CellRow]
    sheet: str = ""
    other_sheets: list[str] = field(default_factory=list)
    overflowing: set[int] = field(default_factory=set)
    """Rows of a text file with more cells than the header: a separator inside a cell has shifted them."""
    sideways: bool = False
    next_sheet: str = ""
    """A later tab that looks like a roster too."""
    questions: ImportQuestions = field(default_factory=ImportQuestions)
    """The choices that were made in finding it."""

    @property
    def holds_npcs(self) -> bool:
        return bool(NPC_TAB.search(self.sheet))


@dataclass(eq=False)
class _Candidate:
    grid: CellGrid
    top: list[CellRow] = field(default_factory=list)
    refusal: UnusableFileError | None = None

    def __post_init__(self) -> None:
        # A valid file can fail with the wrong separator or sheet, so keep the error and don't raise it yet.
        try:
            for row in islice(self.grid.rows, MAX_HEADER_ROW):
                self.top.append(row)
        except UnusableFileError as refusal:
            self.refusal = refusal


Scores = Mapping[_Candidate, tuple[bool, int]]


def find_table(
    source: bytes | str, system: SystemSetUp, guesser: HeadingGuesser | None = None
) -> RosterTable:
    """Given a campaign's guesser, a file with no name column isn't refused: the GM can say which it is."""
    asks_the_gm, guesser = bool(guesser), guesser or HeadingGuesser(system)
    candidates = [_Candidate(grid) for grid in read_grids(source, guesser.questions)]
    scores = {
        each: max(header_rows.score(row, guesser) for row in each.top) for each in candidates if each.top
    }
    if not any(has_names for has_names, _points in scores.values()):
        refusal = next((each.refusal for each in candidates if each.refusal), None)
        if refusal or not (asks_the_gm and scores):
            raise refusal or _no_header()
    found = _choose_tab(scores, guesser.questions) if candidates[0].grid.sheet else _choose_separator(scores)
    if found.refusal:
        raise found.refusal

    header = _choose_header(found.top, guesser)
    rows = [row for row in found.top if row.number > header.row.number]
    rows += islice(found.grid.rows, MAX_ROWS + 1 - len(rows))
    if len(rows) > MAX_ROWS:
        raise UnusableFileError(problems.too_many_rows())
    others = [each.grid.sheet for each in candidates if each is not found and (each.top or each.refusal)]
    table = RosterTable(header.row, rows, found.grid.sheet, others if found.grid.sheet else [])
    if header.answer == header_rows.SIDEWAYS:
        if len(rows) >= MAX_COLUMNS:
            raise UnusableFileError(problems.too_many_columns())
        table.header, *table.rows = header_rows.transposed([header.row, *rows])
        table.sideways = True
    elif found.grid.sheet:
        _fill_merged(found.grid, rows)
    else:
        table.overflowing = _overflowing(header.row, rows)
    later = dropwhile(lambda each: each is not found, scores) if found.grid.sheet else ()
    table.next_sheet = next((tab.grid.sheet for tab in islice(later, 1, None) if _is_roster(tab, scores)), "")
    return table


def score(row: CellRow, system: SystemSetUp) -> int:
    """How much a row looks like a header. The score is 0 if the row has no name column."""
    has_names, points = header_rows.score(row, HeadingGuesser(system))
    return points if has_names else 0


def _choose_separator(scores: Scores) -> _Candidate:
    return max(scores, key=lambda each: (scores[each], len(each.top[0].cells)))


def _is_roster(tab: _Candidate, scores: Scores) -> bool:
    """It has a name column and another that we know, and is not called an old one."""
    return scores[tab] >= (True, 8) and not OLD_TAB.search(tab.grid.sheet)


def _choose_tab(scores: Scores, questions: ImportQuestions) -> _Candidate:
    likeliest = next((tab for tab in scores if _is_roster(tab, scores)), max(scores, key=scores.__getitem__))
    tabs = {tab.grid.sheet: tab for tab in scores}
    question = questions.ask(
        QuestionTopic.TAB, "", _("Tab"), {name: name for name in tabs}, likeliest.grid.sheet
    )
    # A tab of NPCs is read after the main one, and must not take its place next time.
    if not NPC_TAB.search(question.answer):
        questions.remember(question, unless=likeliest.grid.sheet)
    return tabs[question.answer]


def _choose_header(top: list[CellRow], guesser: HeadingGuesser) -> header_rows.HeaderChoice:
    """An answer is remembered for files that begin with the same row."""
    possible = {header.answer: header for header in header_rows.choices(top)}
    labels = {answer: header.label for answer, header in possible.items()}
    likeliest, questions = header_rows.likeliest(top, guesser), guesser.questions
    question = questions.ask(
        QuestionTopic.HEADER, " ".join(top[0].cells), _("Headings"), labels, likeliest, alias=""
    )
    questions.remember(question, unless=likeliest)
    return possible[question.answer]


def _no_header() -> UnusableFileError:
    return UnusableFileError(
        _(
            "There is no column of names. One of the first 30 rows must have the heading Name or Character, "
            "or First name and Last name."
        )
    )


def _overflowing(header: CellRow, rows: list[CellRow]) -> set[int]:
    width = len(header.cells)
    # Some programs end every row but the header with a separator.
    usual = max([width, *(length for length, _count in Counter(len(r.cells) for r in rows).most_common(1))])
    return {row.number for row in rows if len(row.cells) > usual or "".join(row.cells[width:]).strip()}


def _fill_merged(grid: CellGrid, rows: list[CellRow]) -> None:
    """Copy a merged cell's value to every row that it covers. The file stores it only in the first row."""
    by_number = {row.number: row.cells for row in rows}
    bytes_left = MAX_BYTES
    for merged in grid.merged:
        column, first = merged.min_col - 1, by_number.get(merged.min_row, [])
        if column >= len(first):
            continue
        below = range(merged.min_row + 1, min(merged.max_row, rows[-1].number) + 1)
        bytes_left -= len(below) * (len(first[column]) + 1)
        if bytes_left < 0:
            raise UnusableFileError(problems.too_large())
        for row in filter(None, map(by_number.get, below)):
            row.extend([""] * (column + 1 - len(row)))
            row[column] = first[column]
