"""Requests, calls and countdowns, and which entries are secret."""

from datetime import timedelta

import pytest

from characters.sheets.frozen.catalogue import FrozenCondition
from resolution.engine.commands import Die
from resolution.engine.state import Countdown
from resolution.play.calls.rules import CallGm, TakeCall
from resolution.play.cast.rules import AddNpcs, Hide
from resolution.play.conditions.rules import AddCondition, ClearCondition
from resolution.play.death.rules import InterruptKill
from resolution.play.healing.rules import Admit
from resolution.play.skills.rules import Answer, AskForRoll, CloseRequest
from resolution.play.traveller.rules import Attempt
from resolution.story.countdowns.rules import StartCountdown, StopCountdown
from resolution.story.notes.rules import Note
from tests.resolution.rules.table import (
    ANA,
    BO,
    DEE,
    GUARD,
    PILOTING,
    START,
    STATION,
    attack,
    declare,
    hurt,
    ship,
    station,
    task,
    treat,
)


def test_answers_are_judged_on_the_terms_asked():
    game = station()
    asked = game.number(AskForRoll(who=(ANA, BO), skill=PILOTING.id, against=9, modifier=2))
    roll = game.do(Answer(request=asked, by=ANA, die=Die(6))).roll
    assert (roll.check.total(6), roll.check.target) == (9, 9)
    assert game.state.requests[asked].answers == {ANA: roll, BO: None}
    assert list(game.do(CloseRequest(request=asked)).names) == [BO]
    assert game.state.requests == {}


def test_a_player_calls_again_once_a_gm_has_taken_the_last():
    game = station()
    mine, theirs = game.number(CallGm(by=ANA, player=1)), game.number(CallGm(by=BO, player=2))
    game.do(TakeCall(call=mine))
    assert game.state.calls[mine].taken_at == START
    again = game.number(CallGm(by=ANA, player=1))
    assert list(game.state.calls) == [theirs, again]


def test_a_countdown_runs_until_it_is_cleared():
    game = station()
    number = game.number(StartCountdown(name="Breach", seconds=90, public=True))
    assert game.state.countdowns == {number: Countdown(number, "Breach", START + timedelta(seconds=90), True)}
    game.do(StopCountdown(countdown=number))
    assert game.state.countdowns == {}


def ward(secret):
    return [Admit(by=DEE, target=BO, secret=secret), treat(BO)]


def request(secret):
    return [AskForRoll(who=(ANA,), skill=1, secret=secret), Answer(request=4, by=ANA, die=Die(5))]


@pytest.mark.parametrize("secret", [True, False])
@pytest.mark.parametrize(
    "script",
    [
        lambda secret: [attack(ANA, DEE, secret=secret)],
        lambda secret: [Hide(target=GUARD, hidden=True)] * secret + [attack(GUARD, ANA)],
        lambda secret: [AddNpcs(sheet=STATION[5], hidden=secret), attack(ANA, "4.0")],
        lambda secret: [declare(ANA, BO, secret=secret), InterruptKill(target=BO)],
        ward,
        request,
        lambda secret: [*request(secret), CloseRequest(request=4)],
        lambda secret: [AddCondition(target=BO, condition=FrozenCondition("Spy", visible=not secret))],
        lambda secret: [
            AddCondition(target=BO, condition=FrozenCondition("Spy", visible=not secret)),
            ClearCondition(target=BO, name="Spy"),
        ],
        lambda secret: [StartCountdown(name="Bomb", seconds=9, public=not secret)],
        lambda secret: [
            StartCountdown(name="Bomb", seconds=9, public=True, secret=secret),
            StopCountdown(countdown=4),
        ],
    ],
)
def test_what_follows_from_a_secret_is_secret(script, secret):
    assert station(medlab_minutes=0).do(hurt(BO), *script(secret)).secret == secret


def test_notes_and_the_later_rolls_of_a_secret_task_are_secret():
    assert station().do(Note(text="Bo is the spy")).secret
    assert ship().do(task(12, secret=True), Attempt(task="3", die=Die(5))).secret
