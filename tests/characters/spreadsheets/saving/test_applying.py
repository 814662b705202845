from contextlib import suppress
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from characters.models import Campaign, HeldMerit
from characters.spreadsheets.problems import UnusableFileError
from characters.spreadsheets.roster import columns
from characters.spreadsheets.saving import applying
from tests.characters.spreadsheets.helpers import (
    all_rows,
    as_text,
    imported,
    preview,
    sample,
    sample_campaign,
    sample_rows,
)
from tests.support.factories import CharacterFactory, PlayerFactory, SkillFactory
from tests.support.workbooks import as_workbook


def test_a_failure_at_the_last_step_leaves_nothing_not_even_the_campaign(db):
    before = all_rows()
    plan = preview(Campaign(name="New"), sample("roster"))
    with mock.patch.object(applying, "after_edit", side_effect=OSError), pytest.raises(OSError):  # noqa: PT011
        applying.apply_plan(plan, by=None)
    assert all_rows() == before


def test_one_problem_stops_every_row(station):
    with pytest.raises(ValueError, match="problems"):
        applying.apply_plan(preview(station, "Name,Health\nAl,4\nBo,?"), by=None)
    assert not station.characters.exists()


@pytest.mark.parametrize("factory", [CharacterFactory, SkillFactory, PlayerFactory])
def test_a_plan_is_not_applied_over_an_edit_made_since(station, factory):
    plan = preview(station, "Name,Player,Skills\nBo,Bo,Bo 1", add_missing=True)
    factory(campaign=station, name="Bo")
    before = all_rows()
    with pytest.raises(applying.StalePlanError):
        applying.apply_plan(plan, by=None)
    assert all_rows() == before


def test_a_merit_that_is_kept_keeps_its_row_and_the_change_is_in_the_history(with_roster):
    tough = HeldMerit.objects.get(merit__name="Tough")
    imported(with_roster, 'Name,Merits\nKasimir Holt,"Nimble, Tough"')
    assert tough in tough.character.held_merits.all()
    assert tough.character.held_merits.count() == 2
    assert tough.character.changes.last().reason == "Imported"


def test_rows_are_written_in_bulk(db):
    def queries(count):
        campaign = sample_campaign()
        with CaptureQueriesContext(connection) as captured:
            for n in (1, 2):
                rows = [[f"C{i}", f"P{n} {i}", n, f"Melee {n}", "Tough", "Knife", 5] for i in range(count)]
                imported(
                    campaign, as_text([["Name", "Player", "HP", "Skills", "Merits", "Weapons", "XP"], *rows])
                )
        return len(captured)

    # Some growth remains, as SQLite takes 999 values to a statement.
    assert queries(300) - queries(3) < 40


def imports_whole_or_not_at_all(rules, source):
    campaign = sample_campaign(rules=rules)
    CharacterFactory(campaign=campaign, name="Bo")
    with suppress(UnusableFileError):
        plan = preview(campaign, source, add_missing=True)
        if not plan.problems:
            applying.apply_plan(plan, by=None)
            again = preview(campaign, source)
            assert (len(again.same), again.has_work) == (len(plan.planned_rows), False)


RULES = st.sampled_from(["babylon", "traveller"])
HEADINGS = [*(column.heading for column in (*columns.COLUMNS, *columns.OTHER_COLUMNS)), "Melee", "Pilot", ""]
PIECES = [*"\"',;:()[]-=\n\t\0 0317eé٣²", "Bo", "Melee", "Language", "Tough", "yes", "npc", "777B77", "#N/A"]
CELLS = st.lists(st.sampled_from(PIECES), max_size=5).map("".join) | st.text(max_size=5)


@pytest.mark.slow
@pytest.mark.django_db
@given(
    RULES, st.lists(st.sampled_from(HEADINGS), max_size=2), st.lists(st.lists(CELLS, max_size=3), max_size=3)
)
def test_no_cells_crash_the_importer(rules, headings, rows):
    imports_whole_or_not_at_all(rules, as_text([["Name", *headings], *rows]).encode())


@pytest.mark.slow
@pytest.mark.django_db
@given(RULES, st.booleans(), st.integers(0, 5000), st.integers(0, 40), st.binary(max_size=8))
def test_no_damage_to_a_file_crashes_the_importer(rules, workbook, at, lost, junk):
    whole = as_workbook(sample_rows("roster")) if workbook else sample("roster")
    at %= len(whole)
    imports_whole_or_not_at_all(rules, whole[:at] + junk + whole[at + lost :])
