"""A session that lasts for several days."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

from resolution import clock
from resolution.journal import sessions
from tests.resolution.support.club import Club
from tests.resolution.support.evening import words

# 19:00 on a Friday in New York.
FRIDAY = datetime(2036, 1, 5, 0, 0, tzinfo=UTC)


@pytest.fixture
def wait(monkeypatch):
    return lambda hours: monkeypatch.setattr(clock, "now", lambda: FRIDAY + timedelta(hours=hours))


@pytest.fixture
def club(db, wait):
    club = Club()
    club.end()
    club.campaign.time_zone = "America/New_York"
    club.campaign.save()
    wait(0)
    cast = [row.pk for row in club.rows.values()]
    club.session = sessions.start(club.campaign, club.gm, uuid4().hex, cast)
    return club


def test_the_log_shows_the_day_once_a_session_spans_days(club, wait):
    wait(1)
    club.tap("adjust", target="Ana", amount=-4)
    assert "Fri 20:00" not in words(club.page("log"))
    wait(20)
    club.tap("adjust", target="Ana", amount=1)
    club.end()
    gms = ("session-log", "recap", "players-recap", "publish-recap")
    pages = [
        *(club.page(route, club.session.number) for route in gms),
        club.phones["Ana"].get(club.url("phone-log")),
    ]
    assert [page for page in pages if not ("Fri 20:00" in page.text and "Sat 15:00" in page.text)] == []


def test_a_scene_waits_for_its_day_and_one_with_no_day_keeps_its_meaning(club, wait):
    for title, day, at in (
        ("Feast", "2036-01-05", "21:00"),
        ("Joust", "2036-01-05", "15:00"),
        ("Market", "2036-01-05", ""),
        ("Vigil", "", "00:30"),
        ("Arrival", "", "18:00"),
    ):
        club.plan(title, day=day, time=at)
    order = [each.scene.title for each in club.page("tonight").context["run_sheet"]]
    assert order == ["Arrival", "Vigil", "Joust", "Feast", "Market"]
    assert "Sat 5 Jan 15:00 Joust" in words(club.page("tonight"))
    for hours, count in ((3, 1), (19.9, 2), (20, 3), (26, 4), (40, 4)):
        wait(hours)
        assert [scene.title for scene in club.page("desk").context["desk"].agenda.due] == order[:count]
    club.end()
    assert [each.scene.title for each in club.page("tonight").context["run_sheet"]] == order


def test_a_scene_left_over_from_an_earlier_day_is_not_due_and_comes_last(club, wait):
    for title, day in (("Missed", "2036-01-03"), ("Arrival", "2036-01-04"), ("Feast", "2036-01-05")):
        club.plan(title, day=day, time="18:00")
    wait(12)
    agenda = club.page("desk").context["desk"].agenda
    assert [list(map(str, each)) for each in (agenda.due, agenda.upcoming)] == [
        ["Arrival"],
        ["Feast", "Missed"],
    ]
    said = words(club.page("tonight"))
    assert (said.count("its day has passed"), "Missed its day has passed" in said) == (1, True)
