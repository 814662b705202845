import io
import re
from zipfile import ZipFile

import pytest

from characters.spreadsheets.files import xlsx_package
from characters.spreadsheets.problems import UnusableFileError
from tests.characters.spreadsheets.helpers import find_table
from tests.support.workbooks import as_workbook, with_rows

BO = b'<c t="inlineStr"><is><t>Bo</t></is></c>'


@pytest.fixture(autouse=True)
def _small_limit(monkeypatch):
    monkeypatch.setattr(xlsx_package, "MAX_TAGS", 5000)
    monkeypatch.setattr("characters.spreadsheets.files.xlsx.MAX_TAGS", 5000)


def rows(workbook):
    return [tuple(row) for row in find_table(workbook).rows]


def test_formatted_empty_rows_do_not_count():
    empty = b"".join(b'<row r="%d" s="0"><c r="A%d" s="0"/></row>' % (n, n) for n in range(3, 9000))
    assert rows(with_rows(empty + b'<row r="9000">' + BO + b"</row>")) == [(2, ["Ana"]), (9000, ["Bo"])]


def test_an_empty_cell_or_row_still_places_one_that_has_no_address():
    xml = b'<row r="7"/><row><c r="C8"/>' + BO + b"</row>"
    assert rows(with_rows(xml))[-1] == (8, ["", "", "", "Bo"])


def test_cells_that_hold_something_do_not_count():
    assert len(rows(as_workbook([["Name"], *[["Ana", 1, 2, 3]] * 1000]))) == 1000


def test_other_tags_count_towards_the_limit():
    with pytest.raises(UnusableFileError, match="once unpacked"):
        rows(with_rows(b"<row>" + b"<c/>" * 6000 + b"</row>"))


def test_strict_open_xml():
    with (
        ZipFile(io.BytesIO(as_workbook([["Name"], ["Ana"]]))) as plain,
        ZipFile(out := io.BytesIO(), "w") as strict,
    ):
        for name in plain.namelist():
            old = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
            strict.writestr(name, re.sub(old, rb"purl.oclc.org/ooxml/\1/", plain.read(name)))
    assert rows(out.getvalue()) == [(2, ["Ana"])]
