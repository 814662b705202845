"""Detecting a file's format, and reading CSV and pasted cells."""

import csv
import io
import re
from collections.abc import Iterator
from zipfile import ZipFile

from django.utils.translation import gettext as _

from characters.spreadsheets import problems
from characters.spreadsheets.files import encodings
from characters.spreadsheets.files.grids import CellGrid, CellRow, refuse_if_damaged
from characters.spreadsheets.guessing import Questions
from characters.spreadsheets.problems import MAX_BYTES, MAX_COLUMNS, MAX_LINES, UnusableFileError

ZIP = b"PK\x03\x04"
OLD_OR_ENCRYPTED_EXCEL = b"\xd0\xcf\x11\xe0"

# In tab-separated text, spreadsheets quote only cells that hold a tab or a line break. So the quotes in a
# cell such as `"Doc" Amsel` are part of its text.
QUOTED_OR_STRAY = re.compile(r'(?<![^\t\r\n])(?:"(?:[^"]|"")*+"(?![^\t\r\n])|("[^\t\r\n]*))')


def read_grids(source: bytes | str, questions: Questions) -> list[CellGrid]:
    """A `str` is pasted cells. `bytes` are a file, whose format is detected by content, not by name."""
    if len(source) > MAX_BYTES:
        raise UnusableFileError(problems.TOO_LARGE)
    if isinstance(source, bytes) and source.startswith((ZIP, OLD_OR_ENCRYPTED_EXCEL)):
        with refuse_if_damaged():
            return _sheets(source)
    text = source if isinstance(source, str) else encodings.decode(source, questions)
    if not text.strip():
        raise UnusableFileError(_("The file is empty."))
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise UnusableFileError(problems.TOO_MANY_ROWS)
    return [CellGrid(_text_rows(text, separator)) for separator in "\t,;"]


def _sheets(data: bytes) -> list[CellGrid]:
    from characters.spreadsheets.files import ods, xls, xlsx

    if not data.startswith(ZIP):
        return xls.sheets(data)
    package = ZipFile(io.BytesIO(data))
    # zipfile never unpacks more than an entry declares, so this sum can be trusted.
    if sum(entry.file_size for entry in package.infolist()) > problems.MAX_UNPACKED_BYTES:
        raise UnusableFileError(problems.TOO_LARGE_UNPACKED)
    return ods.sheets(data, package) if "content.xml" in package.namelist() else xlsx.sheets(data)


def _text_rows(text: str, separator: str) -> Iterator[CellRow]:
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
                raise UnusableFileError(problems.TOO_MANY_COLUMNS)
            if "".join(row).strip():
                yield CellRow(number, row[:MAX_COLUMNS])
    except csv.Error as error:
        raise UnusableFileError(
            _(
                "Row %(row)d has a quotation mark that is unclosed or out of place, or a cell that is far "
                "too long. Correct it, or save the file again from a spreadsheet."
            )
            % {"row": number + 1}
        ) from error
