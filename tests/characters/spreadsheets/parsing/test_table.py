"""Every way of saving a roster gives the same characters, or a message that names the cause."""

import csv
import io
import unicodedata
from functools import cache
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from characters.spreadsheets.problems import MAX_BYTES, MAX_UNPACKED_BYTES, UnusableFileError
from tests.characters.spreadsheets.helpers import (
    as_text,
    find_table,
    imported,
    preview,
    problems,
    sample,
    sample_campaign,
    sample_rows,
    sheets,
)
from tests.support.workbooks import as_workbook


def as_numbers(rows):
    return [[float(cell) if cell.isdigit() else cell or None for cell in row] for row in rows]


def with_notes_sheet_first(workbook):
    workbook.create_sheet("Read me", 0).append(["The characters are on the next sheet"])


WAYS_OF_SAVING = {
    "semicolons": lambda rows: as_text(rows, delimiter=";").encode(),
    "tabs": lambda rows: as_text(rows, delimiter="\t").encode(),
    "pasted": lambda rows: as_text(rows, delimiter="\t"),
    "all quoted": lambda rows: as_text(rows, quoting=csv.QUOTE_ALL).encode(),
    "old Mac line ends": lambda rows: as_text(rows).replace("\r\n", "\r").encode(),
    "byte-order mark": lambda rows: as_text(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: as_text(rows, delimiter="\t").encode("utf-16"),
    "Windows-1252": lambda rows: as_text(rows, delimiter=";").encode("cp1252"),
    "separate accents": lambda rows: unicodedata.normalize("NFD", as_text(rows)).encode(),
    "no-break spaces": lambda rows: as_text([[r[0].replace(" ", "\xa0"), *r[1:]] for r in rows]).encode(),
    "title": lambda rows: as_text([["Our roster; spring, 2270"], [], ["Name", "v2"], *rows]).encode(),
    "separator line": lambda rows: ("sep=;\n" + as_text(rows, delimiter=";")).encode(),
    "empty rows": lambda rows: as_text([*rows[:2], [], [" "], [""] * 12, *rows[2:], ["", "FALSE"]]).encode(),
    "repeated header": lambda rows: as_text([*rows[:2], rows[0], *rows[2:]]).encode(),
    "totals": lambda rows: as_text([*rows, ["Total", "", "22"]]).encode(),
    "code fence": lambda rows: f"```csv\n{as_text(rows)}```\n",
    "shouted header": lambda rows: as_text([[f" {h.upper()} " for h in rows[0]], *rows[1:]]).encode(),
    "reversed": lambda rows: as_text([row[::-1] for row in rows]).encode(),
    "margin": lambda rows: as_text([["", *row, ""] for row in rows], delimiter="\t"),
    "trailing separator": lambda rows: as_text([rows[0], *([*row, ""] for row in rows[1:])]).encode(),
    "American": lambda rows: as_text(rows).replace("Armour", "Armor").encode(),
    "decimals": lambda rows: as_text(as_numbers(rows)).encode(),
    "XLSX": as_workbook,
    "XLSX numbers": lambda rows: as_workbook([["Roster"], [], *as_numbers(rows)]),
    "XLSX second sheet": lambda rows: as_workbook(rows, with_notes_sheet_first),
}


@cache
def from_the_plain_file(name, rules):
    imported(plain := sample_campaign(rules=rules), sample(name))
    return sheets(plain)


@pytest.mark.parametrize("saving", WAYS_OF_SAVING)
@pytest.mark.parametrize(
    ("name", "rules"),
    [("roster", "babylon"), ("roster-skill-columns", "babylon"), ("traveller-crew", "traveller")],
)
def test_every_way_of_saving_gives_the_same_characters(db, name, rules, saving):
    imported(other := sample_campaign(rules=rules), WAYS_OF_SAVING[saving](sample_rows(name)))
    assert sheets(other) == from_the_plain_file(name, rules) != []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Søren Ågård", "Ka’Reth", "Éloïse", "Voss, Imara", "Bo", "£5", "½"])
def test_a_short_file_keeps_its_letters(encoding, name):
    assert find_table(f"Name\r\n{name}\r\n".encode(encoding)).rows[0].cells == [name]


@pytest.mark.parametrize("title", ["", "Équipage\r\n", "* Crew *\r\n"])
@pytest.mark.parametrize("others", [1, 4000])
@pytest.mark.parametrize(
    ("encoding", "name"),
    [("utf-8", "Иван"), ("utf-8", "€"), ("utf-8", "李"), ("cp1252", "Zoë"), ("utf-16", "Иван")],
)
def test_one_foreign_name_at_the_end_keeps_its_letters(title, others, encoding, name):
    text = f"{title}Name,Health,Skills\r\n" + "Bo,3,Melee 1\r\n" * others + f"{name},4,Piloting 3\r\n"
    assert find_table(text.encode(encoding)).rows[-1].cells[0] == name


def test_pasted_cells_may_begin_with_a_quotation_mark():
    pasted = 'Name\tGM notes\n"Doc" Amsel\t"two\nlines"\nBo\t"never closed\nAl\t'
    assert [row.cells for row in find_table(pasted).rows] == [
        ['"Doc" Amsel', "two\nlines"],
        ["Bo", '"never closed'],
        ["Al", ""],
    ]


def zipped(**entries):
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return out.getvalue()


REFUSALS = {
    "is empty": lambda: b"",
    "Row 3 has a quotation mark": lambda: b'Name,Health\nAl,4\n"Bo,4\nCy,4\n',
    "as CSV in UTF-8": lambda: "Name\r\nBo".encode("utf-16-le"),
    "has a password": lambda: b"\xd0\xcf\x11\xe0 and so on",
    "damaged": lambda: as_workbook([["Name"]])[:-50],
    "not an XLSX": lambda: zipped(mimetype="application/epub+zip"),
    "10 MB": lambda: b"Name\n" + b"x" * MAX_BYTES,
    "5,000 rows": lambda: b"Name\n" + b"Bo\n" * 5001,
    "than 5,000": lambda: as_workbook([["Name"], *[["Bo"]] * 5001]),
    "300 columns": lambda: b"Name" + b",x" * 300,
    "than 300": lambda: as_workbook([["Name"], ["Bo"]], lambda book: book.active.cell(2, 16_000, "far")),
    "unpacked": lambda: zipped(sheet=b" " * (MAX_UNPACKED_BYTES + 1)),
    "too large": lambda: as_workbook([["Name"], *[["x" * 30_000]] * 400]),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(UnusableFileError, match=cause):
        find_table(REFUSALS[cause]())


def test_the_limits_themselves_are_allowed():
    found = find_table(b"Title\nName" + b",x" * 299 + b"\n" + b"Bo\n\n" * 5000)
    assert (len(found.header.cells), len(found.rows)) == (300, 5000)


def test_formatting_far_from_the_roster_is_not_content():
    def paint(workbook):
        workbook.active["XFD1048576"].number_format = "0.00"

    assert len(find_table(as_workbook([["Name"], ["Bo"]], paint)).rows) == 1


def test_a_cell_merged_downwards_belongs_to_every_row(station):
    rows = [["Name", "Faction"], ["Al", "Security"], ["Bo"], ["Cy"]]
    imported(station, as_workbook(rows, lambda book: book.active.merge_cells("B2:B3")))
    assert [each.sheet().faction for each in station.characters.all()] == ["Security", "Security", ""]


def test_other_sheets_are_said_to_be_left_out(station):
    source = as_workbook([["Name"], ["Bo"]], lambda book: book.create_sheet("NPCs").append(["Name"]))
    assert [*map(str, preview(station, source).notices)] == [
        "Only the sheet “Sheet” is read. Left out: NPCs."
    ]


def test_a_formula_without_its_result_is_not_an_empty_cell(station):
    (problem,) = problems(station, as_workbook([["Name", "Health"], ["Bo", "=2+3"]]))
    assert problem.startswith("Row 2, column Health: This formula was saved without its result.")


def test_an_unquoted_separator_does_not_shift_cells(station):
    source = "Name,Skills,Merits,XP\nAl,Melee 1,,\nBo,Melee 1, Ranged 1,,\nCy,,,"
    (problem,) = problems(station, source, add_missing=True)
    assert problem.startswith("Row 3: There are more cells than headings.")
