"""A session that lasts for several days."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

from resolution import clock, sessions
from tests.resolution.views.club import Club
from tests.resolution.views.conftest import words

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
        club.page("desk"),
        club.phones["Ana"].get(club.url("phone-log")),
    ]
    assert [page for page in pages if not ("Fri 20:00" in page.text and "Sat 15:00" in page.text)] == []
