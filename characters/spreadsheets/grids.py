"""A file's cells, before any meaning is given to them."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, time
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import charset_normalizer
from django.utils.translation import gettext as _
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape

# We use openpyxl's internal parser. Its public read-only sheet fills every gap, so one distant formatted
# cell produces millions of empty cells. That sheet also hides merged cells and formulas with no result.
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange

from characters.spreadsheets import cells, problems
from characters.spreadsheets.package import Package
from characters.spreadsheets.problems import MAX_BYTES, MAX_COLUMNS, MAX_LINES, MAX_TAGS, RefusedError

ZIP = b"PK\x03\x04"
OLD_OR_ENCRYPTED_EXCEL = b"\xd0\xcf\x11\xe0"

# In tab-separated text, spreadsheets quote only cells that hold a tab or a line break. So the quotes in a
# cell such as `"Doc" Amsel` are part of its text.
QUOTED_OR_STRAY = re.compile(r'(?<![^\t\r\n])(?:"(?:[^"]|"")*+"(?![^\t\r\n])|("[^\t\r\n]*))')


class Row(NamedTuple):
    number: int
    cells: list[str]


@dataclass
class Grid:
    """One place where the roster might be: a workbook's sheet, or a text read with one separator."""

    rows: Iterator[Row]
    """The rows that aren't empty. They are read lazily, so that reading stops when a limit is reached."""
    sheet: str = ""
    merged: list[CellRange] = field(default_factory=list)
    """The merged ranges. Filled in only after all the rows have been read."""


def grids(source: bytes | str) -> list[Grid]:
    """A `str` is pasted cells. `bytes` are a file, whose format is detected by content, not by name."""
    if len(source) > MAX_BYTES:
        raise RefusedError(problems.too_large())
    if isinstance(source, bytes) and source.startswith(ZIP):
        return _sheets(source)
    text = source if isinstance(source, str) else _decode(source)
    if not text.strip():
        raise RefusedError(_("The file is empty."))
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise RefusedError(problems.too_many_rows())
    return [Grid(_lines(text, separator)) for separator in "\t,;"]


def _decode(data: bytes) -> str:
    if data.startswith(OLD_OR_ENCRYPTED_EXCEL):
        raise RefusedError(
            _("This is an old .xls workbook, or one with a password. Save it as XLSX or CSV, with none.")
        )
    # The library expects prose and misjudges names and symbols, so it is given almost no sample to analyse.
    # It then chooses among the encodings that can decode the whole file, and prefers UTF-8.
    text = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=1, threshold=100
    ).best()
    # UTF-16 with no byte-order mark can be decoded as another encoding, with a NUL beside every letter.
    if text is None or "\0" in str(text)[:2]:
        raise RefusedError(_("This is not a CSV or XLSX file. Save it as XLSX, or as CSV in UTF-8."))
    return str(text)


def _lines(text: str, separator: str) -> Iterator[Row]:
    if separator == "\t":
        text = QUOTED_OR_STRAY.sub(lambda m: '"' + m[1].replace('"', '""') + '"' if m[1] else m[0], text)
    # Without `strict`, an unclosed quote would make all the rows below it part of one cell.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            if "".join(row[MAX_COLUMNS:]).strip():
                raise RefusedError(problems.too_many_columns())
            if "".join(row).strip():
                yield Row(number, row[:MAX_COLUMNS])
    except csv.Error as error:
        raise RefusedError(
            _(
                "Row %(row)d has a quotation mark that is unclosed or out of place, or a cell that is far "
                "too long. Correct it, or save the file again from a spreadsheet."
            )
            % {"row": number + 1}
        ) from error


def _damaged() -> RefusedError:
    return RefusedError(_("This is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV."))


def _sheets(data: bytes) -> list[Grid]:
    try:
        book = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        book.archive = package = Package(data)
        with warnings.catch_warnings(action="ignore"):  # about styles, which don't matter here
            book.read_manifest()
            book.read_workbook()
            apply_stylesheet(book.archive, book.wb)
            package.tags_left = MAX_TAGS
            book.read_strings()
            package.tags_left = MAX_TAGS
        names = {
            part.target: sheet.name for sheet, part in book.parser.find_sheets() if sheet.state == "visible"
        }
    except RefusedError:
        raise
    except Exception as error:  # openpyxl may raise any kind of exception for a damaged file
        raise _damaged() from error
    found = []
    for path, name in names.items():
        merged: list[CellRange] = []
        found.append(Grid(_sheet_rows(book, path, merged), cells.line(name or path), merged))
    return found


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Element) -> Any:
        cell = super().parse_cell(element)
        # A formula whose result is empty text has the type "str".
        if cell["value"] is None and cell["data_type"] != "str" and element.find(FORMULA_TAG) is not None:
            cell["value"] = cells.Uncalculated("=")
        return cell


def _sheet_rows(book: Any, path: str, merged: list[CellRange]) -> Iterator[Row]:
    room = MAX_BYTES  # one shared string can fill any number of cells
    try:
        with book.archive.open(path) as xml:
            parser = _Parser(
                xml,
                book.shared_strings,
                data_only=True,
                epoch=book.wb.epoch,
                date_formats=book.wb._date_formats,
            )
            for number, parsed in parser.parse():
                row = {cell["column"]: text for cell in parsed if (text := _text(cell["value"])).strip()}
                room -= sum(map(len, row.values()))
                if room < 0:
                    raise RefusedError(problems.unpacks_too_large())
                if max(row, default=0) > MAX_COLUMNS:
                    raise RefusedError(problems.too_many_columns())
                if row:
                    book.archive.allow(len(row))
                    yield Row(number, [row.get(column, "") for column in range(1, max(row) + 1)])
        merged.extend(parser.merged_cells.mergeCell if parser.merged_cells else ())
    except RefusedError:
        raise
    except Exception as error:
        raise _damaged() from error


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case cells.Uncalculated():
            return value
        case bool():
            return str(value).upper()
        case int() | float():
            return cells.Numeric(format(value, ".15G"))  # a spreadsheet's own precision
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case _:
            return unescape(str(value))
