"""The sheets of an OpenDocument workbook."""

import io
import re
from functools import partial
from typing import Any
from zipfile import ZipFile

from odfdo import Document

from characters.spreadsheets import problems
from characters.spreadsheets.files.grids import CellGrid, Merged, SheetValues, sheet_grid
from characters.spreadsheets.problems import MAX_COLUMNS, MAX_TAGS, UnusableFileError
from characters.spreadsheets.roster import cells

# One tag can stand for any number of spaces.
SPACES = re.compile(rb""":c\s*=\s*["']([^"']*)""")


def sheets(data: bytes, package: ZipFile) -> list[CellGrid]:
    # The library reads each part whole.
    xml = b"".join(package.read(name) for name in package.namelist() if name.endswith(".xml"))
    spaces = sum(abs(int(count)) for count in SPACES.findall(xml))
    if xml.count(b"<") > MAX_TAGS or b"\0" in xml or spaces > problems.MAX_BYTES:
        raise UnusableFileError(problems.TOO_LARGE_UNPACKED)
    document = Document(io.BytesIO(data))
    return [
        sheet_grid(table.name or str(index + 1), partial(_values, table))
        for index, table in enumerate(document.body.tables)
        if document.get_table_displayed(index)
    ]


def _values(table: Any, merged: Merged) -> SheetValues:
    """Equal neighbours are stored once, with a count. Empty ones are never expanded."""
    number = 1
    for row in table.get_elements(".//table:table-row"):
        values, column = dict[int, object](), 1
        for cell in row.children:
            repeated = _count(cell, "columns-repeated")
            if (value := _value(cell)) != "":
                values |= dict.fromkeys(range(column, column + min(repeated, MAX_COLUMNS + 1)), value)
                if (height := _count(cell, "rows-spanned")) > 1:
                    merged.append((column, number, number + height - 1))
            column += repeated
        repeated = _count(row, "rows-repeated")
        if any(str(value).strip() for value in values.values()):
            yield from ((each, values) for each in range(number, number + repeated))
        number += repeated


def _count(element: Any, what: str) -> int:
    return max(1, int(element.get_attribute_string(f"table:number-{what}") or 1))


def _value(cell: Any) -> object:
    match cell.get_attribute_string("office:value-type"):
        case "float" | "percentage" | "currency":
            return float(cell.get_attribute_string("office:value"))
        case "boolean" | "date":
            return cell.value
        case None if cell.get_attribute_string("table:formula") and not cell.children:
            return cells.UncalculatedFormula("=")
        case _:
            # What is shown, because the value of an error such as #REF! is empty.
            return "\n".join(child.inner_text for child in cell.children if child.tag == "text:p")
