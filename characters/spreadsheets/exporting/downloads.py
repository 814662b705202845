"""Writing any table as CSV or XLSX, so that a spreadsheet doesn't treat its text as formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django_stubs_ext import StrOrPromise

from characters.common.text import clean_line, clean_paragraphs
from characters.spreadsheets.roster import cells

CellValue = StrOrPromise | int | None
Rows = Iterable[Sequence[CellValue]]

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(name: str, header: Sequence[StrOrPromise], rows: Rows, file_format: str) -> HttpResponse:
    """`name` has no extension. A format other than "csv" or "xlsx" raises Http404."""
    if file_format not in CONTENT_TYPES:
        raise Http404
    return attachment(name, file_format, as_file(header, rows, file_format), CONTENT_TYPES[file_format])


def attachment(name: str, extension: str, content: bytes, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{file_name(name)}.{extension}")
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(content, content_type=content_type, headers=headers)


def as_file(header: Sequence[StrOrPromise], rows: Rows, file_format: str) -> bytes:
    # Without a byte-order mark, Excel reads UTF-8 as the local code page.
    return as_xlsx(header, rows) if file_format == "xlsx" else as_csv(header, rows).encode("utf-8-sig")


def as_csv(header: Sequence[StrOrPromise], rows: Rows) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(
        [value if isinstance(value, int) else cells.escape_formula(_text(value)) for value in row]
        for row in (header, *rows)
    )
    return out.getvalue()


def as_xlsx(header: Sequence[StrOrPromise], rows: Rows) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Font

    table = [[value if isinstance(value, int) else _text(value) for value in row] for row in (header, *rows)]
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"
    for index, column in enumerate(zip(*table, strict=False), 1):
        dimensions = sheet.column_dimensions[cells.column_letter(index)]
        dimensions.width = min(50, 3 + max(len(str(value)) for value in column))
        # So that a UPP such as 777E77, typed in later, is not taken for a number.
        dimensions.number_format = "@"

    def as_cell(text: str | int, *, bold: bool) -> Cell | int | None:
        if isinstance(text, int):
            return text
        if not text:
            return None
        # The cell's type marks it as text, so it needs no apostrophe. Add one only if import would otherwise
        # strip the text's own apostrophe, or read the text as a spreadsheet error.
        if cells.unescape_formula(text) != text or cells.ERROR.match(text):
            text = cells.escape_formula(text)
        # Excel reads _x0041_ as an escaped character, unless its underscore is escaped in turn.
        cell = WriteOnlyCell(sheet, re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text))
        cell.data_type = "s"
        cell.number_format = "@"
        if bold:
            cell.font = Font(bold=True)
        return cell

    for row in table:
        sheet.append([as_cell(value, bold=row is table[0]) for value in row])
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def _text(value: StrOrPromise | None) -> str:
    return clean_paragraphs(str(value or ""))


def file_name(name: str) -> str:
    """Any alphabet, without what Windows forbids, and short enough in bytes for any file system."""
    allowed = clean_line(re.sub(r'[<>:"/\\|?*\u202a-\u202e\u2066-\u2069]', " ", name))
    return allowed.encode()[:200].decode(errors="ignore").strip(". ") or "export"
