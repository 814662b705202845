"""The sheets of an XLSX workbook."""

import io
import warnings
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape

# We use openpyxl's internal parser. Its public read-only sheet fills every gap, so one distant formatted
# cell produces millions of empty cells. That sheet also hides merged cells and formulas with no result.
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from characters.spreadsheets.files.grids import CellGrid, Merged, SheetValues, sheet_grid
from characters.spreadsheets.files.xlsx_package import LimitedZipFile
from characters.spreadsheets.problems import MAX_TAGS
from characters.spreadsheets.roster import cells


def sheets(data: bytes) -> list[CellGrid]:
    book = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    book.archive = package = LimitedZipFile(data)
    with warnings.catch_warnings(action="ignore"):  # about styles, which don't matter here
        book.read_manifest()
        book.read_workbook()
        apply_stylesheet(book.archive, book.wb)
        package.tags_left = MAX_TAGS
        book.read_strings()
        package.tags_left = MAX_TAGS
    names = {part.target: sheet.name for sheet, part in book.parser.find_sheets() if sheet.state == "visible"}
    return [sheet_grid(name or path, partial(_values, book, path)) for path, name in names.items()]


class _SheetParser(WorkSheetParser):
    def parse_cell(self, element: Element) -> Any:
        cell = super().parse_cell(element)
        # A formula whose result is empty text has the type "str".
        if cell["value"] is None and cell["data_type"] != "str" and element.find(FORMULA_TAG) is not None:
            cell["value"] = cells.UncalculatedFormula("=")
        return cell


def _values(book: Any, path: str, merged: Merged) -> SheetValues:
    with book.archive.open(path) as xml:
        parser = _SheetParser(
            xml, book.shared_strings, data_only=True, epoch=book.wb.epoch, date_formats=book.wb._date_formats
        )
        for number, parsed in parser.parse():
            values = {cell["column"]: _unescaped(cell["value"]) for cell in parsed}
            if filled := sum(value is not None and bool(str(value).strip()) for value in values.values()):
                book.archive.allow(filled)
                yield number, values
    ranges = parser.merged_cells.mergeCell if parser.merged_cells else ()
    merged += [(each.min_col, each.min_row, each.max_row) for each in ranges]


def _unescaped(value: object) -> object:
    return unescape(value) if type(value) is str else value
