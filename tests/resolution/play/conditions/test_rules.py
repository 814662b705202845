from dataclasses import replace
from datetime import timedelta

import pytest

from characters.sheets.frozen.catalogue import FrozenCondition, FrozenSavedCondition
from resolution.engine.commands import Die
from resolution.engine.refusals import Code
from resolution.narration import gm, player
from resolution.play.cast.rules import Join, Leave
from resolution.play.conditions import rules as conditions_rules
from resolution.play.conditions.rules import ApplyDue, ClearCondition, next_changes
from resolution.play.sessions.rules import EndSession, Refresh, ReopenSession
from resolution.play.traveller.rules import AskForTask, Attempt
from resolution.sight import Sight
from tests.resolution.support import games as t
from tests.resolution.support.games import ANA, BO, DEE, FEVER, MECHANIC, RAIDER, VENOM, afflict

SECRET = FrozenCondition("Nanites", visible=False, modifier=-3, damage=1, every=5)


@pytest.fixture
def game():
    return t.station()


def due(game):
    return {(each.figure.id, each.damage) for each in conditions_rules.effects_due(game.state, game.now)}


def test_modifiers_add_up_and_each_is_named(game):
    game.do(
        afflict(ANA, FEVER),
        afflict(ANA, FrozenCondition("FEVER", modifier=-2)),
        afflict(ANA, FrozenCondition("Calm", modifier=1)),
    )
    game.do(t.pilot(6))
    assert (
        gm.describe(game.timeline.entries[-1]).arithmetic
        == "6 + Piloting 1 − FEVER 2 + Calm 1 = 6 against 6: success"
    )


def test_a_part_of_a_period_is_kept_for_the_next_time(game):
    game.do(afflict(ANA, VENOM))
    game.wait(minutes=9)
    game.do(ApplyDue())
    [next_change] = next_changes(game.state, game.now)
    assert (game[ANA].health, next_change) == (3, t.START + timedelta(minutes=10))
    assert game.refusal(ApplyDue()) is Code.NOTHING_DUE


def test_it_lands_in_a_round_and_kills_only_an_npc(game):
    game.fight(ANA, RAIDER)
    game.do(*(afflict(who, replace(VENOM, damage=9)) for who in (ANA, RAIDER)))
    game.wait(minutes=5)
    game.do(ApplyDue())
    assert [game[who].status for who in (ANA, RAIDER)] == ["unconscious", "dead"]
    game.wait(minutes=5)
    assert due(game) == {(ANA, 9)}


@pytest.mark.parametrize("command", [afflict(ANA, VENOM), ClearCondition(target=ANA, name="Venom")])
def test_replacing_or_clearing_it_leaves_what_was_due_owed(game, command):
    game.do(afflict(ANA, VENOM))
    game.wait(minutes=11)
    game.do(command)
    assert due(game) == {(ANA, 2)}


@pytest.mark.parametrize("lasting", [False, True])
def test_nothing_falls_due_while_they_are_out(game, lasting):
    game.do(afflict(ANA, replace(VENOM, lasting=lasting)))
    game.wait(minutes=4)
    game.do(Leave(target=ANA))
    game.wait(hours=2)
    assert due(game) == set()
    game.do(Join(sheets=(game[ANA].record,)))
    game.wait(seconds=59)
    assert due(game) == set()
    game.wait(seconds=1)
    assert due(game) == {(ANA, 1)}


def test_nothing_falls_due_between_an_end_and_a_reopening(game):
    game.do(afflict(ANA, replace(VENOM, minutes=0)))
    game.wait(minutes=6)
    game.do(EndSession())
    game.wait(days=1)
    game.do(ReopenSession())
    assert due(game) == {(ANA, 1)}


def test_a_hidden_one_acts_and_its_bearer_is_told_only_the_results(game):
    before = Sight.for_figure(game.state, ANA)
    game.do(afflict(ANA, SECRET))
    assert Sight.for_figure(game.state, ANA) == before
    game.do(t.pilot(7))
    assert player.describe(game.timeline.entries[-1], ANA) == "Piloting: failure, on a roll of 7."
    game.wait(minutes=5)
    game.do(ApplyDue())
    assert player.describe(game.timeline.entries[-1], ANA) == "Health 4 → 3."


def test_an_item_reads_the_same_whether_or_not_it_cures_a_hidden_condition(game):
    game.do(afflict(ANA, replace(FEVER, visible=False)), *(t.move(1, DEE, who, t.SERUM) for who in (ANA, BO)))
    game.do(t.use(t.SERUM, ANA), t.use(t.SERUM, BO))
    told = {player.describe(entry, entry.actor) for entry in game.timeline.entries[-2:]}
    assert (told, game[ANA].sheet.conditions) == ({"You use Serum. Serum 1 → 0."}, ())


def test_in_traveller_it_is_a_dm_that_deals_no_damage():
    game = t.ship()
    game.do(afflict(MECHANIC, SECRET), afflict(MECHANIC, FEVER))
    task = game.do(AskForTask(who=(MECHANIC,), skill=t.ENGINEER.id)).task
    sight = Sight.for_figure(game.state, MECHANIC)
    assert (task.target, sight.tasks[0].target) == (6, 9)
    assert "Nanites" not in repr(sight)
    game.do(Attempt(task=task.id, die=Die(8)))
    assert (
        player.describe(game.timeline.entries[-1], MECHANIC)
        == "Engineer, under way. You rolled 8, for 0 successes."
    )
    game.wait(hours=1)
    assert game.refusal(ApplyDue()) is Code.NOTHING_DUE


def by_name_alone(catalogue, name):
    """As older entries hold it, with Fever under that name."""
    fever = replace(FEVER, name=name, saved=None)
    items = t.by_id(replace(t.DART, causes=fever), replace(t.SERUM, cures=name, cures_saved=None))
    return replace(catalogue, conditions=t.by_id(FrozenSavedCondition(1, fever)), items=items)


def test_older_entries_keep_the_name_that_a_condition_had_when_it_was_given(game):
    game.do(Refresh(catalogue=by_name_alone(t.STATION_STOCK, "Fever")), t.use(t.DART, DEE, ANA))
    assert game.do(Refresh(catalogue=by_name_alone(t.STATION_STOCK, "Ague"))).names == {}
    assert game.do(t.pilot(6)).roll.check.conditions == (("Fever", -2),)
    game.do(ClearCondition(target=ANA, name="Fever"))
    assert game[ANA].sheet.conditions == ()


def test_a_renaming_after_older_entries_neither_undoes_a_cure_nor_breaks_one(game):
    old, ague = by_name_alone(t.STATION_STOCK, "Fever"), replace(FEVER, name="Ague")
    game.do(Refresh(catalogue=old))
    for who in (ANA, BO):
        game.edit(who, conditions=(old.conditions[1].condition,))
    game.do(t.use(t.SERUM, DEE, ANA))
    sheets = tuple(replace(game[who].record, conditions=(ague,)) for who in (ANA, BO))
    renamed = replace(t.STATION_STOCK, conditions=t.by_id(FrozenSavedCondition(1, ague)))
    game.do(Refresh(sheets=sheets, catalogue=renamed))
    assert (game[ANA].sheet.conditions, game[BO].sheet.conditions) == ((), (ague,))
    game.do(t.use(t.SERUM, DEE, BO))
    assert game[BO].sheet.conditions == ()
