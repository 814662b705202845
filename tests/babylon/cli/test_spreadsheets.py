import csv
import io

import pytest

from characters.models import Weapon
from tests.babylon.cli.helpers import in_process
from tests.characters.spreadsheets.helpers import SAMPLES
from tests.support.server import DATABASE, babylon
from tests.support.workbooks import as_workbook

ROSTER, CREW = SAMPLES / "roster.csv", SAMPLES / "traveller-crew.csv"


@pytest.fixture
def run(db, tmp_path):
    """On the test's database. The empty file tells a command that the folder holds data."""
    (tmp_path / DATABASE).touch()
    return lambda *arguments: in_process(*arguments, "--data-dir", tmp_path)


@pytest.mark.slow
def test_a_roster_makes_a_campaign_and_comes_out_as_utf_8_on_any_console(tmp_path):
    def run(*arguments, **options):
        return babylon(*arguments, "--data-dir", tmp_path / "data", **options)

    console = {"PYTHONIOENCODING": "ascii"}
    assert "Imported: 8 new" in run("import", ROSTER, "--campaign", "Meridian", env=console).stdout
    exported = run("export", "--campaign", "meridian", env=console).stdout
    assert [row["Name"] for row in csv.DictReader(io.StringIO(exported))][3:5] == [
        "Zoë Achterberg",
        "Ka’Reth",
    ]

    run("export", "--campaign", "Meridian", "--output", tmp_path / "all.xlsx")
    assert (
        "0 new, 0 changed, 8 the same"
        in run("import", tmp_path / "all.xlsx", "--campaign", "Meridian").stdout
    )


def test_a_file_in_another_alphabet_waits_to_be_told_which(run, tmp_path):
    (tmp_path / "polish.csv").write_bytes("Name\nWałęsa".encode("cp1250"))
    asked = run("import", tmp_path / "polish.csv", "--campaign", "Gdynia")
    assert (asked.returncode, "--alphabet cp1250: Central European: Wałęsa" in asked.stderr) == (1, True)
    told = run("import", tmp_path / "polish.csv", "--campaign", "Gdynia", "--alphabet", "cp1250")
    assert (told.returncode, "New: Wałęsa" in told.stdout) == (0, True)


def test_a_workbook_whose_tabs_sound_secret_waits_to_be_told_which(run, tmp_path):
    def add_tab(workbook):
        workbook.copy_worksheet(workbook.active).title = "GM only"
        workbook.active.title = "Privateers"

    (tmp_path / "club.xlsx").write_bytes(as_workbook([["Name", "Species"], ["Ana", "Narn"]], add_tab))
    asked = run("import", tmp_path / "club.xlsx", "--campaign", "Tortuga")
    assert (asked.returncode, "use --tab NAME" in asked.stderr) == (1, True)
    told = run("import", tmp_path / "club.xlsx", "--campaign", "Tortuga", "--tab", "Privateers")
    assert (told.returncode, "Imported: 1 new" in told.stdout) == (0, True)


def test_a_dry_run_or_a_problem_makes_no_campaign(run, tmp_path):
    (tmp_path / "typo.csv").write_text("Name,Skills\nBo,Pilotng 2")
    failed = run("import", tmp_path / "typo.csv", "--campaign", "Never")
    assert failed.returncode == 1
    assert "Row 2, column Skills: The campaign has no skill" in failed.stderr
    assert "--add-missing" in failed.stderr
    dry = run("import", tmp_path / "typo.csv", "--campaign", "Never", "--dry-run", "--add-missing")
    assert dry.returncode == 0
    assert "Skill to add: Pilotng. Did you mean “Piloting”?" in dry.stdout
    assert "no campaign called Never" in run("export", "--campaign", "Never").stderr


def test_traveller_is_asked_for_and_never_assumed_or_changed(run):
    assert "--rules traveller" in run("import", CREW, "--campaign", "Ship").stderr
    assert run("import", CREW, "--campaign", "Ship", "--rules", "traveller").returncode == 0
    assert '777B77,"Engineer-2, Vacc Suit-0"' in run("export", "--campaign", "Ship").stdout
    assert "can't be changed" in run("import", CREW, "--campaign", "Ship", "--rules", "babylon").stderr


def test_three_attributes_are_not_taken_for_traveller(run, tmp_path):
    (file := tmp_path / "party.csv").write_text("Name,str,dex,int\nAna,12,9,14\n")
    done = run("import", file, "--campaign", "Dungeon")
    assert (done.returncode, "Column “dex” is left out" in done.stdout) == (0, True)
    told = run("import", file, "--campaign", "Ship", "--rules", "traveller").stdout
    assert "There is no column for END, EDU, SOC, so a new character has 7 in each." in told


def test_a_new_weapons_skill_and_damage_can_be_given(run, tmp_path):
    (file := tmp_path / "armed.csv").write_text("Name,Weapons\nAna,Whisk\n")
    run("import", file, "--campaign", "Club", "--match", "Whisk=Melee, damage 3")
    assert list(Weapon.objects.filter(name="Whisk").values_list("role", "damage")) == [("melee", 3)]


def test_an_addition_is_told_with_one_full_stop(run, tmp_path):
    (file := tmp_path / "rich.csv").write_text("Name,Credits\nAna,5\n")
    done = run("import", file, "--campaign", "Club", "--column", "Credits=A new item", "--add-missing")
    assert "Item to add: Credits. From the sample: Good anywhere.\n" in done.stdout


def test_a_flag_for_a_column_that_is_not_there_is_a_problem(run):
    assert (
        "--notes Drink fits nothing" in run("import", ROSTER, "--campaign", "Club", "--notes", "Drink").stderr
    )


def test_a_new_campaign_can_have_a_starting_point(run, tmp_path):
    (file := tmp_path / "band.csv").write_text("Name,Swordplay,Weapons\nAna,2,Greataxe\n")
    for _twice in range(2):
        assert run("import", file, "--campaign", "Wood", "--rules", "d20").returncode == 0
    row = run("export", "--campaign", "Wood").stdout.splitlines()[1]
    assert [each for each in ("Swordplay 2", "Greataxe", ",10,") if each not in row] == []


def test_a_long_import_shows_progress(run, tmp_path):
    (tmp_path / "long.csv").write_text("Name\n" + "".join(f"C{n}\n" for n in range(600)))
    assert "Checked 500 of 600 rows" in run("import", tmp_path / "long.csv", "--campaign", "Long").stderr


def test_a_missing_file_gets_a_sentence(run, tmp_path):
    failed = run("import", tmp_path / "gone.csv", "--campaign", "Never")
    assert (failed.returncode, len(failed.stderr.splitlines())) == (1, 1)


def test_every_question_can_be_answered_and_the_import_undone(run, tmp_path):
    (tmp_path / "list.csv").write_text(
        "Who,Notes,Skills\nDocks,,\nAl,a@b.c,Pilotng 1; Baking 2\nBo,,Melee 1\nCy,,?"
    )
    command = ("import", tmp_path / "list.csv", "--campaign", "Club", "--header", "1", "--column", "who=Name")
    answers = ("--column", "Notes=new-detail", "--match", "pilotng=Piloting", "--match", "Baking=out")
    answers += ("--row", "2=heading", "--row", "5=out")
    assert "--match Bakng=add fits nothing" in run(*command, *answers, "--match", "Bakng=add").stderr
    assert "Imported: 2 new" in run(*command, *answers).stdout
    al, _bo = csv.DictReader(io.StringIO(run("export", "--campaign", "Club").stdout))
    assert [al[each] for each in ("Faction", "Skills", "Notes")] == ["Docks", "Piloting 1", "a@b.c"]
    assert "Undone: 2 new" in run("undo-import", "--campaign", "Club").stdout
    assert run("undo-import", "--campaign", "Club").returncode == 1


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("form-responses", "Row 4 is a later response"),
        ("sections", "Row 2: SECURITY. This looks like the heading"),
        ("sideways", "Down the first column"),
        ("status", "Column “#” is read as: Badge."),
    ],
)
def test_each_guess_is_told(run, name, printed):
    assert printed in run("import", SAMPLES / f"club/{name}.csv", "--campaign", "Club").stdout
