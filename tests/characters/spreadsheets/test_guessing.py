"""A guess is checked against the cells, is shown, and never makes a file fail."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.characters.spreadsheets.helpers import (
    answering,
    as_text,
    cast,
    imported,
    left_out,
    levels,
    preview,
    problems,
    sample,
    sample_campaign,
)
from tests.support.workbooks import as_workbook

ON_BOTH = pytest.mark.parametrize("previewed", [True, False], ids=["page", "command line"])


def to_check(plan):
    return {question.label: question.chosen for question in plan.question_groups["to_check"]}


@ON_BOTH
def test_a_wide_cast(station, previewed):
    plan = imported(station, sample("club/wide-cast"), previewed=previewed)
    assert cast(station, "number", "dead", "skills") == [
        ("Ilo Brandt", 101, False, {}),
        ("Una Kesh", 102, False, {}),
        ("Pell Marsh", 103, True, {}),
    ]
    assert left_out(plan) == ["home_planet", "role:medic", "skill:novice", "skill:expert"]
    assert to_check(plan) == {"id": "Badge", "status": "Alive, dead or retired"}


def test_an_unknown_heading_for_names_is_one_question(station):
    source = sample("club/quoted")
    plan = preview(station, source, previewed=True)
    assert to_check(plan) == {"Which column has the names?": "Choose…"}
    imported(station, source, previewed=True, **answering(plan, Which="Hero"))
    assert cast(station, "faction") == [("Ana, the Bold", "Docks"), ("Bo", "Security")]
    assert problems(station, source) == []


@pytest.mark.parametrize(
    ("stocked", "melee", "ranged", "medicine"),
    [(True, "Melee", "Ranged", "Medicine"), (False, "Brawl", "Firearms", "First Aid")],
)
def test_a_clubs_own_skills_are_those_that_the_rules_use(campaign, station, stocked, melee, ranged, medicine):
    club = station if stocked else campaign
    plan = imported(club, sample("club/own-skills"), previewed=True)
    assert cast(club, "player", "skills", "weapons", "xp", "gm_notes") == [
        ("Ana", "Player 1", {melee: 2, ranged: 3}, ["Laser pistol"], 4, "[Notes] Owes the barkeep"),
        ("Bo", "Player 2", {melee: 1, medicine: 2}, ["Crossbow"], 0, ""),
    ]
    roles = dict(club.skills.exclude(role="").values_list("role", "name"))
    assert roles == {"melee": melee, "ranged": ranged, "medicine": medicine}
    assert {club.weapons.get(name=name).role for name in ("Laser pistol", "Crossbow")} == {"ranged"}
    assert to_check(plan).keys() == {
        "Laser pistol",
        "Crossbow",
        "Brawl",
        "Firearms",
        "First Aid",
        "XP left",
        "Notes",
    }


def test_the_command_line_names_the_columns_that_it_leaves_out(station):
    plan = imported(station, sample("club/own-skills"), add_missing=True)
    assert left_out(plan) == ["Brawl", "Firearms", "First Aid"]


@ON_BOTH
def test_a_loose_sheet(station, previewed):
    imported(station, sample("club/loose"), previewed=previewed)
    assert cast(station, "player", "health", "skills", "dead") == [
        ("Ana", None, 5, {"Piloting": 1, "Melee": 1, "Medicine": 1, "Stealth": 2}, False),
        ("Bo", None, 4, {"Ranged": 1}, False),
        ("Cy", "Player 3", 4, {"Medicine": 1, "Stealth": 1}, True),
    ]


@pytest.mark.parametrize(
    ("heading", "cell", "skills"),
    [
        ("How good is your character at these? [Piloting]", "2", {"Piloting": 2}),
        ("Combat (Melee)", "III", {"Melee": 3}),
        ("Skills", "Stealth II; Melee: IV; Ranged", {"Stealth": 2, "Melee": 4, "Ranged": 1}),
        ("Skills", "Firearms 2", {"Ranged": 2}),
        ("Baking", "2", {"Baking": 2}),
        ("Skill: Baking", "2", {"Baking": 2}),
        ("Age", "5", {}),
        ("Shoe", "42", {}),
        ("Vegan", "TRUE", {}),
    ],
)
def test_other_ways_to_give_a_skill(station, heading, cell, skills):
    imported(station, as_text([["Name", heading], ["Bo", cell]]), previewed=True)
    assert levels(station, "Bo") == skills


def test_a_skill_beside_the_one_that_the_rules_use_is_its_own(station):
    imported(station, "Name,Firearms,Ranged\nBo,3,1", previewed=True)
    assert levels(station, "Bo") == {"Firearms": 3, "Ranged": 1}


def test_a_code_fence_is_no_row_wherever_the_names_are(station):
    assert len(imported(station, f"```csv\n{sample('club/wide-cast').decode()}```").new) == 3


def test_a_tick_does_not_lower_a_level(station):
    imported(station, "Name,Melee,Piloting\nBo,3,2")
    assert not imported(station, "Name,Melee,Skills\nBo,x,Piloting").has_work


@pytest.mark.parametrize(("heading", "field"), [("Graveyard", "dead"), ("Retired / dead", "retired")])
@pytest.mark.parametrize("beside", ["", "14"])
def test_a_section_for_those_who_have_gone(station, heading, field, beside):
    imported(station, f"Name,Melee,Line\nAl,1,13\n{heading},,{beside}\nBo,2,15")
    assert cast(station, field) == [("Al", False), ("Bo", True)]


@pytest.mark.parametrize(
    ("rows", "dead"),
    [
        ("Name,Melee\nAl,1\nGraveyard,\nBo,", [("Al", False), ("Bo", True)]),
        ("Name\nAl\nGraveyard\nBo", [("Al", False), ("Bo", True)]),
        ("Name,Melee\nAl,1\nGraveyard,", [("Al", False)]),
    ],
    ids=["only names below", "only names", "empty"],
)
def test_a_graveyard_is_no_character_whatever_is_below_it(station, rows, dead):
    imported(station, rows)
    assert cast(station, "dead") == dead


@ON_BOTH
@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Faction (secret)", "Shadows"),
        ("Which faction do they secretly serve?", "Shadows"),
        ("Your real faction", "Shadows"),
        ("Faction (actual)", "Shadows"),
        ("Which species are you really?", "Vorlon"),
        ("Conditions (hidden)", "Plague"),
        ("Corruption (GM only)", "3"),
        ("GM: suspicion", "3"),
        ("Hidden talent [Melee]", "3"),
        ("Character’s secret name", "Zed"),
        ("Name of your character’s mother", "Zed"),
        ("Your sworn enemy’s name", "Zed"),
        ("Faction rank", "Captain"),
        ("Weapon (damage)", "3"),
        ("Armour", "3"),
    ],
)
def test_a_secret_or_a_lookalike_is_not_put_on_a_sheet(station, heading, cell, previewed):
    plan = imported(
        station, as_text([["Name", heading], ["Bo", cell]]), previewed=previewed, add_missing=True
    )
    assert (cast(station, "player"), left_out(plan)) == ([("Bo", None)], [heading])


def test_a_heading_under_gm_only_is_not_put_on_a_sheet(station):
    source = "Name,Skills,,GM only,\n,Melee,Ranged,Faction,GM notes\nBo,1,2,Shadows,A spy"
    assert left_out(imported(station, source, previewed=True)) == ["GM only: Faction"]
    assert cast(station, "faction", "gm_notes") == [("Bo", "", "A spy")]


def test_a_secret_tab_is_not_taken_for_the_roster(station):
    def add_secrets(book):
        sheet = book.create_sheet("Secrets", 0)
        sheet.append(["Name", "Faction"])
        sheet.append(["Bo", "Shadows"])

    imported(station, as_workbook([["Name", "Faction"], ["Bo", "Docks"]], add_secrets))
    assert cast(station, "faction") == [("Bo", "Docks")]


def test_a_known_skills_name_is_no_secret(station):
    station.skills.create(name="Secret lore")
    imported(station, "Name,Skills [Secret lore]\nBo,2")
    assert levels(station, "Bo") == {"Secret lore": 2}


@pytest.mark.parametrize(("seen_by", "left"), [("gms", []), ("player", ["Phone number"])])
def test_a_guess_fills_only_a_custom_field_that_players_do_not_see(station, seen_by, left):
    station.details.create(name="Phone", seen_by=seen_by)
    assert left_out(imported(station, "Name,Phone number\nBo,555")) == left


def test_half_a_list_does_not_replace_a_whole_one(station):
    imported(station, "Name,Skill 1,Skill 2\nAl,Melee 1,Ranged 2")
    plan = imported(station, "Name,Skill 1,Skill 2\nAl,Melee 1,Ranged 2\nBo,Pilotng 1,")
    assert (levels(station, "Al"), left_out(plan)) == ({"Melee": 1, "Ranged": 2}, ["Skill 1", "Skill 2"])


def test_a_row_of_skills_is_not_taken_for_the_headings(station):
    plan = preview(station, "Our cast,,,,v2\nHero,Best,Second\nAna,Melee,Ranged")
    assert left_out(plan) == ["Hero", "Best", "Second"]


def test_rows_above_the_headings_are_not_left_out_in_silence(station):
    plan = preview(station, "Name,Player\nAna,Sam\n\nName,Health,Melee\nRaider,2,1")
    assert [*map(str, plan.notices)] == ["Rows 1, 2: This is above the headings, and is left out."]
    assert not preview(station, "Our cast\nName,Player\nAna,Sam").notices


def test_a_second_table_is_not_read_under_the_headings_of_the_first(station):
    first = "Name,Player,Faction\nAna,Sam,Docks\n"
    [problem] = problems(station, first + "Name,Faction,Player\nBo,Docks,Kit")
    assert problem.startswith("Row 3: These look like headings. Import each table on its own.")
    assert len(imported(station, first + "NAME,,faction\nBo,,Docks").new) == 2


def test_the_same_answer_finds_the_custom_field_that_it_made(station):
    source, columns = "Name,Home\nBo,Io", {"Home": "new-detail"}
    imported(station, source, columns=columns)
    assert not imported(station, source, columns=columns).has_work
    station.details.update(seen_by="player")
    assert "already has “Home”" in problems(station, source, columns=columns)[0]


@pytest.mark.parametrize(
    ("name", "guess"),
    [("Laser rifle", "Ranged, damage 3"), ("Laser sword", "Melee, damage 2"), ("Zapper", "Ranged, damage 2")],
)
def test_the_preview_asks_what_an_unknown_weapon_is(station, name, guess):
    source = f"Name,Weapons\nBo,{name}"
    plan = preview(station, source, previewed=True)
    assert to_check(plan) == {name: guess}
    imported(station, source, previewed=True, **answering(plan, **{name: "melee 5"}))
    assert [(w.name, w.role, w.damage) for w in station.characters.get().weapons.all()] == [
        (name, "melee", 5)
    ]


@ON_BOTH
@pytest.mark.parametrize(
    ("heading", "cells", "why"),
    [
        ("ID", ["A-1", "A-2"], "not a whole number"),
        ("ID", ["7", "7"], "Badge 7 belongs to"),
        ("XP left", ["3", "some"], "not a whole number"),
        ("Alive", ["yes", "mostly"], "Write yes / no"),
        ("Type", ["Cat", "Dog"], "Write PC / NPC"),
        ("Type", ["Cat", "Cat"], "Write PC / NPC"),
        ("Level", ["4", "5"], "not one skill and one level"),
        ("Practice [Melee]", ["2", "3"], "two different numbers"),
        ("Notes", ["x" * 10_001, ""], "the limit is 10000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_guess_that_does_not_fit_is_taken_back_with_the_reason(station, heading, cells, why, previewed):
    rows = [["Name", "Skills", heading], ["Al", "Melee 1, Ranged 2", cells[0]], ["Bo", "Melee 1", cells[1]]]
    plan = imported(station, as_text(rows), previewed=previewed)
    assert cast(station, "skills") == [("Al", {"Melee": 1, "Ranged": 2}), ("Bo", {"Melee": 1})]
    [question] = plan.left_out
    assert (to_check(plan), why in question.withdrawn) == ({heading: "Leave it out"}, True)
    assert why in problems(station, as_text(rows), columns={heading: MEANINGS[heading]})[0]


MEANINGS = {
    "ID": "number",
    "XP left": "xp",
    "Alive": "alive",
    "Type": "kind",
    "Level": "level",
    "Practice [Melee]": "skill:Melee",
    "Notes": "notes",
}
GUESSED = [
    *(
        "id",
        "Status",
        "Alive",
        "Notes",
        "XP left",
        "Skill 1",
        "Level",
        "skill:novice",
        "Rate [Melee]",
        "Email",
    ),
    *("Your name", "Pick your merits", "Which faction?", "Choose weapons", "Firearms", "Baking", "Credits"),
]
CELLS = [
    "",
    "1",
    "7",
    "99999",
    "x",
    "TRUE",
    "II",
    "dead",
    "Melee 2",
    "Tough",
    "a, b (c",
    "?",
    "#REF!",
    "y" * 70,
]


@pytest.mark.slow
@pytest.mark.django_db
@given(st.lists(st.sampled_from(GUESSED), max_size=5), st.booleans(), st.data())
def test_no_guessed_columns_make_a_file_fail(headings, previewed, data):
    rows = [[name, "4", *(data.draw(st.sampled_from(CELLS)) for _each in headings)] for name in ("Al", "Bo")]
    plan = imported(sample_campaign(), as_text([["Name", "Health", *headings], *rows]), previewed=previewed)
    assert [planned.name for planned in plan.new] == ["Al", "Bo"]
