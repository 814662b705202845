import pytest

from characters.catalogue import samples
from characters.spreadsheets.roster import records
from characters.spreadsheets.saving import applying, undo
from tests.characters.spreadsheets.helpers import (
    as_csv_file,
    as_text,
    exported,
    preview,
    problems,
    sample_campaign,
)


@pytest.fixture
def with_supplies(station):
    samples.stock_supplies(station)
    return station


def read(campaign, heading, cell, key="items", **options):
    plan = preview(campaign, as_text([["Name", heading], ["Ana", cell]]), **options)
    assert not plan.problems, list(map(str, plan.problems))
    return plan.planned_rows[0].after[key]


@pytest.mark.parametrize(
    "cell",
    ["Stim pack x3", "stim pack X 3", "Stim pack ×3", "Stim pack×3", "3x Stim pack", "3 x Stim pack",
     "3 Stim pack", "Stim pack (3)", "Stim pack (x3)", "Stim pack: 3", "Stimpack 3",
     "Stim pack, Stim pack x2", "Stim pack x3; Credits x0"],
)  # fmt: skip
def test_a_list_of_items(with_supplies, cell):
    assert read(with_supplies, "Items", cell) == (("Stim pack", 3),)


@pytest.mark.parametrize(
    "cell", ["1200", "1,200", "1.200", "1 200", "1200.0", "1,200.00", "Cr1,200", "$1200", "1200 credits"]
)
def test_a_column_of_credits(with_supplies, cell):
    assert read(with_supplies, "credits", cell) == (("Credits", 1200),)


def test_thousands_do_not_split_a_list_and_a_name_may_end_in_a_number(with_supplies):
    with_supplies.items.create(name="Key 7")
    assert read(with_supplies, "Inventory", "Credits x1,000,000, Key 7") == (
        ("Credits", 1_000_000),
        ("Key 7", 1),
    )


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("Credits", "1.000", "thousands or a decimal"),
        ("Credits", "-5", "not a whole number"),
        ("Credits", "12.5", "not a whole number"),
        ("Credits", "1000000000", "not a whole number"),
        ("Items", "Stim pack x-1", "not a whole number"),
        ("Items", "Credits x999999999, Credits", "more than"),
        ("Items", "Moon rock x2", "no item “Moon rock”"),
        ("Conditions", "Rot [2 damage]", "1 damage every 5 minutes"),
    ],
)
def test_what_cannot_be_read_says_why(with_supplies, heading, cell, cause):
    assert cause in str(problems(with_supplies, as_text([["Name", heading], ["Ana", cell]])))


def test_a_campaign_gets_its_first_items_only_where_a_gm_sees_it(station):
    assert (
        read(station, "Credits", "5", add_missing=True)
        == read(station, "Items", "Rope", add_missing=True)
        == ()
    )
    assert read(station, "Credits", "5", previewed=True) == (("Credits", 5),)


def test_a_saved_conditions_name_brings_its_terms(with_supplies):
    [plague] = read(with_supplies, "Conditions", "plague", "conditions")
    assert (plague.name, plague.modifier, plague.resists_treatment) == ("Plague", -2, True)


def test_an_export_starts_another_campaign_and_that_can_be_undone(with_supplies):
    rows = [
        ["Name", "Items", "Willpower", "Conditions"],
        ["Ana", "Antidote x2, Box 3, Credits x1000", "4", "Poisoned"],
    ]
    applying.apply_plan(preview(with_supplies, as_text(rows), add_missing=True), None)
    [row] = exported(with_supplies)
    assert (row["Items"], row["Pools"]) == ("Antidote x2, Box x3, Credits x1000", "Willpower 4")
    assert preview(with_supplies, as_csv_file([row])).summary == "0 new, 0 changed, 1 the same"
    other = sample_campaign()
    applying.apply_plan(preview(other, as_csv_file([row]), add_missing=True), None)
    assert list(records.load(other).values()) == list(records.load(with_supplies).values())
    undo.undo_import(other, undo.undoable_import(other).pk, None)
    assert not other.has_supplies


@pytest.mark.parametrize("cell", ["Poisoned: a new note [30 minutes]", "Limp"])
def test_a_lasting_conditions_row_and_clock_outlast_an_import_and_its_undoing(with_supplies, cell):
    def load(cell):
        applying.apply_plan(preview(with_supplies, as_text([["Name", "Conditions"], ["Ana", cell]])), None)
        return with_supplies.characters.get().conditions

    conditions, kept = load("Poisoned"), [("Poisoned", 600)]
    conditions.update(seconds_run=600)
    expected = [(None, 0)] if cell == "Limp" else kept
    assert list(load(cell).values_list("saved__name", "seconds_run")) == expected
    undo.undo_import(with_supplies, undo.undoable_import(with_supplies).pk, None)
    assert list(conditions.values_list("saved__name", "seconds_run")) == kept
