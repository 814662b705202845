"""The zip file of a workbook, with limits. A few kilobytes of it can unpack to millions of XML tags."""

import io
import re
from typing import IO, Any
from zipfile import ZipFile

from characters.spreadsheets import problems
from characters.spreadsheets.problems import MAX_TAGS, UnusableFileError

# Formatting a whole row or column stores its empty cells, which would be slow to parse. One is dropped only
# if the next says where it is.
EMPTY_CELL = re.compile(rb"<c r=[^<>]*(?:/>|></c>)(?=\s*(?:<c r=|</row>))")
EMPTY_ROW = re.compile(rb"<row r=[^<>]*(?:/>|>\s*</row>)(?=\s*(?:<row r=|</sheetData>))")
# As many as a cell with a formula, or with its own text, has.
TAGS_IN_A_CELL = 6
# Strict Open XML differs in its namespaces, which openpyxl doesn't know.
STRICT_NAMESPACE = re.compile(rb'="http://purl.oclc.org/ooxml/(\w+)/')


class LimitedZipFile(ZipFile):
    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self.tags_left = MAX_TAGS

    def open(self, *args: Any, **kwargs: Any) -> IO[bytes]:
        with super().open(*args, **kwargs) as part:
            xml = STRICT_NAMESPACE.sub(rb'="http://schemas.openxmlformats.org/\1/2006/', part.read())
        return _TagCountingPart(EMPTY_ROW.sub(b"", EMPTY_CELL.sub(b"", xml)), self)

    def allow(self, cells: int) -> None:
        """Allow more tags for a row's filled cells, because the number of rows has its own limit."""
        self.tags_left = min(MAX_TAGS, self.tags_left + (cells + 1) * TAGS_IN_A_CELL)


class _TagCountingPart(io.BytesIO):
    def __init__(self, xml: bytes, package: LimitedZipFile) -> None:
        super().__init__(xml)
        self.package = package

    def read(self, size: int | None = -1) -> bytes:
        xml = super().read(size)
        self.package.tags_left -= xml.count(b"<")
        if self.package.tags_left < 0:
            raise UnusableFileError(problems.TOO_LARGE_UNPACKED)
        return xml
