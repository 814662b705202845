import pytest
from django.db import connection

from characters.sheets import history
from characters.spreadsheets.planning import planner
from characters.spreadsheets.saving import applying, writing
from tests.characters.spreadsheets.helpers import all_rows, imported, levels, preview, problems
from tests.resolution.support.stored_session import StoredSession

BEFORE = "Name,Badge,Melee\nAl,1,1\nBo,2,1\nCy,3,1"
AFTER = "Name,Badge,Melee\nAl,3,2\nBo,2,3\nCy,1,4\nDi,4,1"


@pytest.fixture
def table(station, gm):
    imported(station, BEFORE)
    return StoredSession(station, gm)


def test_it_reaches_the_records_the_history_and_play(table, station):
    imported(station, AFTER)
    assert {
        each.name: (each.number, levels(station, each.name)["Melee"]) for each in station.characters.all()
    } == {"Al": (3, 2), "Bo": (2, 3), "Cy": (1, 4), "Di": (4, 1)}
    al = station.characters.get(name="Al")
    assert "Melee 1 became Melee 2." in history.changes(al)[-1].changes
    assert table[al].sheet == al.sheet()


def test_a_large_import_that_fails_at_its_last_row_saves_nothing(table, station, monkeypatch):
    write = writing.write

    def failing(plan, by):
        ids = write(plan, by)
        if station.characters.filter(name="Extra 399").exists():
            raise OSError
        return ids

    monkeypatch.setattr(writing, "write", failing)
    plan = preview(station, "\n".join(["Name,Player", *(f"Extra {n},Player {n}" for n in range(400))]))
    before = all_rows()
    with pytest.raises(OSError):  # noqa: PT011
        applying.apply_plan(plan, by=None)
    assert all_rows() == before


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has no single lock for all writers")
def test_one_that_would_keep_taps_waiting_waits_for_the_sessions_end(table, station, monkeypatch):
    monkeypatch.setattr(planner, "MAX_SIZE_DURING_PLAY", 20)
    [problem] = problems(station, AFTER)
    assert "once the session has ended" in problem
    table.end()
    imported(station, AFTER)
    assert levels(station, "Di") == {"Melee": 1}
