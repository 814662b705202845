"""Finding the roster in a file: its header, and the rows of characters below."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from django.utils.translation import gettext as _

from characters.spreadsheets import cells, columns, problems
from characters.spreadsheets.grids import Grid, Row, grids
from characters.spreadsheets.problems import MAX_BYTES, MAX_ROWS, RefusedError
from characters.systems import SystemSetUp

HEADER_WITHIN = 30


@dataclass
class Table:
    header: Row
    rows: list[Row]
    sheet: str = ""
    other_sheets: list[str] = field(default_factory=list)
    overflowing: set[int] = field(default_factory=set)
    """Rows of a text file with more cells than the header: a separator inside a cell has shifted them."""


@dataclass
class _Candidate:
    grid: Grid
    top: list[Row] = field(default_factory=list)
    refusal: RefusedError | None = None

    def __post_init__(self) -> None:
        # A valid file can fail with the wrong separator or sheet, so keep the error and don't raise it yet.
        try:
            for row in islice(self.grid.rows, HEADER_WITHIN):
                self.top.append(row)
        except RefusedError as refusal:
            self.refusal = refusal


def read(source: bytes | str, system: SystemSetUp) -> Table:
    """The header is the row, of any sheet and with any separator, that has the most headings we know."""
    candidates = [_Candidate(grid) for grid in grids(source)]
    headers = [(score(row, system), each, row) for each in candidates for row in each.top]
    best, found, header = max(headers, key=lambda scored: scored[0], default=(0, None, None))
    if not (best and found and header):
        raise next((each.refusal for each in candidates if each.refusal), _no_header())
    if found.refusal:
        raise found.refusal

    rows = found.top[found.top.index(header) + 1 :]
    rows += islice(found.grid.rows, MAX_ROWS + 1 - len(rows))
    if len(rows) > MAX_ROWS:
        raise RefusedError(problems.too_many_rows())
    if not found.grid.sheet:
        return Table(header, rows, overflowing=_overflowing(header, rows))
    _fill_merged(found.grid, rows)
    others = [each.grid.sheet for each in candidates if each is not found and (each.top or each.refusal)]
    return Table(header, rows, found.grid.sheet, others)


def score(row: Row, system: SystemSetUp) -> int:
    """How much a row looks like a header. The score is 0 if the row has no name column."""
    known = columns.by_heading(system)
    spellings = (cells.bare(cell) for cell in row.cells if len(cell) < 100)
    keys = {known[spelling].key for spelling in spellings if spelling in known}
    # Split on tabs, "Name,,," is one cell that still matches Name. This extra point makes the comma win.
    split = not any(separator in cell for cell in row.cells[:1] for separator in ",;\t")
    return 2 * len(keys) + split if keys.intersection(columns.NAME_KEYS) else 0


def _no_header() -> RefusedError:
    return RefusedError(
        _(
            "There is no column of names. One of the first 30 rows must have the heading Name or Character, "
            "or First name and Last name."
        )
    )


def _overflowing(header: Row, rows: list[Row]) -> set[int]:
    width = len(header.cells)
    # Some programs end every row but the header with a separator.
    usual = max([width, *(length for length, _count in Counter(len(r.cells) for r in rows).most_common(1))])
    return {row.number for row in rows if len(row.cells) > usual or "".join(row.cells[width:]).strip()}


def _fill_merged(grid: Grid, rows: list[Row]) -> None:
    """Copy a merged cell's value to every row that it covers. The file stores it only in the first row."""
    by_number = {row.number: row.cells for row in rows}
    room = MAX_BYTES
    for merged in grid.merged:
        column, first = merged.min_col - 1, by_number.get(merged.min_row, [])
        if column >= len(first):
            continue
        below = range(merged.min_row + 1, min(merged.max_row, rows[-1].number) + 1)
        room -= len(below) * (len(first[column]) + 1)
        if room < 0:
            raise RefusedError(problems.too_large())
        for row in filter(None, map(by_number.get, below)):
            row.extend([""] * (column + 1 - len(row)))
            row[column] = first[column]
