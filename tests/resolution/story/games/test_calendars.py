"""The file is written by icalendar, and read here by vobject."""

from datetime import UTC, datetime

import pytest
import vobject

PLACE = "Zoë’s hall; Mill Lane, back door \\ END:VEVENT " + "é" * 90


@pytest.fixture
def month(month):
    month.campaign.time_zone = "Europe/London"
    month.campaign.save()
    return month


def event_of(month, game):
    reply = month.phones["Ana"].get(month.url("phone-calendar", game.pk))
    assert reply["Content-Type"] == "text/calendar; charset=utf-8"
    assert max(map(len, reply.content.split(b"\r\n"))) <= 75
    [event] = vobject.readOne(reply.text, validate=True).vevent_list
    return event


@pytest.mark.parametrize(
    ("day", "starts", "ends"),
    [
        ("2036-03-22", (2036, 3, 22, 19), (2036, 3, 23, 3)),
        # The clocks go forward during this one.
        ("2036-03-29", (2036, 3, 29, 19), (2036, 3, 30, 2)),
        ("2036-04-05", (2036, 4, 5, 18), (2036, 4, 6, 2)),
    ],
)
def test_it_holds_the_moment_on_the_campaigns_clock(month, day, starts, ends):
    event = event_of(month, month.announce(day, end_time="03:00", place=PLACE))
    assert (event.dtstart.value, event.dtend.value) == (
        datetime(*starts, tzinfo=UTC),
        datetime(*ends, tzinfo=UTC),
    )
    assert (event.summary.value, event.location.value) == (month.campaign.name, PLACE)


def test_an_edited_game_is_the_same_event_in_a_later_version(month):
    game, other = month.announce("2036-01-05"), month.announce("2036-02-02")
    before = event_of(month, game)
    month.post("edit-game", game.pk, day="2036-01-12", time="19:00", seen=0)
    after = event_of(month, game)
    assert before.uid.value == after.uid.value != event_of(month, other).uid.value
    assert (before.sequence.value, after.sequence.value) == ("0", "1")


def test_the_announcement_names_the_zone(month):
    month.announce("2036-04-05", place="Scout hall")
    assert (
        "Saturday 5 April 2036, 19:00 (BST).\nScout hall" in month.page("next-game").context["announcement"]
    )
