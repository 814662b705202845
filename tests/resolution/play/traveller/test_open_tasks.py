"""A Traveller task while it is open, on the desk and on the phone."""

import pytest

from resolution.engine.commands import Correction, Die
from resolution.play.traveller.rules import Attempt, BeginTask
from tests.resolution.pages.test_own_rules import phone_tap
from tests.resolution.support.club import Club
from tests.resolution.support.evening import SHIP, play, words


@pytest.fixture
def club(db):
    return Club(SHIP.replace("Engineer = 2", "Engineer = 3"))


def test_an_open_task_shows_its_rolls_and_the_attempts_left(club):
    club.tap("ask", who=["Orla"], skill="Engineer")
    [task] = club.state.tasks
    phone_tap(club, "Orla", "attempt", task=task, rolled=0, die=12)
    assert "12 ✗ 0 successes, 1 needed 2 attempts left" in words(club.open("attempt", task=task))
    assert "2 attempts left" in club.sheet("Orla")
    assert "Task open · 2 attempts left" in words(club.page("desk"))


@pytest.mark.parametrize("terms", [{"need": 3}, {"dm": -10}], ids=["too few left", "too low a target"])
def test_a_task_ends_once_it_cannot_be_won(club, terms):
    assert "Orla fails at Engineer." in words(club.tap("task", by="Orla", skill="Engineer", die=12, **terms))
    club.tap("ask", who=["Orla"], skill="Engineer", **terms)
    [task] = club.state.tasks
    assert "Engineer, failure" in phone_tap(club, "Orla", "attempt", task=task, rolled=0, die=12)
    assert club.state.tasks == {}


def test_a_hidden_condition_does_not_show_by_ending_a_task(club):
    club.tap("condition", target="Orla", name="Curse", modifier=-2, filled=1)
    club.tap("task", by="Orla", skill="Engineer", dm=-8, die=12)
    assert [task.chance for task in club.state.tasks.values()] == [0]


def test_attempts_that_an_earlier_release_took_after_that_still_stand(club):
    skill = club.table.skills["Engineer"].pk
    begun = play(club, BeginTask(by=club.figure("Orla").id, skill=skill, need=3, die=Die(12)))
    play(club, Attempt(task=str(begun), die=Die(5)))
    assert club.state.tasks[str(begun)].rolls == (12, 5)


def test_a_result_on_the_phone_follows_its_corrections(club):
    club.tap("ask", who=["Orla"], skill="Bribery")
    [task], phone = club.state.tasks, club.phones["Orla"]
    tap = {"key": "one-attempt", "task": task, "rolled": 0, "die": 12}
    reply = phone.post(club.url("phone-tap", club.session.number, "attempt"), tap)
    follows, number = reply.context["follows"], club.timeline.revision
    assert "Bribery, failure" in words(phone.get(follows))
    play(club, Correction(entry=number, replacement=Attempt(task=task, die=Die(4))))
    assert "Bribery, success. You rolled 4" in words(phone.get(follows))
    play(club, Correction(entry=number))
    assert "This has been undone." in words(phone.get(follows))
    club.tap("attempt", task=task, die=4)
    assert phone.get(follows.replace("one-attempt", club.timeline.entries[-1].key)).status_code == 204
