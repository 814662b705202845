from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from resolution import clock
from resolution.story.countdowns.rules import StartCountdown
from tests.resolution.support.stored_session import StoredSession

HOUR = timedelta(hours=1)


@pytest.fixture
def computer(monkeypatch):
    computer = SimpleNamespace(clock=timezone.now(), seconds=0)
    monkeypatch.setattr(timezone, "now", lambda: computer.clock)
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: computer.seconds))
    monkeypatch.setattr(clock, "_lead", timedelta())
    monkeypatch.setattr(clock, "_last_look", None)
    return computer


@pytest.fixture
def table(computer, campaign, gm):
    table = StoredSession(campaign, gm)
    table.do(StartCountdown(name="Reactor", seconds=600))
    return table


def after(computer, seconds, set_by=timedelta()):
    computer.seconds += seconds
    computer.clock += timedelta(seconds=seconds) + set_by
    clock.keep_steady()


def desk(gm_client, campaign):
    return gm_client.get(reverse("desk", args=[campaign.public_id]))


def test_a_countdown_runs_on_when_the_clock_is_set_back_and_forward_again(
    computer, table, gm_client, campaign
):
    after(computer, 0)
    after(computer, 7, -HOUR)
    assertContains(desk(gm_client, campaign), ">9:53<")
    after(computer, 60)
    assertContains(desk(gm_client, campaign), ">8:53<")
    after(computer, 60, HOUR)
    assertContains(desk(gm_client, campaign), ">7:53<")


def test_a_server_that_starts_on_an_earlier_clock_goes_on_from_the_last_entry(
    computer, table, gm_client, campaign
):
    after(computer, 0, -HOUR)
    after(computer, 30)
    assertContains(desk(gm_client, campaign), ">9:30<")


def test_the_computers_own_time_returns_when_the_session_ends(computer, table):
    after(computer, 0, -HOUR)
    assert clock.now() == computer.clock + HOUR
    table.end()
    after(computer, 2)
    assert clock.now() == computer.clock
