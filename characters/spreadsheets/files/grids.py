"""The rows of cells that every format is read into."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, time
from typing import NamedTuple

from django.utils.translation import gettext as _

from characters.common.text import clean_line
from characters.spreadsheets import problems
from characters.spreadsheets.problems import MAX_BYTES, MAX_COLUMNS, UnusableFileError
from characters.spreadsheets.roster import cells

SheetValues = Iterator[tuple[int, Mapping[int, object]]]
"""Each row's number, and its values by column number."""
Merged = list[tuple[int, int, int]]
"""Each merged range's first column, and its first and last rows."""


class CellRow(NamedTuple):
    number: int
    cells: list[str]

    def at(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass
class CellGrid:
    """One place where the roster might be: a workbook's sheet, or a text read with one separator."""

    rows: Iterator[CellRow]
    """The rows that aren't empty. They are read lazily, so that reading stops when a limit is reached."""
    sheet: str = ""
    merged: Merged = field(default_factory=list)
    """Filled in only after all the rows have been read."""


@contextmanager
def refuse_if_damaged() -> Iterator[None]:
    try:
        yield
    except UnusableFileError:
        raise
    except Exception as error:  # a library may raise any kind of exception for a damaged file
        raise UnusableFileError(
            _(
                "This is not an XLSX, ODS or XLS workbook, or it is damaged or has a password. "
                "Save it again as XLSX or CSV, with no password."
            )
        ) from error


def sheet_grid(name: str, read: Callable[[Merged], SheetValues]) -> CellGrid:
    """`read` adds the sheet's merged ranges to the list that it is given."""
    merged: Merged = []
    return CellGrid(_sheet_rows(read(merged)), clean_line(name), merged)


def _sheet_rows(values: SheetValues) -> Iterator[CellRow]:
    bytes_left = MAX_BYTES  # one shared string can fill any number of cells
    with refuse_if_damaged():
        for number, by_column in values:
            row = {column: text for column, value in by_column.items() if (text := _text(value)).strip()}
            bytes_left -= sum(map(len, row.values()))
            if bytes_left < 0:
                raise UnusableFileError(problems.TOO_LARGE_UNPACKED)
            if max(row, default=0) > MAX_COLUMNS:
                raise UnusableFileError(problems.TOO_MANY_COLUMNS)
            if row:
                yield CellRow(number, [row.get(column, "") for column in range(1, max(row) + 1)])


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case cells.UncalculatedFormula():
            return value
        case bool():
            return str(value).upper()
        case int() | float():
            return cells.NumericCell(format(value, ".15G"))  # a spreadsheet's own precision
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case _:
            return str(value)
