"""How promptly a GM applies what is due changes no total and no roll."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from characters.sheets.frozen.catalogue import FrozenCondition
from characters.sheets.frozen.sheet import Fate
from resolution.engine.commands import Die
from resolution.engine.refusals import Code, Refused
from resolution.narration import player
from resolution.pages.paper.rules import FromPaper
from resolution.play.attacks.rules import AdjustHealth
from resolution.play.cast.rules import Join, Leave
from resolution.play.conditions.rules import ApplyDue, ClearCondition
from resolution.play.death.rules import NarrativeDeath, SetFate
from resolution.play.traveller.rules import Attempt
from resolution.sight import Sight, for_crew, for_public
from tests.resolution.support import games as t
from tests.resolution.support.games import ANA, BO, DEE, GUARD, MECHANIC, VENOM, afflict

DAZED = FrozenCondition("Dazed", modifier=-2, minutes=2, resists_treatment=True)
ROT = FrozenCondition("Rot", damage=1, every=5, lasting=True)


@pytest.fixture
def game():
    return t.station()


def apply_any(game):
    with suppress(Refused):
        game.do(ApplyDue())


def a_night(seed, promptness):
    """What came of each entry, and how everyone ends. Only `promptness` of the chances to apply are taken."""
    random, gm, traveller = Random(seed), Random(seed + 1), seed % 3 == 0
    game = t.ship() if traveller else t.station()
    cast = [MECHANIC, t.PIRATE] if traveller else [ANA, BO]
    for who in () if traveller else cast:
        # So that nobody falls or is healed to the full, which would depend on when the damage lands.
        game.edit(who, base_health=5000)
        game.do(t.hurt(who, 1000), t.move(99, target=who, item=t.SERUM), t.move(99, target=who, item=t.STIM))
    results = []
    for _ in range(60):
        game.wait(seconds=random.choice([0, 20, 60, 200]))
        if gm.random() < promptness:
            apply_any(game)
        who, name, face = random.choice(cast), random.choice(["Fever", "Rot"]), random.randint(2, 10)
        terms = [random.random() < 0.5 for _flag in range(3)] + [random.randint(-3, 3)]
        condition = FrozenCondition(name, "", *terms, random.choice([0, 2, 5]), 1, random.choice([1, 2]))
        tasks = [task.id for task in game.state.tasks.values()] or [""]
        rolls = (
            [t.task(face, who), Attempt(task=tasks[0], die=Die(face))] * 2
            if traveller
            else [t.pilot(face, who), t.first_aid(DEE, who, face), t.use(t.SERUM, who), t.use(t.STIM, who)]
        )
        comings = [Leave(target=who), *[Join(sheets=(game[who].record,))] * 2]
        command = random.choice(
            [*[afflict(who, condition)] * 3, ClearCondition(target=who, name=name), *rolls, *comings]
        )
        try:
            outcome = game.do(command)
            result = outcome.roll, outcome.task and (outcome.task.target, outcome.task.successes)
        except Refused as refused:
            result = refused.refusal.code
        if not isinstance(command, ClearCondition):  # it may have been removed already
            results.append(result)
    for who in cast:
        with suppress(Refused):
            game.do(Join(sheets=(game[who].record,)))
    apply_any(game)
    return results, [(game[who].health, game[who].sheet.conditions) for who in cast]


@pytest.mark.parametrize("seed", range(12))
def test_how_promptly_it_is_applied_changes_no_total_and_no_roll(seed):
    assert a_night(seed, 1) == a_night(seed, 0.2) == a_night(seed, 0)


def test_one_that_has_run_out_changes_no_odds_and_resists_nothing(game):
    plain = game.odds(t.pilot(5))
    game.do(t.hurt(ANA, 2), afflict(ANA, DAZED))
    game.wait(seconds=119)
    assert game.odds(t.pilot(5)).chance < plain.chance
    assert game.refusal(t.first_aid(DEE, ANA)) is Code.NEEDS_STORY
    game.wait(seconds=1)
    assert game.odds(t.pilot(5)) == plain
    game.do(t.first_aid(DEE, ANA))
    assert (game[ANA].health, game[ANA].sheet.conditions) == (3, (DAZED,))


@pytest.mark.parametrize("applied", [False, True])
def test_one_that_runs_out_in_the_middle_of_a_task_changes_no_later_attempt(applied):
    game = t.ship()
    game.do(afflict(MECHANIC, DAZED))
    task = game.do(t.task(10)).task
    game.wait(minutes=2)
    if applied:
        game.do(ApplyDue())
    attempt = Attempt(task=task.id, die=Die(10))
    assert (task.target, game.odds(attempt).task.target) == (9, 11)
    assert game.do(attempt).task.successes == 1


@pytest.mark.parametrize("change", [{"conditions": ()}, {"conditions": (replace(ROT, damage=3),)}])
def test_what_was_due_stays_owed_when_their_record_is_edited(game, change):
    game.edit(ANA, conditions=(ROT,))
    game.wait(minutes=11)
    game.edit(ANA, **change)
    game.do(ApplyDue())
    assert game[ANA].health == 2


def test_the_doses_of_one_condition_are_dealt_as_one(game):
    for _dose in range(2):
        game.do(afflict(ANA, ROT))
        game.wait(minutes=5)
    game.do(ApplyDue())
    assert player.describe(game.timeline.entries[-1], ANA).count("Rot") == 1
    assert game[ANA].health == 2


def test_death_cancels_what_is_owed_and_stops_the_clocks(game):
    game.do(afflict(GUARD, ROT))
    game.wait(minutes=5)
    game.do(afflict(GUARD, ROT))
    game.wait(minutes=9)
    game.do(NarrativeDeath(target=GUARD))
    game.wait(hours=1)
    game.do(SetFate(target=GUARD, fate=Fate.UNCONSCIOUS), AdjustHealth(target=GUARD, amount=2))
    game.wait(seconds=59)
    assert game.refusal(ApplyDue()) is Code.NOTHING_DUE
    game.wait(seconds=1)
    game.do(ApplyDue())
    assert game[GUARD].health == 1


def test_what_a_hidden_one_is_owed_stays_secret_once_it_is_cleared(game):
    before = game.state
    game.do(afflict(ANA, FrozenCondition("Nanites", visible=False, damage=1, every=5)))
    game.wait(minutes=5)
    game.do(ClearCondition(target=ANA, name="Nanites"))
    for view in (for_crew, for_public, lambda state: Sight.for_figure(state, ANA)):
        assert view(game.state) == view(before)
    game.do(ApplyDue())
    assert player.describe(game.timeline.entries[-1], ANA) == "Health 4 → 3."


def test_a_health_from_paper_includes_what_is_owed(game):
    game.do(afflict(ANA, VENOM))
    game.wait(minutes=11)
    game.do(ClearCondition(target=ANA, name="Venom"))
    assert game[ANA].owed
    game.do(FromPaper(target=ANA, health=2))
    assert game.refusal(ApplyDue()) is Code.NOTHING_DUE
