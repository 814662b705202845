import pytest

from resolution.engine.outcomes import EventKind, Round
from resolution.engine.state import Deed, DeedKind, Fighter
from resolution.play.attacks.rules import AdjustHealth
from resolution.play.cast.rules import AddNpcs, Leave
from resolution.play.death.rules import ConfirmKill, NarrativeDeath
from resolution.play.fights.rules import Aim, EndFight, JoinFight, LeaveFight, StartFight, health_after
from resolution.play.healing.rules import Admit
from tests.resolution.support.games import (
    ANA,
    BO,
    CY,
    DEE,
    GUARD,
    KNIFE,
    PISTOL,
    RAIDER,
    STATION,
    attack,
    declare,
    first_aid,
    happened,
    hurt,
    pilot,
    station,
    treat,
)


def test_two_fighters_can_drop_each_other():
    game = station()
    game.do(hurt(ANA, 3), hurt(BO, 3))
    fight = game.fight(ANA, BO)
    game.do(attack(BO, ANA), pilot(5), attack(ANA, BO))
    assert (game[ANA].health, game[BO].health) == (1, 1)
    outcome = game.end_round(fight)
    assert (game[ANA].status, game[BO].status) == ("unconscious", "unconscious")
    assert ([deed.by for deed in outcome.deeds], outcome.round) == ([ANA, BO], Round(fight, "", 1))
    after = game.state.fights[fight]
    assert (after.round, after.deeds, after.last_round) == (2, (), game.last)


def test_damage_stops_at_0_before_healing_and_fate_is_judged_after_both():
    game = station()
    fight = game.fight(CY, DEE, RAIDER)
    game.do(hurt(RAIDER, 1), first_aid(DEE, RAIDER), attack(CY, RAIDER, weapon=PISTOL.id))
    assert game.end_round(fight).events == ()
    assert (game[RAIDER].health, game[RAIDER].conscious) == (1, True)


def test_a_recorded_action_lands_though_its_actor_has_fallen_and_the_dead_take_nothing():
    game = station()
    fight = game.fight(ANA, BO, CY, DEE)
    game.do(hurt(CY, 1), attack(ANA, BO), first_aid(DEE, CY), hurt(ANA), NarrativeDeath(target=CY))
    game.do(LeaveFight(target=BO), EndFight(fight=fight))
    assert (game[BO].health, game[CY].health, game.state.fights) == (3, 0, {})


def test_medlab_and_health_by_hand_land_at_once():
    game = station(medlab_minutes=0)
    game.fight(BO, DEE)
    game.do(hurt(BO), Admit(by=DEE, target=BO), treat(BO), AdjustHealth(target=BO, amount=1))
    assert game[BO].health == 3


def test_an_action_draws_in_whoever_was_outside():
    game = station()
    fight = game.fight(ANA)
    assert happened(game.do(attack(ANA, BO))) == [(EventKind.DRAWN_IN, BO)]
    assert happened(game.do(attack(DEE, ANA))) == [(EventKind.DRAWN_IN, DEE)]
    assert list(game.state.fights[fight].fighters) == [ANA, BO, DEE]
    assert game[ANA].health == game[BO].health == 4


def test_a_kill_awaits_its_own_round_and_no_other():
    game = station()
    game.do(hurt(GUARD), declare(CY, GUARD), hurt(BO))
    fight, elsewhere = game.fight(ANA, BO), game.fight(DEE)
    game.do(declare(ANA, BO))
    assert game.end_round(elsewhere).events == ()
    assert game.state.round_open(game.state.declarations[BO])
    assert happened(game.end_round(fight)) == [(EventKind.AWAITS_GM, BO)]
    game.do(ConfirmKill(target=BO), ConfirmKill(target=GUARD))
    assert game[BO].status == game[GUARD].status == "dead"


def test_dropping_the_killer_in_that_round_stops_the_kill():
    game = station()
    fight = game.fight(ANA, BO, CY)
    game.do(hurt(BO), declare(ANA, BO), attack(CY, ANA, weapon=PISTOL.id))
    assert happened(game.end_round(fight))[1:] == [(EventKind.FELL, ANA), (EventKind.LAPSED, BO)]


def test_sides_and_aims_are_remembered():
    game = station()
    fight = game.number(StartFight(fighters=(ANA, BO, DEE), sides={ANA: "Crew", BO: "Crew"}))
    game.do(attack(ANA, BO, weapon=KNIFE.id), Aim(by=BO, target=ANA), Leave(target=DEE))
    game.do(JoinFight(fight=fight, fighters=(BO, CY), side="Mutineers"))
    added = game.number(AddNpcs(sheet=STATION[5], fight=fight, side="Law"))
    assert game.state.fights[fight].fighters == {
        ANA: Fighter("Crew", BO, KNIFE.id),
        BO: Fighter("Mutineers", ANA),
        CY: Fighter("Mutineers"),
        f"{added}.0": Fighter("Law"),
    }


def test_an_action_names_its_round_and_a_fighter_can_leave():
    game = station()
    fight = game.fight(ANA, BO)
    assert game.do(attack(ANA, BO)).round == Round(fight, "", 1)
    game.do(LeaveFight(target=BO))
    assert list(game.state.fights[fight].fighters) == [ANA]


@pytest.mark.parametrize("fighter", [ANA, BO])
def test_a_round_recalls_a_declaration_by_or_on_any_of_its_fighters(fighter):
    game = station()
    game.do(hurt(BO), declare(ANA, BO))
    assert happened(game.end_round(game.fight(fighter))) == [(EventKind.AWAITS_GM, BO)]


def test_what_is_waiting_to_land_never_shows_the_dead_healed_or_anyone_over_full():
    game, aid = station(), [Deed(DeedKind.FIRST_AID, DEE, BO, healing=1)]
    assert health_after(game[BO], aid, game.state.catalogue) == 4
    game.do(NarrativeDeath(target=BO))
    assert health_after(game[BO], aid, game.state.catalogue) == 0
