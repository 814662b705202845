import random
from collections import Counter

import pytest

from characters.sheets.frozen.sheet import Sheet
from resolution.engine.rulings import BabylonRulings
from resolution.play.cast.rules import Hide
from resolution.play.fights import aiming
from resolution.play.fights.rules import Aim, JoinFight, StartFight
from tests.resolution.support.games import (
    ANA,
    BO,
    CY,
    GUARD,
    RAIDER,
    STATION_STOCK,
    Game,
    attack,
    hurt,
    station,
)


def brawl(pcs, npcs):
    sheets = tuple(Sheet(n, f"Fighter {n}", npc=n > pcs) for n in range(1, pcs + npcs + 1))
    game = Game(BabylonRulings(), STATION_STOCK, sheets)
    sides = {who: "NPCs" if figure.sheet.npc else "PCs" for who, figure in game.state.figures.items()}
    game.do(StartFight(fighters=tuple(sides), sides=sides))
    return game


def aims(game):
    (fight,) = game.state.fights.values()
    return {who: target.id for who, target in aiming.targets(game.state, fight).items()}


@pytest.mark.parametrize("npcs", range(1, 8))
@pytest.mark.parametrize("pcs", range(1, 5))
def test_targets_are_spread_evenly_and_stay_put_as_the_npcs_attack_them(pcs, npcs):
    game = brawl(pcs, npcs)
    given = aims(game)
    attackers = [Counter(given.values())[str(n)] for n in range(1, pcs + 1)]
    assert (sum(attackers), max(attackers) - min(attackers) <= 1) == (npcs, True)
    for npc in random.Random(npcs).sample(sorted(given), npcs):
        game.do(attack(npc, given[npc], 1))
        assert aims(game) == given


def test_the_gms_choice_stands_and_the_others_make_room():
    game = brawl(2, 2)
    assert aims(game) == {"3": "1", "4": "2"}
    game.do(Aim(by="3", target="2"))
    assert aims(game) == {"3": "2", "4": "1"}


def test_an_npc_turns_from_the_fallen_to_someone_standing():
    game = brawl(2, 1)
    fight = game.last
    game.do(attack("3", "1", 1), hurt("1"))
    game.end_round(fight)
    assert aims(game) == {"3": "2"}


def test_nobody_is_sent_at_an_ally_a_bystander_or_a_hidden_npc():
    game = station()
    game.do(Hide(target=GUARD, hidden=True))
    sides = {ANA: "Raiders", RAIDER: "Raiders", GUARD: "Station"}
    fight = game.number(StartFight(fighters=(ANA, BO, RAIDER, GUARD), sides=sides))
    assert RAIDER not in aims(game)
    game.do(JoinFight(fight=fight, fighters=(CY,), side="Station"))
    assert aims(game)[RAIDER] == CY
