"""Finding the roster in a file: its header, and the rows of characters below."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from characters.common.text import fold_name
from characters.spreadsheets import problems
from characters.spreadsheets.files.grids import CellGrid, CellRow
from characters.spreadsheets.files.opening import read_grids
from characters.spreadsheets.guessing import Questions, Topic
from characters.spreadsheets.parsing import file_language, header_rows
from characters.spreadsheets.parsing.headings import HeadingGuesser, is_secret
from characters.spreadsheets.problems import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, UnusableFileError
from characters.spreadsheets.roster import languages, words

MAX_HEADER_ROW = 30
ROSTER_SCORE, ONE_HEADING_SCORE = (True, 8), (False, 2)
OLD_TAB = re.compile(r"\b(old|archived?|backup|copy|template|example)\b", re.IGNORECASE)


@dataclass
class RosterTable:
    header: CellRow
    rows: list[CellRow]
    sheet: str = ""
    other_sheets: list[str] = field(default_factory=list)
    overflowing: set[int] = field(default_factory=set)
    """Rows of a text file with more cells than the header: a separator inside a cell has shifted them."""
    above: list[int] = field(default_factory=list)
    """Rows above the header that hold more than a title."""
    sideways: bool = False
    next_sheet: str = ""
    """A later tab that looks like a roster too."""
    language: str = languages.ENGLISH

    @property
    def holds_npcs(self) -> bool:
        return _is_for_npcs(self.sheet)


@dataclass(eq=False)
class _Candidate:
    grid: CellGrid
    top: list[CellRow] = field(default_factory=list)
    refusal: UnusableFileError | None = None
    score: tuple[bool, int] = (False, 0)
    language: str = languages.ENGLISH

    @property
    def is_roster(self) -> bool:
        """It has a name column and another that we know, and is not called old or secret."""
        name = self.grid.sheet
        with languages.override(self.language):
            is_old = OLD_TAB.search(name) or words.OLD_TAB.find_in(name)
        return self.score >= ROSTER_SCORE and not (is_old or self.sounds_secret)

    @property
    def sounds_secret(self) -> bool:
        with languages.override(self.language):
            return is_secret(self.grid.sheet)

    def __post_init__(self) -> None:
        # A valid file can fail with the wrong separator or sheet, so keep the error and don't raise it yet.
        try:
            for row in islice(self.grid.rows, MAX_HEADER_ROW):
                self.top.append(row)
        except UnusableFileError as refusal:
            self.refusal = refusal


def find_table(source: bytes | str, guesser: HeadingGuesser) -> RosterTable:
    candidates = [_Candidate(grid) for grid in read_grids(source, guesser.questions)]
    refusal = next((each.refusal for each in candidates if each.refusal), None)
    if not (readable := [each for each in candidates if each.top]):
        raise refusal or UnusableFileError(_("The file is empty."))
    for each in readable:
        each.language = file_language.detect(each.top, guesser)
        with languages.override(each.language):
            each.score = max(header_rows.score(row, guesser) for row in each.top)
    if readable[0].grid.sheet:
        found = _choose_tab(readable, guesser.questions)
    else:
        found = max(readable, key=lambda each: (each.score, len(each.top[0].cells)))
    # With no names and no columns, the tab or separator that was refused is probably the right one.
    is_bare = not found.score[0] and len(found.top[-1].cells) == 1
    if refusal and (found.refusal or is_bare):
        raise found.refusal or refusal

    with languages.override(found.language):
        header = _choose_header(found.top, guesser)
    rows = [row for row in found.top if row.number > header.row.number]
    rows += islice(found.grid.rows, MAX_ROWS + 1 - len(rows))
    if len(rows) > MAX_ROWS:
        raise UnusableFileError(problems.TOO_MANY_ROWS)
    others = [each.grid.sheet for each in candidates if each is not found and (each.top or each.refusal)]
    table = RosterTable(
        header.row, rows, found.grid.sheet, others if found.grid.sheet else [], language=found.language
    )
    first = header.row.number if header.answer == header_rows.SIDEWAYS else int(header.answer.split("+")[0])
    table.above = [row.number for row in found.top if row.number < first and sum(map(bool, row.cells)) > 1]
    if header.answer == header_rows.SIDEWAYS:
        if len(rows) >= MAX_COLUMNS:
            raise UnusableFileError(problems.TOO_MANY_COLUMNS)
        table.header, *table.rows = header_rows.transposed([header.row, *rows])
        table.sideways = True
    elif found.grid.sheet:
        _fill_merged(found.grid, rows)
    else:
        table.overflowing = _overflowing(header.row, rows)
    later = readable[readable.index(found) + 1 :]
    table.next_sheet = next((each.grid.sheet for each in later if each.is_roster), "")
    return table


def _is_for_npcs(tab: str) -> bool:
    """It is called NPCs or NSC, say, and not "PCs and NPCs"."""
    said = [word.removesuffix("s") for word in re.findall(r"\w+", fold_name(tab))]
    every = (languages.ENGLISH, *languages.others())
    pc, npc = ({fold_name(kind.written_in(each)) for each in every} for kind in (words.PC, words.NPC))
    return not npc.isdisjoint(said) and pc.isdisjoint(said)


def _may_mistake_secrets_for_the_roster(tabs: list[_Candidate]) -> bool:
    """A tab's name doesn't tell the GMs' own copy from a "Secret Society"."""
    if any(tab.is_roster for tab in tabs):
        return False
    possible = [tab for tab in tabs if tab.score >= ONE_HEADING_SCORE]
    return len(possible) > 1 and any(tab.sounds_secret for tab in possible)


def _choose_tab(tabs: list[_Candidate], questions: Questions) -> _Candidate:
    """While the GM has yet to choose, the preview shows the likeliest."""
    likeliest = next((tab for tab in tabs if tab.is_roster), max(tabs, key=lambda tab: tab.score))
    must_choose = _may_mistake_secrets_for_the_roster(tabs)
    by_name = {tab.grid.sheet: tab for tab in tabs}
    choices = ({"": _("Choose…")} if must_choose else {}) | {name: name for name in by_name}
    default = "" if must_choose else likeliest.grid.sheet
    question = questions.ask(Topic.TAB, "", pgettext("of a workbook", "Tab"), choices, default, remember=True)
    question.doubtful = len(tabs) > 1
    # A tab of NPCs is read after the main one, and must not take its place next time.
    if _is_for_npcs(question.answer):
        questions.to_remember.pop(question.key, None)
    return by_name.get(question.answer, likeliest)


def _choose_header(top: list[CellRow], guesser: HeadingGuesser) -> header_rows.HeaderChoice:
    """An answer is remembered for files that begin with the same row."""
    possible = {header.answer: header for header in header_rows.choices(top, guesser)}
    labels = {answer: header.label for answer, header in possible.items()}
    likeliest, subject = header_rows.likeliest(top, guesser), " ".join(top[0].cells)
    question = guesser.questions.ask(
        Topic.HEADER, subject, _("Headings"), labels, likeliest, alias="", remember=True
    )
    question.doubtful = not likeliest.isdecimal()
    return possible[question.answer]


def _overflowing(header: CellRow, rows: list[CellRow]) -> set[int]:
    width = len(header.cells)
    # Some programs end every row but the header with a separator.
    usual = max([width, *(length for length, _count in Counter(len(r.cells) for r in rows).most_common(1))])
    return {row.number for row in rows if len(row.cells) > usual or "".join(row.cells[width:]).strip()}


def _fill_merged(grid: CellGrid, rows: list[CellRow]) -> None:
    """Copy a merged cell's value to every row that it covers. The file stores it only in the first row."""
    by_number = {row.number: row.cells for row in rows}
    bytes_left = MAX_BYTES
    for number, top, bottom in grid.merged:
        column, first = number - 1, by_number.get(top, [])
        if column >= len(first):
            continue
        below = range(top + 1, min(bottom, rows[-1].number) + 1)
        bytes_left -= len(below) * (len(first[column]) + 1)
        if bytes_left < 0:
            raise UnusableFileError(problems.TOO_LARGE)
        for row in filter(None, map(by_number.get, below)):
            row.extend([""] * (column + 1 - len(row)))
            row[column] = first[column]
