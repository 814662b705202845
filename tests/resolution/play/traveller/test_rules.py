from dataclasses import replace

import pytest

from characters.sheets.frozen.catalogue import Attribute, Catalogue
from characters.sheets.frozen.sheet import Fate
from resolution.engine.commands import Die
from resolution.engine.outcomes import Event, EventKind
from resolution.pages.paper.rules import FromPaper
from resolution.play.death.rules import NarrativeDeath
from resolution.play.sessions.rules import Refresh
from resolution.play.traveller.rules import AskForTask, Attempt, StopTask, Wound, at_deaths_door
from tests.resolution.support.games import ENGINEER, MECHANIC, PIRATE, SCOUT, VACC_SUIT, ship, task


@pytest.mark.parametrize(
    ("begun", "dice", "needs", "attempts"),
    [
        (task(7), 2, 11, 3),
        (task(7, dm=-2, attribute=Attribute.SOC), 2, 7, 3),
        (task(7, skill=VACC_SUIT), 2, 5, 1),
        (task(18, SCOUT, VACC_SUIT), 3, 8, 1),
    ],
)
def test_level_gives_attempts_and_never_changes_the_roll(begun, dice, needs, attempts):
    opened = ship().do(begun).task
    assert (opened.dice, opened.target, opened.attempts) == (dice, needs, attempts)


@pytest.mark.parametrize(
    ("cost", "need", "rolls", "successes", "verdict"),
    [
        ("lose_one", 1, [11], 1, None),
        ("lose_one", 1, [12, 12, 11], 1, "success"),
        ("lose_one", 1, [5, 12], 0, "failure"),
        ("lose_one", 1, [5, 5, 12], 1, "success"),
        ("lose_one", 2, [5, 12, 5], 2, "success"),
        ("lose_one", 2, [5, 5, 12], 1, "failure"),
        ("lose_all", 1, [5, 5, 12], 0, "failure"),
        ("nothing", 1, [5, 12, 5], 2, "success"),
    ],
)
def test_leave_well_enough_alone(cost, need, rolls, successes, verdict):
    for game, terms in (
        (ship(push_failure=cost), {}),
        (ship(push_failure="lose_all"), {"push_failure": cost}),
    ):
        number = str(game.number(task(rolls[0], need=need, **terms)))
        outcome = game.do(*(Attempt(task=number, die=Die(total)) for total in rolls[1:]))
        assert (outcome.task.successes, outcome.verdict) == (successes, verdict)
        assert (number in game.state.tasks) == (verdict is None)


def test_each_one_asked_has_a_task_of_their_own():
    game = ship()
    game.do(AskForTask(who=(MECHANIC, PIRATE), skill=ENGINEER.id))
    mine, theirs = game.state.tasks.values()
    assert [(each.by, each.target, each.asked) for each in (mine, theirs)] == [
        (MECHANIC, 11, True),
        (PIRATE, 7, True),
    ]
    assert game.do(Attempt(task=mine.id, die=Die(9), rolled=0), StopTask(task=mine.id)).verdict == "success"
    assert list(game.state.tasks.values()) == [theirs]


@pytest.mark.parametrize(
    ("ruling", "points", "status", "dying"),
    [
        ("classic", (4, 5, 6), "conscious", False),
        ("classic", (0, 0, 7), "unconscious", False),
        ("cepheus", (5, 0, 0), "conscious", False),
        ("cepheus", (5, 6, 0), "unconscious", False),
        ("cepheus", (30, 30, 30), "unconscious", True),
    ],
)
def test_wounds_fell_and_never_kill(ruling, points, status, dying):
    game = ship(wounds=ruling)
    game.do(Wound(target=MECHANIC, points=points))
    assert (game[MECHANIC].status, at_deaths_door(game[MECHANIC])) == (status, dying)
    game.do(NarrativeDeath(target=MECHANIC))
    assert not at_deaths_door(game[MECHANIC])


def test_wounds_stay_between_0_and_the_attribute_and_tasks_use_what_is_left():
    game = ship(wounds="cepheus")
    game.do(Wound(target=MECHANIC, points=(30, 2, 0)), Wound(target=MECHANIC, points=(1, 0, 0)))
    assert game.do(task(7, attribute=Attribute.DEX)).task.target == 4
    healed = game.do(Wound(target=MECHANIC, points=(-1, 0, -9)))
    assert healed.events == (Event(EventKind.WOUNDS, MECHANIC, before=0, after=1, attribute="STR"),)
    assert game[MECHANIC].sheet.wounds == (4, 2, 0)
    game.do(FromPaper(target=MECHANIC, wounds=(0, 9, 1)))
    assert game[MECHANIC].sheet.wounds == (0, 6, 1)


def test_a_skill_tied_to_no_attribute_uses_int():
    game = ship()
    game.do(Refresh(catalogue=Catalogue({VACC_SUIT.id: replace(VACC_SUIT, attribute=None)})))
    assert game.do(task(7, skill=VACC_SUIT)).task.attribute is Attribute.INT


def test_an_attribute_edited_below_its_wounds_stops_at_0():
    game = ship()
    game.edit(SCOUT, upp="277777", wounds=(5, 0, 0))
    assert (game[SCOUT].sheet.current_attribute(Attribute.STR), game[SCOUT].conscious) == (0, False)


def test_no_wound_kills_an_npc_either():
    game = ship()
    game.edit(PIRATE, at_zero=Fate.DEAD)
    game.do(Wound(target=PIRATE, points=(9, 9, 9)))
    assert game[PIRATE].status == "unconscious"
