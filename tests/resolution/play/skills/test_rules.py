from dataclasses import replace

from characters.sheets.frozen.catalogue import EffectKind, FrozenEffect, FrozenMerit
from resolution.engine.commands import Die
from resolution.engine.refusals import Code
from resolution.engine.rolls.checks import Verdict
from resolution.engine.rulings import BabylonRulings
from resolution.play.skills.rules import Answer, AskForRoll, CloseRequest, UseMerit
from tests.resolution.support.games import (
    ACE,
    ANA,
    BO,
    CONTACT,
    CY,
    MARKSMAN,
    MELEE,
    PILOTING,
    PISTOL,
    TOUGH,
    attack,
    pilot,
    station,
)


def test_a_merit_bought_twice_gives_its_bonus_once():
    game = station()
    game.edit(CY, merits=(TOUGH, TOUGH, MARKSMAN, MARKSMAN))
    shot = game.do(attack(CY, BO, 2, weapon=PISTOL.id))
    assert (game[CY].max_health, game[CY].sheet.defence_under(BabylonRulings()).value) == (5, 8)
    assert (shot.roll.check.total(2), shot.damage.value) == (5, 4)


def test_a_use_is_spent_only_when_it_turns_a_failure_in_its_own_skill():
    game = station()
    assert game.do(pilot(9, merit=ACE.key)).roll.turned_by == ""
    assert game.do(pilot(2)).verdict is Verdict.FAILURE
    assert game.do(pilot(2, merit=ACE.key).with_changes(skill=MELEE.id)).verdict is Verdict.FAILURE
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


def test_answers_are_judged_on_the_terms_asked():
    game = station()
    asked = game.number(AskForRoll(who=(ANA, BO), skill=PILOTING.id, against=9, modifier=2))
    roll = game.do(Answer(request=asked, by=ANA, die=Die(6))).roll
    assert (roll.check.total(6), roll.check.target) == (9, 9)
    assert game.state.requests[asked].answers == {ANA: roll, BO: None}
    assert list(game.do(CloseRequest(request=asked)).names) == [BO]
    assert game.state.requests == {}
