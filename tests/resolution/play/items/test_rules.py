from dataclasses import replace

import pytest

from characters.sheets.frozen.catalogue import FrozenItem
from characters.sheets.frozen.sheet import MAX_COUNT, Count
from resolution.engine.commands import Die
from resolution.engine.refusals import Code
from resolution.play.death.rules import ConfirmKill, NarrativeDeath
from resolution.play.fights import aiming
from resolution.play.items.rules import ChangePool
from resolution.play.sessions.rules import Refresh
from tests.resolution.support import games as t
from tests.resolution.support.games import (
    ANA,
    BO,
    CREDITS,
    CY,
    DART,
    DEE,
    FEVER,
    GUARD,
    RAIDER,
    SERUM,
    STIM,
    afflict,
    attack,
    hurt,
    move,
    use,
)

RIFLE = replace(t.PISTOL, ammo=CREDITS.id)


@pytest.fixture
def game():
    return t.station()


def has(game, who, item=CREDITS):
    return game[who].sheet.count(item.id)


def stock(game, item):
    game.do(
        Refresh(catalogue=replace(game.state.catalogue, items={**game.state.catalogue.items, item.id: item}))
    )
    game.do(move(1, target=DEE, item=item))
    return item


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (move(101, DEE, ANA), Code.NOT_ENOUGH),
        (move(1, DEE, DEE), Code.NO_CHANGE),
        (move(1), Code.NO_CHANGE),
        (move(0, DEE, ANA), Code.NO_CHANGE),
        (move(-5, ANA, DEE), Code.NO_CHANGE),
        (move(1, DEE, RAIDER), Code.TARGET_DEAD),
        (move(MAX_COUNT, target=DEE), Code.TOO_MANY),
        (use(STIM, ANA, BO), Code.NOT_ENOUGH),
        (use(STIM, DEE), Code.NOT_HURT),
        (use(CREDITS, DEE), Code.NOT_USABLE),
        (use(DART, DEE, RAIDER), Code.TARGET_DEAD),
        (ChangePool(target=DEE, pool=1, amount=-4), Code.NOT_ENOUGH),
        (ChangePool(target=DEE, pool=1, amount=1), Code.NO_CHANGE),
        (ChangePool(target=ANA, pool=1, amount=-1), Code.NOT_ENOUGH),
        (ChangePool(target=RAIDER, pool=1, amount=1), Code.TARGET_DEAD),
    ],
)
def test_refusals(game, command, code):
    game.do(hurt(RAIDER))
    assert game.refusal(command) is code


def test_the_dead_can_be_looted_and_a_move_is_no_action(game):
    game.fight(ANA, BO)
    game.do(NarrativeDeath(target=DEE), attack(ANA, BO), move(100, DEE, ANA))
    assert (has(game, ANA), game[DEE].sheet.count(1), game.state.fight_of(DEE)) == (100, 0, None)


def test_only_a_use_that_could_only_heal_is_refused_for_a_resisting_condition(game):
    game.do(hurt(ANA, 3), afflict(ANA, FEVER), afflict(ANA, replace(FEVER, name="Rot", saved=None)))
    assert game.refusal(use(STIM, DEE, ANA)) is Code.NEEDS_STORY
    game.do(use(SERUM, DEE, ANA))
    assert (game[ANA].health, [each.name for each in game[ANA].sheet.conditions]) == (1, ["Rot"])
    game.do(use(STIM, DEE, ANA, overrule=(Code.NEEDS_STORY,)))
    assert (game[ANA].health, game[ANA].first_aid_used) == (3, False)


def test_an_item_that_causes_what_resists_does_not_heal(game):
    tainted = stock(game, FrozenItem(9, "Tainted", usable=True, heals=2, causes=FEVER, kept=True))
    game.do(hurt(DEE, 2), use(tainted, DEE))
    assert (game[DEE].health, has(game, DEE, tainted)) == (2, 1)


def test_in_a_round_it_is_spent_at_once_and_its_healing_follows_the_damage(game):
    fight = game.fight(CY, DEE)
    game.do(hurt(DEE, 1), use(STIM, DEE), attack(CY, DEE, weapon=t.PISTOL.id))
    assert (game[DEE].health, has(game, DEE, STIM)) == (3, 1)
    assert game.refusal(use(STIM, DEE)) is Code.ALREADY_ACTED
    game.end_round(fight)
    assert game[DEE].health == 2


def test_ammunition():
    game = t.station(killing_blow_roll=True)
    game.edit(CY, weapons=(RIFLE,), items=(Count(1, 1),))
    game.do(attack(CY, BO, 1, weapon=RIFLE.id, overrule=(Code.NO_AMMO,)))
    assert game.refusal(attack(CY, BO, weapon=RIFLE.id)) is Code.NO_AMMO
    assert game.do(attack(CY, BO, weapon=RIFLE.id, overrule=(Code.NO_AMMO,))).overruled == (Code.NO_AMMO,)
    game.do(move(1, target=CY), t.declare(CY, BO), ConfirmKill(target=BO, die=Die(9), weapon=RIFLE.id))
    assert (game[BO].sheet.dead, has(game, CY)) == (True, 1)


def test_an_npc_who_runs_dry_takes_their_next_best_weapon(game):
    game.edit(GUARD, weapons=(RIFLE, t.KNIFE), items=(Count(1, 1),))
    fight = game.fight(GUARD, BO)
    game.do(attack(GUARD, BO, 2, weapon=RIFLE.id))
    assert aiming.weapon(game.state, game.state.fights[fight], game[GUARD]) == t.KNIFE


@pytest.mark.parametrize(
    ("records", "in_play"),
    [([1100], 600), ([0], 0), ([0, 1000], 500), ([0, 600], 100), ([100, 50, 1100], 600)],
)
def test_an_edit_merges_by_difference_and_a_slip_put_right_makes_nothing(game, records, in_play):
    game.edit(ANA, items=(Count(1, 1000),))
    game.do(move(500, ANA, BO))
    for count in records:
        game.edit(ANA, items=(Count(1, count),) if count else ())
    assert (has(game, ANA), has(game, BO)) == (in_play, 500)


def test_a_new_maximum_leaves_what_was_spent_spent(game):
    game.do(ChangePool(target=DEE, pool=1, amount=-2))
    game.edit(DEE, pools=(Count(1, 5),))
    assert game[DEE].pool_left(1) == 3
    game.edit(DEE, pools=(Count(1, 1),))
    game.do(ChangePool(target=DEE, pool=1, amount=1))
    assert game[DEE].pool_left(1) == 1
