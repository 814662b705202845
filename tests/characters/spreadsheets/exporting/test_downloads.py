import csv
import io
from urllib.parse import unquote

import pytest
from django.utils.translation import gettext_lazy
from openpyxl import load_workbook

from characters.spreadsheets.exporting.downloads import download

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", "\0=1"]


def test_in_csv_a_formula_is_marked_as_text_and_a_number_is_not():
    content = download("log", [gettext_lazy("=What")], [[*FORMULAS, -1, 0, None]], "csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig")))) == [
        ["'=What"],
        ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "'=1", "'=1", "'=1", "-1", "0", ""],
    ]


def test_in_xlsx_text_is_a_text_cell():
    content = download("log", ["What"], iter([[*FORMULAS, "777E77", 0]]), "xlsx").content
    *texts, number = load_workbook(io.BytesIO(content)).active[2]
    assert {(cell.data_type, cell.number_format) for cell in texts} == {("s", "@")}
    assert (texts[0].value, number.value) == ("=1+1", 0)


@pytest.mark.parametrize(
    ("name", "saved_as"),
    [
        ("Вавилон 四", "Вавилон 四.csv"),
        ('../a/"b"\r\nc?', "a b c.csv"),
        ("?", "export.csv"),
        ("四" * 90, "四" * 66 + ".csv"),
    ],
)
def test_the_file_name(name, saved_as):
    header = unquote(download(name, [], [], "csv")["Content-Disposition"])
    assert header in (f'attachment; filename="{saved_as}"', f"attachment; filename*=utf-8''{saved_as}")
