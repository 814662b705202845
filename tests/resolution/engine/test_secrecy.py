"""Requests, calls and countdowns, and which entries are secret."""

import pytest

from characters.sheets.frozen.catalogue import FrozenCondition
from resolution.engine.commands import Die
from resolution.play.cast.rules import AddNpcs, Hide
from resolution.play.conditions.rules import AddCondition, ClearCondition
from resolution.play.death.rules import InterruptKill
from resolution.play.healing.rules import Admit
from resolution.play.skills.rules import Answer, AskForRoll, CloseRequest
from resolution.play.traveller.rules import Attempt
from resolution.story.countdowns.rules import StartCountdown, StopCountdown
from resolution.story.notes.rules import Note
from tests.resolution.support.games import (
    ANA,
    BO,
    DEE,
    GUARD,
    STATION,
    attack,
    declare,
    hurt,
    ship,
    station,
    task,
    treat,
)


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
