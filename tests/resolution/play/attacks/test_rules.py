"""Attacks, Health, death and merits."""

import pytest

from characters.sheets.frozen.catalogue import Catalogue
from characters.sheets.frozen.sheet import Fate
from resolution.engine.outcomes import Event, EventKind
from resolution.play.attacks.rules import AdjustHealth, Hazard
from resolution.play.death.rules import SetFate
from resolution.play.sessions.rules import Refresh
from tests.resolution.support.games import (
    ANA,
    BO,
    CY,
    GUARD,
    KNIFE,
    PISTOL,
    PLATE,
    RAIDER,
    START,
    attack,
    happened,
    hurt,
    station,
)


@pytest.mark.parametrize(
    ("blow", "damage"),
    [
        (attack(ANA, BO, 3), 0),
        (attack(ANA, BO, 4), 1),
        (attack(ANA, BO, 3, modifier=1), 1),
        (attack(ANA, BO, 9, weapon=KNIFE.id), 2),
        (attack(ANA, BO, 10, weapon=KNIFE.id), 3),
        (attack(ANA, CY, 5, weapon=KNIFE.id), 0),
        (attack(ANA, CY, 6, weapon=KNIFE.id), 2),
        (attack(CY, BO, 3, weapon=PISTOL.id), 4),
        (attack(CY, BO, 9), 0),
        (attack(CY, BO, 10), 1),
    ],
)
def test_a_hit_deals_its_weapons_damage_with_merits_and_a_critical(blow, damage):
    game = station()
    assert game.do(blow).amount == damage
    assert game[blow.target].health == game[blow.target].max_health - damage


@pytest.mark.parametrize(
    ("ruling", "worn", "target"),
    [("ten", None, 10), ("ten", 2, 11), ("defence", None, 6), ("defence", 2, 11)],
)
def test_an_unskilled_attackers_target(ruling, worn, target):
    game = station(unskilled_attack=ruling)
    game.edit(BO, armour=(PLATE,), worn=worn)
    assert game.do(attack(CY, BO)).roll.check.target == target


def test_a_pc_falls_at_0_and_wakes_at_1():
    game = station()
    game.edit(BO, at_zero=Fate.DEAD)
    assert game.do(hurt(BO)).events == (
        Event(EventKind.HEALTH, BO, before=4, after=0),
        Event(EventKind.FELL, BO),
    )
    game.wait(minutes=3)
    assert game.do(hurt(BO)).events == ()
    assert (game[BO].status, game[BO].down_since) == ("unconscious", START)
    assert happened(game.do(AdjustHealth(target=BO, amount=1)))[-1] == (EventKind.WOKE, BO)
    game.do(AdjustHealth(target=BO, amount=9), AdjustHealth(target=BO, amount=-1))
    assert game[BO].health == 3


def test_a_hazard_hurts_each_victim_once_and_an_npc_meets_its_fate():
    game = station()
    game.do(Hazard(victims=(BO, BO, RAIDER, GUARD), amount=2))
    assert (game[BO].health, game[RAIDER].status, game[GUARD].status) == (2, "dead", "unconscious")
    assert happened(game.do(SetFate(target=RAIDER, fate=Fate.UNCONSCIOUS))) == [(EventKind.REVIVED, RAIDER)]
    assert happened(game.do(SetFate(target=GUARD, fate=Fate.DEAD))) == [(EventKind.DIED, GUARD)]
    assert game[RAIDER].status == "unconscious"


def test_where_no_skill_has_the_role_every_attack_is_unskilled():
    game = station()
    game.do(Refresh(catalogue=Catalogue()))
    assert [game.do(attack(ANA, BO, face)).amount for face in (9, 10)] == [0, 1]
