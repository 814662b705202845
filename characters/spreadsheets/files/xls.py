"""The sheets of an Excel 97 to 2003 workbook."""

import io
from functools import partial
from typing import Any

import xlrd

from characters.spreadsheets.files.grids import CellGrid, Merged, SheetValues, sheet_grid


def sheets(data: bytes) -> list[CellGrid]:
    # Merged cells come only with `formatting_info`. Without `ragged_rows`, all rows are padded.
    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True, on_demand=True
    )
    return [sheet_grid(name, partial(_values, book, n)) for n, name in enumerate(book.sheet_names())]


def _values(book: Any, index: int, merged: Merged) -> SheetValues:
    sheet = book.sheet_by_index(index)
    book.unload_sheet(index)
    if sheet.visibility:
        return
    merged += [(left + 1, top + 1, bottom) for top, bottom, left, _right in sheet.merged_cells]
    for number, row in enumerate(sheet.get_rows(), 1):
        yield number, {n: _value(cell, book.datemode) for n, cell in enumerate(row, 1) if cell.value != ""}


def _value(cell: Any, date_mode: int) -> object:
    match cell.ctype:
        case xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, date_mode)
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        case _:
            return cell.value
