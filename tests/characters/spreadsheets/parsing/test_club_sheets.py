"""Sheets as clubs keep them. The files are examples of kinds, so each kind has other shapes too."""

import pytest

from tests.characters.spreadsheets.helpers import (
    SAMPLES,
    answering,
    as_text,
    cast,
    details,
    imported,
    levels,
    preview,
    problems,
    sample,
    sample_campaign,
    sample_rows,
)
from tests.support.workbooks import as_workbook


def test_placeholders_are_nobody_and_nothing(station):
    plan = imported(station, sample("club/placeholders"), add_missing=True)
    assert (plan.additions, station.players.count()) == ([], 0)
    assert cast(station, "merits", "weapons", "armour")[:2] == [
        ("Ren Adeyo", [], [], None),
        ("Sil Marr", [], [], None),
    ]


@pytest.mark.parametrize("word", ["?", "???", "t.b.c.".replace(".", ""), "N/A", "(none)", "Unassigned", "—"])
def test_other_placeholders_for_a_player(station, word):
    imported(station, f"Name,Player,Faction\nAl,{word},n/a\nBo,{word},-")
    assert cast(station, "player", "faction") == [("Al", None, ""), ("Bo", None, "")]


def test_headings_of_sections_are_offered_as_factions(station):
    source = sample("club/sections")
    assert [entry.name for entry in preview(station, source).new] == ["Ren Adeyo", "Sil Marr"]
    imported(station, source, previewed=True)
    assert cast(station, "faction") == [("Ren Adeyo", "Security"), ("Sil Marr", "Embassies")]


@pytest.mark.parametrize(
    ("first", "second", "field", "values"),
    [
        ("Docks", "Medlab", "faction", ["Docks", "Medlab"]),
        ("--- Docks ---", "Medlab:", "faction", ["Docks", "Medlab"]),
        ("PCs", "NPCs", "kind", ["pc", "npc"]),
        ("Active characters", "Deceased", "dead", [False, True]),
    ],
)
def test_other_sections(station, first, second, field, values):
    imported(station, f"Name,Melee\n{first},\nAl,1\n{second},\nBo,2\n* ask Sam first,", previewed=True)
    assert cast(station, field) == list(zip(["Al", "Bo"], values, strict=True))


def test_a_row_with_only_a_name_is_a_character_unless_the_gm_says_otherwise(station):
    source = "Name,Melee\nAl,1\nDocks,\nBo,2"
    plan = preview(station, source)
    assert len(plan.new) == 3
    imported(station, source, **answering(plan, Docks="heading"))
    assert cast(station, "faction") == [("Al", ""), ("Bo", "Docks")]


@pytest.mark.parametrize(
    "source",
    [
        sample("club/status"),
        "No.,Name,Dead,Retired\n14,Ren Adeyo,DEAD,\n7,Sil Marr,alive,active\n22,Odo Herr,,retired",
        "ID,Name,Alive?,Retired\n14,Ren Adeyo,no,\n7,Sil Marr,yes,\n22,Odo Herr,y,x",
    ],
)
def test_the_dead_and_the_retired_keep_their_badges(station, source):
    imported(station, source)
    assert cast(station, "number", "dead", "retired") == [
        ("Sil Marr", 7, False, False),
        ("Ren Adeyo", 14, True, False),
        ("Odo Herr", 22, False, True),
    ]


def test_an_unknown_status_is_told_and_not_taken_for_alive(station):
    imported(station, "Name,Status\nAl,Active\nBo,Retired")
    plan = imported(station, "Name,Status\nAl,Active\nBo,Missing")
    assert [*map(str, plan.notices)] == [
        "Row 3, column Status: Any status but alive, dead or retired changes nothing."
    ]
    assert cast(station, "retired") == [("Al", False), ("Bo", True)]


@pytest.mark.parametrize("order", [1, -1], ids=["oldest first", "newest first"])
def test_of_a_forms_two_responses_the_later_counts(station, order):
    header, *rows = sample_rows("club/form-responses")
    plan = imported(station, as_text([header, *rows[::order]]), previewed=True)
    assert sorted(cast(station, "player", "faction", "skills")) == [
        ("Ren Adeyo", "Player One", "Security", {"Piloting": 3, "Melee": 1}),
        ("Sil Marr", "Player Two", "Embassies", {"Medicine": 3}),
    ]
    assert station.characters.get(name="Ren Adeyo").held_merits.count() == 2
    assert "is a later response" in plan.asked["row"][0].note
    assert details(station.players.get(name="Player One")) == {"Email Address": "one@example.org"}
    assert station.details.get().seen_by == "gms"
    assert not station.characters.exclude(gm_notes="").exists()


def test_two_players_who_chose_one_name_are_not_one_response(station):
    source = "Timestamp,Your name,Character name\n1/2/2026,Sam,Al\n1/3/2026,Kit,Al"
    assert "one name" in problems(station, source)[0]


@pytest.mark.parametrize(
    "source",
    [
        sample("club/slots"),
        "Name,Skill,Level,Skill,Level,Merit,Merit\nRen Adeyo,Piloting,3,Melee,1,Tough,Ace Pilot",
        "Name,Skill #1,Skill #2,Skill #3,Skill 1 level,Skill 2 level,Skill 3 level,Merits\n"
        "Ren Adeyo,Piloting,Melee,,3,1,,Tough; Ace Pilot",
        "Name,Skill 1,Skill 2,Merit 1,Merit 2\nRen Adeyo,Piloting ●●●,Melee 1,Tough,Ace Pilot",
        "Name,Piloting (level),Skill: Melee,Pick your merits\nRen Adeyo,3,1,Tough; Ace Pilot",
    ],
)
def test_slots(station, source):
    imported(station, source)
    merits = [("Ace Pilot", "", ""), ("Tough", "", "")]
    assert cast(station, "skills", "merits") == [("Ren Adeyo", {"Piloting": 3, "Melee": 1}, merits)]


def test_a_slot_with_no_level_is_level_1(station):
    imported(station, "Name,Skill 1,Level 1\nBo,Piloting,")
    assert levels(station, "Bo") == {"Piloting": 1}


def test_a_level_with_no_skill_is_a_problem_once_the_gm_has_said_what_the_columns_are(station):
    columns = {"Skill 1": "skills", "Level 1": "level"}
    assert "no skill" in problems(station, "Name,Skill 1,Level 1\nBo,,3", columns=columns)[0]


@pytest.mark.parametrize(("heading", "piloting"), [("Skill 1", {}), ("Level 1", {"Piloting": 1})])
def test_leaving_out_half_a_slot_gives_no_skill_anothers_level(station, heading, piloting):
    imported(station, "Name,Skill 1,Skill 2,Level 1,Level 2\nBo,Piloting,Melee,3,2", columns={heading: "out"})
    assert levels(station, "Bo") == {"Melee": 2} | piloting


@pytest.mark.parametrize("three", ["●●●", "●●●○○", "• • •", "★★★☆", "***"])
def test_dots(station, three):
    imported(station, sample("club/dots").decode().replace("●●●", three))
    assert cast(station, "skills") == [("Ren Adeyo", {"Piloting": 3, "Melee": 1}), ("Sil Marr", {})]


@pytest.mark.parametrize("corner", ["Name", ""])
@pytest.mark.parametrize("title", [[], [["Our cast"]]])
def test_sideways(station, corner, title):
    (_corner, *names), *rows = sample_rows("club/sideways")
    imported(station, as_text([*title, [corner, *names], *rows]))
    assert cast(station, "faction", "skills") == [
        ("Ren Adeyo", "Security", {"Piloting": 2, "Melee": 1}),
        ("Sil Marr", "Embassies", {"Melee": 3}),
    ]


def test_a_generated_crew(ship):
    source = sample("club/generated-crew")
    plan = preview(ship, source)
    assert {each.name: each.nearest for each in plan.additions} == {
        "Jack-o-T": "Jack-of-all-Trades",
        "AirRaft": None,
        "Medical": "Medic",
        "Engnrng": "Engineer",
    }
    answers = answering(
        plan, Jack="is:Jack-of-all-Trades", AirRaft="add", Medical="is:Medic", Engnrng="is:Engineer"
    )
    imported(ship, source, **answers)
    assert levels(ship, "Odo Herr") == {"Vacc Suit": 1, "Engineer": 2}
    assert levels(ship, "Ana Tesh") == {"AirRaft": 0, "Vacc Suit": 1, "Medic": 1}
    assert details(ship.characters.get(name="Odo Herr")) == {"Career": "Navy"}
    # The campaign remembers.
    assert imported(ship, source).summary == "0 new, 0 changed, 3 the same"


@pytest.mark.parametrize(
    "rows",
    [
        [["Name", "Character", "Melee"], ["Sam", "Al", 2]],
        [["First name", "Surname", "Character name", "Melee"], ["Sam", None, "Al", 2]],
        [["Name", "Player", "Skills", None], [None, None, "Piloting", "Melee"], ["Al", "Sam", None, 2]],
        [
            ["Character", "Player", "Skills", None],
            ["Name", "Name", "Piloting", "Melee"],
            ["Al", "Sam", None, 2],
        ],
        [["Who", None, "Skills", None], ["Name", "Player", "Piloting", "Melee"], ["Al", "Sam", None, 2]],
    ],
)
@pytest.mark.parametrize("save", [as_text, as_workbook])
def test_other_headers(station, rows, save):
    imported(station, save(rows))
    assert cast(station, "player", "skills") == [("Al", "Sam", {"Melee": 2})]


def test_the_gm_says_what_columns_mean_and_the_campaign_remembers(station):
    source = "Wer,Gruppe,Nahkampf,Heimat\nAl,Docks,2,Mars"
    plan = preview(station, source)
    assert "no column of names" in str(*plan.problems)
    keys = {question.label: question.key for question in plan.asked["column"]}
    meanings = {"Wer": "name", "Gruppe": "faction", "Nahkampf": "skill:Melee", "Heimat": "new-detail"}
    imported(station, source, answers={keys[label]: meaning for label, meaning in meanings.items()})
    imported(station, "Spring list\nHeimat,Nahkampf,Wer\nIo,1,Bo")
    assert cast(station, "faction", "skills", "details") == [
        ("Al", "Docks", {"Melee": 2}, {"Heimat": "Mars"}),
        ("Bo", "", {"Melee": 1}, {"Heimat": "Io"}),
    ]
    assert problems(sample_campaign(), source)


def test_a_row_or_a_name_can_be_left_out(station):
    source = "Name,Health,Weapons,Armour\nAl,4,Knife; Whisk,Apron\nBo,lots,,\nCy,4,,"
    plan = preview(station, source)
    answers = answering(plan, Whisk="out", Apron="add", Row_3="out")["answers"] | {plan.new[-1].key: "out"}
    imported(station, source, answers=answers)
    assert cast(station, "weapons", "armour") == [("Al", ["Knife"], "Apron")]


def test_a_hint_is_given_only_for_a_likely_slip(station):
    source = "Name,Skills\nAl,Telepathy 1; Pilotng 2"
    assert [each.nearest for each in preview(station, source).additions] == [None, "Piloting"]
    assert [question.answer for question in preview(station, source, previewed=True).asked["name"]] == [
        "add",
        "is:Piloting",
    ]


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
class TestSavedByLibreOffice:
    """`club.*` has the tabs PCs 2026, 2019 (old), NPCs, Broken, and a hidden one."""

    @pytest.fixture
    def source(self, kind):
        return (SAMPLES / f"club.{kind}").read_bytes()

    def test_the_first_tab_and_then_the_npcs(self, station, source):
        plan = imported(station, source)
        assert (plan.next_sheet, list(plan.asked["tab"][0].choices)) == (
            "NPCs",
            ["PCs 2026", "2019 (old)", "NPCs", "Broken"],
        )
        imported(station, source, **answering(plan, Tab="NPCs"))
        assert cast(station, "kind", "faction", "health", "skills", "retired", "gm_notes") == [
            ("Zoë Ka’Reth", "pc", "Security", 5, {"Piloting": 2, "Melee": 2}, False, "Two\nlines"),
            ("Sil Marr", "pc", "Security", 4, {"Melee": 3}, True, "2259-03-01"),
            ("Raider", "npc", "", 2, {}, False, ""),
        ]
        assert preview(station, source).asked["tab"][0].answer == "PCs 2026"

    def test_an_error_is_not_an_empty_cell(self, station, source):
        [problem] = problems(station, source, **answering(preview(station, source), Tab="Broken"))
        assert "#DIV/0!" in problem


@pytest.mark.parametrize(
    ("cell", "held"), [("Tough, tough", 1), ("Contact: Al, Contact: Bo", 2), ("Pet: a, Pet: b", 2)]
)
def test_merits_come_in_as_the_form_allows_them(station, cell, held):
    imported(station, as_text([["Name", "Merits"], ["Bo", cell]]), add_missing=True)
    merits = [each.merit for each in station.characters.get().held_merits.all()]
    assert (len(merits), merits[0].repeatable) == (held, held > 1)


def test_what_the_form_would_refuse_is_a_problem(station, ship):
    assert "Tough only once" in problems(station, "Name,Merits\nBo,Tough: a; Tough: b")[0]
    assert "END 5, so can’t have lost 9" in problems(ship, "Name,UPP,END lost\nBo,775777,9")[0]


@pytest.mark.parametrize("badge", ["14.0", "1.4E+01", "#14"])
def test_a_badge_as_a_spreadsheet_writes_it(station, badge):
    [entry] = preview(station, f"#,Name\n{badge},Ren\n").planned_rows
    assert entry.after["number"] == 14


def test_a_question_with_wide_brackets(station):
    [entry] = preview(station, "Name,Merits \uff08choose up to 3\uff09\nRen,Tough\n").planned_rows
    assert [held.merit for held in entry.after["merits"]] == ["Tough"]


def test_headings_down_the_last_column_do_not_become_characters(station):
    [problem] = problems(station, "Sil,Ren,Name\nEmbassies,Security,Faction\n1,2,Piloting\n")
    assert "put the headings in column A" in problem
