"""An edit that is taken back leaves a character as hurt as they were."""

from dataclasses import replace
from itertools import product

from resolution.play.attacks.rules import AdjustHealth
from resolution.play.skills.rules import UseMerit
from resolution.play.traveller.rules import Wound
from tests.resolution.support.games import ANA, BO, CONTACT, SCOUT, hurt, ship, station


def test_a_maximum_that_is_changed_and_changed_back_heals_and_hurts_nobody():
    for damage, first, second in product(range(5), range(1, 7), range(1, 7)):
        game = station()
        game.do(hurt(BO, damage))
        for maximum in (first, second, 4):
            game.edit(BO, base_health=maximum)
            assert game[BO].health <= maximum
            assert game[BO].conscious == (damage < 4)
        assert game[BO].health == 4 - damage, (damage, first, second)


def test_correcting_a_merits_subject_gives_back_no_use():
    game = station()
    misspelt, other = replace(CONTACT, subject="Dcoks", holding=1), replace(CONTACT, subject="Bar", holding=2)
    game.edit(ANA, merits=(misspelt, other))
    game.do(UseMerit(by=ANA, merit=misspelt.key))
    game.edit(ANA, merits=(other, corrected := replace(misspelt, subject="Docks")))
    assert (game[ANA].uses_left(corrected), game[ANA].uses_left(other)) == (0, 1)


def test_healing_in_between_counts_once():
    game = station()
    game.do(hurt(BO, 3))
    game.edit(BO, base_health=2)
    game.do(AdjustHealth(target=BO, amount=1))
    game.edit(BO, faction="Crew")
    assert game[BO].health == 2
    game.edit(BO, base_health=4)
    assert game[BO].health == 2


def test_a_wound_elsewhere_does_not_heal_an_attribute_that_was_lowered_by_mistake():
    game = ship()
    game.do(Wound(target=SCOUT, points=(0, 0, 6)))
    game.edit(SCOUT, upp="782777")
    game.do(Wound(target=SCOUT, points=(1, 0, 0)))
    game.edit(SCOUT, upp="787777")
    assert game[SCOUT].sheet.wounds == (1, 0, 6)
