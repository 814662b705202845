"""The release's docs/spreadsheets.md, from the command line."""

import csv
import io
import shlex
import shutil
from pathlib import Path

import pytest

from tests.babylon.cli.helpers import in_process
from tests.release import EXAMPLES, RECORDED
from tests.support.server import DATABASE


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    """Runs a command in a copy of the examples, on the test's database, and returns what it prints."""
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples"))
    (tmp_path / DATABASE).touch()

    def run(line, status=0):
        done = in_process(*shlex.split(line)[1:], "--data-dir", tmp_path)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


def by_name(text):
    return {row["Name"]: row for row in csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))}


def exported(run, campaign="Club"):
    return by_name(run(f"babylon export --campaign '{campaign}'"))


def cells(row, *headings):
    return [row[heading] for heading in headings]


def write(name, text):
    Path(name).write_text(text, "utf-8")


def test_the_manuals_commands_in_order(run):
    dry_run, add_missing, traveller, club, undo, to_output, to_file = (
        (EXAMPLES / "spreadsheet-commands.txt").read_text("utf-8").splitlines()
    )
    assert "Dry run: 8 new" in run(dry_run)
    assert "Imported: 8 new" in run(add_missing)
    run(traveller)
    assert exported(run, "Far Trader")["Orla Finch"]["UPP"] == "777B77"
    run(club)
    smuggler = exported(run, "Meridian Station")["Smuggler"]
    assert cells(smuggler, "Type", "Home", "Skills") == ["NPC", "Mars", "Piloting 2"]
    run(undo)
    assert len(by_name(run(to_output.removesuffix("> characters.csv")))) == 8
    run(to_file)
    assert "8 the same" in run("babylon import characters.xlsx --campaign 'Meridian Station'")


@pytest.mark.parametrize(
    ("rules", "spelling", "options"),
    [
        ("babylon", "columns", "--column Items=Items --column Pools=Pools"),
        ("babylon", "other-spellings", "--column Inventory=Items --column Pools=Pools"),
        ("traveller", "columns", ""),
        ("traveller", "other-spellings", ""),
    ],
)
def test_every_column_in_each_spelling(run, rules, spelling, options):
    run(f"babylon import {rules}-{spelling}.csv --campaign Club --rules {rules} --add-missing {options}")
    characters = exported(run)
    for name, row in by_name((EXAMPLES / f"{rules}-columns.csv").read_text("utf-8")).items():
        assert {heading: characters[name][heading] for heading in row} == row


@pytest.mark.parametrize("name", ["characters.csv", "characters.xlsx"])
def test_an_export_of_the_release_comes_back_unchanged(run, name):
    shutil.copy(RECORDED / name, name)
    run(f"babylon import {name} --campaign Club --add-missing")
    old, new = by_name((RECORDED / "characters.csv").read_text("utf-8")), exported(run)
    for character, row in old.items():
        # The last cell names the campaign that it came from.
        *headings, _last = row
        assert cells(new[character], *headings) == cells(row, *headings)


@pytest.mark.parametrize(
    ("rules", "health"), [("babylon", "4"), ("d20", "10"), ("2d6", "6"), ("foam", "5"), ("traveller", None)]
)
def test_each_starting_point(run, rules, health):
    write("one.csv", "Name\nAna\n")
    run(f"babylon import one.csv --campaign Club --rules {rules}")
    assert exported(run)["Ana"].get("Health") == health


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ("--notes Drink", "Name,Drink\nAna,Tea", {"GM notes": "[Drink] Tea"}),
        ("--skill Baking --skill Golf", "Name,Baking,Golf\nAna,2,1", {"Skills": "Baking 2, Golf 1"}),
        ("--header 3", "Title\nName,Race\nName,Species\nAna,Narn", {"Species": "Narn"}),
        ("--header 1+2", "Name,Skills,\n,Melee,Ranged\nAna,2,1", {"Skills": "Melee 2, Ranged 1"}),
        ("--header sideways", "Name,Ana\nSpecies,Narn", {"Species": "Narn"}),
        ("--column X=Species", "Name,X\nAna,Narn", {"Species": "Narn"}),
        ("--column X=Melee", "Name,X\nAna,2", {"Skills": "Melee 2"}),
        ("--column X=new-player-detail", "Name,Player,X\nAna,Jo,Vegan", {"Player: X": "Vegan"}),
        ("--column X=new-skill", "Name,X\nAna,2", {"Skills": "X 2"}),
        ("--column 'Rope=A new item'", "Name,Rope\nAna,2", {"Items": "Rope x2"}),
        ("--column 'Mana=A new pool'", "Name,Mana\nAna,2", {"Pools": "Mana 2"}),
        ("--column X=notes", "Name,X\nAna,Tea", {"GM notes": "[X] Tea"}),
        ("--column Species=out", "Name,Species\nAna,Narn", {"Species": ""}),
        ("--match Golf=add --match Darts=out", "Name,Skills\nAna,Golf 1; Darts 2", {"Skills": "Golf 1"}),
        ("--row 2=heading", "Name,Health\nDocks,\nAna,3", {"Faction": "Docks"}),
        ("--row 2=out --row 3=character", "Name,Health\nAna,5\nAna,3", {"Health": "3"}),
    ],
)
def test_each_answer(run, options, text, expected):
    write("one.csv", text)
    run(f"babylon import one.csv --campaign Club {options}")
    assert {heading: exported(run)["Ana"][heading] for heading in expected} == expected


@pytest.mark.parametrize(("who", "others_player"), [("same", "Kit"), ("new", "Jo")])
def test_another_name_under_player(run, who, others_player):
    write("before.csv", "Name,Player\nAna,Jo\nBo,Jo")
    write("after.csv", "Name,Player\nAna,Kit")
    run("babylon import before.csv --campaign Club")
    run(f"babylon import after.csv --campaign Club --player Ana={who}")
    assert [row["Player"] for row in exported(run).values()] == ["Kit", others_player]


@pytest.mark.parametrize(("choice", "species"), [("campaign", "Narn"), ("file", "Vorlon")])
def test_a_conflict(run, choice, species):
    write("first.csv", "Name,Species\nAna,Human")
    write("second.csv", "Name,Species\nAna,Narn")
    run("babylon import first.csv --campaign Club")
    run("babylon export --campaign Club --output export.csv")
    run("babylon import second.csv --campaign Club")
    write("export.csv", Path("export.csv").read_text("utf-8").replace("Human", "Vorlon"))
    run("babylon import export.csv --campaign Club", status=1)
    run(f"babylon import export.csv --campaign Club --conflicts {choice}")
    assert exported(run)["Ana"]["Species"] == species


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_each_kind_of_csv(run, encoding, separator):
    Path("one.csv").write_bytes(f"Name{separator}Species\nZoë{separator}Narn\n".encode(encoding))
    run("babylon import one.csv --campaign Club")
    assert exported(run)["Zoë"]["Species"] == "Narn"


def test_an_xls_workbook(run):
    assert "Dry run" in run("babylon import club.xls --campaign Club --add-missing --dry-run")
