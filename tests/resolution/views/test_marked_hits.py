"""A hit that a GM enters and the player marks too."""

import re
from datetime import timedelta

import pytest

from resolution import clock
from resolution.rules import commands as c
from tests.resolution.views.club import CLUB, Club
from tests.resolution.views.conftest import words
from tests.resolution.views.helpers import play
from tests.resolution.views.test_own_rules import FOAM, mark, phone_tap


@pytest.fixture
def club(db):
    return Club(FOAM + CLUB)


def shoot(club, **more):
    """For 3, of Bo's 4 Health."""
    return words(club.tap("attack", by="Ana", target="Bo", weapon="Rifle", **more))


@pytest.mark.parametrize(("before", "in_a_fight"), [(0, False), (1, False), (3, False), (0, True), (2, True)])
def test_it_counts_once_in_either_order(club, before, in_a_fight):
    if in_a_fight:
        club.tap("start-fight", fighters=["Ana", "Bo"])
    mark(club, "Bo", *[-1] * before)
    assert (f"Bo had already marked {before} of that." in shoot(club)) == bool(before)
    for _ in range(3 - before):
        assert "A GM has already entered that hit" in phone_tap(club, "Bo", "mark", amount=-1)
    if in_a_fight:
        club.tap("end-fight", fight=3)
    assert club.figure("Bo").health == 1
    mark(club, "Bo", -1)
    assert club.figure("Bo").health == 0


def test_the_player_can_say_that_it_was_another_hit(club):
    club.tap("hazard", victims=["Bo"], amount=2)
    address = club.url("phone-tap", club.session.number, "mark")
    reply = club.phones["Bo"].post(address, {"key": "a-first-mark", "amount": -1})
    assert club.figure("Bo").health == 2
    assert re.search(r'another=1"[^>]*>It was another hit', reply.text)
    phone_tap(club, "Bo", "mark", amount=-1, another=1)
    mark(club, "Bo", -1)
    assert club.figure("Bo").health == 0


def test_with_either_report_struck_the_other_counts(club):
    mark(club, "Bo", -1)
    club.tap("hazard", victims=["Bo"], amount=1)
    for number in (3, 4):
        assert club.timeline.then(c.Correction(entry=number), clock.now()).state.figures[
            club.figure("Bo").id
        ].health == 3


def test_what_is_secret_by_hand_or_a_minute_apart_is_another_hit(club, monkeypatch):
    club.tap("hazard", victims=["Bo"], amount=1, secret="on")
    assert phone_tap(club, "Bo", "mark", amount=-1) == ""
    club.tap("adjust", target="Bo", amount=-1)
    later = clock.now() + timedelta(seconds=61)
    monkeypatch.setattr(clock, "now", lambda: later)
    assert club.figure("Bo").health == 1
    club.tap("hazard", victims=["Bo"], amount=1)
    assert club.figure("Bo").health == 0


def test_a_mark_stored_by_an_earlier_release_is_judged_as_it_was(club):
    old_mark = c.AdjustHealth(target=club.figure("Bo").id, amount=-1)
    play(club, old_mark, c.Hazard(victims=(old_mark.target,), amount=1), old_mark)
    assert club.figure("Bo").health == 1
