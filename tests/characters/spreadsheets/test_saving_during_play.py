from types import SimpleNamespace

import pytest
from django.db import connection

from characters import history
from characters.spreadsheets import saving
from tests.characters.spreadsheets.helpers import imported, levels, preview
from tests.resolution.live_table import LiveTable

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL saves any import whole")

BEFORE = "Name,Badge,Melee\nAl,1,1\nBo,2,1\nCy,3,1"
AFTER = "Name,Badge,Melee\nAl,3,2\nBo,2,3\nCy,1,4\nDi,4,1"


@pytest.fixture
def table(station, gm, monkeypatch):
    imported(station, BEFORE)
    monkeypatch.setattr(saving, "PART_SIZE", 1)
    return LiveTable(station, gm)


def between_parts(monkeypatch, action):
    monkeypatch.setattr(saving, "time", SimpleNamespace(sleep=lambda seconds: action()))


def melee(campaign):
    return {
        each.name: (each.number, levels(campaign, each.name)["Melee"]) for each in campaign.characters.all()
    }


def test_each_part_reaches_the_records_the_history_and_play(table, station, monkeypatch):
    seen = []
    between_parts(monkeypatch, lambda: seen.append(table.timeline.revision))
    imported(station, AFTER)
    assert seen == [2, 3, 4, 5]
    assert melee(station) == {"Al": (3, 2), "Bo": (2, 3), "Cy": (1, 4), "Di": (4, 1)}
    al = station.characters.get(name="Al")
    assert "Melee 1 became Melee 2." in history.lines(al)[-1].changes
    assert table[al].sheet == al.sheet()


def test_an_edit_between_parts_is_not_overwritten_and_importing_again_finishes(table, station, monkeypatch):
    plan = preview(station, AFTER)
    between_parts(monkeypatch, lambda: station.characters.filter(name="Bo").update(faction="Docks"))
    with pytest.raises(saving.PartlySavedError, match="after 1 characters"):
        saving.apply(plan, by=None)
    assert melee(station) == {"Al": (3, 2), "Bo": (2, 1), "Cy": (1, 1)}
    imported(station, AFTER)
    assert melee(station)["Di"] == (4, 1)


def test_between_sessions_it_is_saved_whole(table, station, monkeypatch):
    table.end()
    between_parts(monkeypatch, lambda: pytest.fail("It was saved in parts."))
    imported(station, AFTER)
    assert melee(station)["Di"] == (4, 1)
