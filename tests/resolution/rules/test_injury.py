"""Attacks, Health, death and merits."""

from dataclasses import replace

import pytest

from characters.sheets.frozen.catalogue import Catalogue, EffectKind, FrozenEffect, FrozenMerit
from characters.sheets.frozen.sheet import Fate
from resolution.engine.commands import Die
from resolution.engine.outcomes import Event, Happened
from resolution.engine.refusals import Code
from resolution.engine.rolls.checks import Verdict
from resolution.engine.rulings import BabylonRulings
from resolution.pages.paper.rules import FromPaper
from resolution.play.attacks.rules import AdjustHealth, Hazard
from resolution.play.death.rules import ConfirmKill, InterruptKill, NarrativeDeath, SetFate
from resolution.play.sessions.rules import Refresh
from resolution.play.skills.rules import UseMerit
from tests.resolution.rules.table import (
    ACE,
    ANA,
    BO,
    CONTACT,
    CY,
    DEE,
    GUARD,
    KNIFE,
    MARKSMAN,
    MELEE,
    PISTOL,
    PLATE,
    RAIDER,
    START,
    TOUGH,
    attack,
    declare,
    first_aid,
    happened,
    hurt,
    pilot,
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


def test_a_merit_bought_twice_gives_its_bonus_once():
    game = station()
    game.edit(CY, merits=(TOUGH, TOUGH, MARKSMAN, MARKSMAN))
    shot = game.do(attack(CY, BO, 2, weapon=PISTOL.id))
    assert (game[CY].max_health, game[CY].sheet.defence_under(BabylonRulings()).value) == (5, 8)
    assert (shot.roll.check.total(2), shot.damage.value) == (5, 4)


def test_a_pc_falls_at_0_and_wakes_at_1():
    game = station()
    game.edit(BO, at_zero=Fate.DEAD)
    assert game.do(hurt(BO)).events == (
        Event(Happened.HEALTH, BO, before=4, after=0),
        Event(Happened.FELL, BO),
    )
    game.wait(minutes=3)
    assert game.do(hurt(BO)).events == ()
    assert (game[BO].status, game[BO].down_since) == ("unconscious", START)
    assert happened(game.do(AdjustHealth(target=BO, amount=1)))[-1] == (Happened.WOKE, BO)
    game.do(AdjustHealth(target=BO, amount=9), AdjustHealth(target=BO, amount=-1))
    assert game[BO].health == 3


def test_a_hazard_hurts_each_victim_once_and_an_npc_meets_its_fate():
    game = station()
    game.do(Hazard(victims=(BO, BO, RAIDER, GUARD), amount=2))
    assert (game[BO].health, game[RAIDER].status, game[GUARD].status) == (2, "dead", "unconscious")
    assert happened(game.do(SetFate(target=RAIDER, fate=Fate.UNCONSCIOUS))) == [(Happened.REVIVED, RAIDER)]
    assert happened(game.do(SetFate(target=GUARD, fate=Fate.DEAD))) == [(Happened.DIED, GUARD)]
    assert game[RAIDER].status == "unconscious"


def test_an_npcs_fate_can_be_switched_before_it_falls():
    game = station()
    game.do(SetFate(target=GUARD, fate=Fate.DEAD), hurt(GUARD, 1))
    assert game[GUARD].conscious
    game.do(hurt(GUARD, 1))
    assert game[GUARD].status == "dead"


@pytest.mark.parametrize(
    ("then", "status", "lapses"),
    [
        (InterruptKill(target=BO), "unconscious", False),
        (ConfirmKill(target=BO), "dead", False),
        (NarrativeDeath(target=BO), "dead", False),
        (first_aid(DEE, BO), "conscious", True),
        (hurt(ANA), "unconscious", True),
        (NarrativeDeath(target=ANA), "unconscious", True),
    ],
)
def test_how_a_declaration_ends(then, status, lapses):
    game = station()
    game.do(hurt(BO), declare(ANA, BO), hurt(ANA, 1))
    assert game.state.declarations[BO].killer == ANA
    outcome = game.do(then)
    assert (game[BO].status, game.state.declarations) == (status, {})
    assert (Event(Happened.LAPSED, BO, by=ANA) in outcome.events) == lapses


@pytest.mark.parametrize(("face", "status"), [(3, "unconscious"), (4, "dead")])
def test_a_killing_blow_can_take_a_roll(face, status):
    game = station(killing_blow_roll=True)
    game.do(hurt(BO), declare(ANA, BO))
    assert game.refusal(ConfirmKill(target=BO)) is Code.BAD_ROLL
    game.do(ConfirmKill(target=BO, die=Die(face)))
    assert (game[BO].status, game.state.declarations) == (status, {})


def test_a_narrative_death_takes_any_health_to_0():
    game = station()
    assert happened(game.do(NarrativeDeath(target=BO))) == [(Happened.DIED, BO)]
    assert game[BO].health == 0


def test_the_paper_has_the_last_word():
    game = station()
    game.do(FromPaper(target=RAIDER, health=0), FromPaper(target=CY, dead=True))
    game.do(FromPaper(target=BO, health=1, first_aid_used=True), FromPaper(target=BO))
    assert (game[RAIDER].status, game[CY].status) == ("unconscious", "dead")
    assert (game[BO].health, game[BO].first_aid_used, game[BO].conscious) == (1, True, True)


def test_a_use_is_spent_only_when_it_turns_a_failure_in_its_own_skill():
    game = station()
    assert game.do(pilot(9, merit=ACE.key)).roll.turned_by == ""
    assert game.do(pilot(2)).verdict is Verdict.FAILURE
    assert game.do(pilot(2, merit=ACE.key).but(skill=MELEE.id)).verdict is Verdict.FAILURE
    assert game[ANA].uses_left(ACE) == 2
    turned = game.do(pilot(1, merit=ACE.key, modifier=20)).roll
    assert (turned.verdict, turned.turned_by, game[ANA].uses_left(ACE)) == (Verdict.SUCCESS, "Ace Pilot", 1)


def test_each_contact_has_its_own_uses_and_some_merits_have_no_limit():
    game, other, endless = station(), replace(CONTACT, subject="Court"), replace(ACE, uses=None)
    game.edit(ANA, merits=(CONTACT, other, endless))
    game.do(*[UseMerit(by=ANA, merit=CONTACT.key, overrule=(Code.NO_USES_LEFT,))] * 2)
    game.do(*[pilot(1, merit=ACE.key)] * 5)
    assert [game[ANA].uses_left(merit) for merit in (CONTACT, other, endless)] == [0, 1, None]


def test_each_effect_of_a_merit_does_its_own_job_and_no_other():
    game, kinds = station(), EffectKind
    effects = [(kinds.DEFENCE, 1), (kinds.HEALTH, 2), (kinds.SKILL, 3, MELEE.id), (kinds.DAMAGE, 4, MELEE.id)]
    gifted = FrozenMerit(9, "Gifted", tuple(FrozenEffect(*each) for each in effects), subject="Boxing")
    game.edit(BO, merits=(gifted,))
    missed = game.do(attack(BO, ANA, 1, merit=gifted.key))
    assert (game[BO].sheet.defence_under(BabylonRulings()).value, game[BO].max_health) == (7, 6)
    assert (missed.roll.check.total(1), missed.damage.value, missed.verdict) == (5, 5, Verdict.FAILURE)
    assert (gifted.key, replace(CONTACT, subject="").key) == ("9", "2")
    assert (gifted.title, ACE.title) == ("Gifted: Boxing", "Ace Pilot")


def test_where_no_skill_has_the_role_every_attack_is_unskilled():
    game = station()
    game.do(Refresh(catalogue=Catalogue()))
    assert [game.do(attack(ANA, BO, face)).amount for face in (9, 10)] == [0, 1]


def test_the_paper_fells_only_at_0_and_keeps_the_time_of_an_earlier_fall():
    game = station()
    game.do(hurt(BO))
    game.wait(minutes=5)
    game.do(FromPaper(target=BO, health=0))
    assert game[BO].down_since == START
