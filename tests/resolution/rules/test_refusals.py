"""Each way to be refused: what leads up to it, and the command. The last of each list is the one refused."""

import pytest

from characters.sheets.frozen.catalogue import FrozenCondition
from characters.sheets.frozen.sheet import Fate
from resolution.narration.refusals import REASONS, RULES, reason
from resolution.rules import commands as c
from resolution.rules import entered
from resolution.rules.refusals import OVERRULABLE, Code, Refused
from tests.resolution.rules.table import (
    ANA,
    BO,
    CONTACT,
    CY,
    DEE,
    GUARD,
    KNIFE,
    MECHANIC,
    PIRATE,
    PISTOL,
    RAIDER,
    SCOUT,
    STATION,
    VACC_SUIT,
    attack,
    declare,
    first_aid,
    hurt,
    pilot,
    ship,
    station,
    task,
    treat,
)

DOWN, SCRATCHED, DEAD = hurt(BO), hurt(BO, 1), c.NarrativeDeath(target=BO)
ADMIT, GONE = c.Admit(by=DEE, target=BO), c.Leave(target=BO)
PLAGUE = c.AddCondition(target=BO, condition=FrozenCondition("Plague", resists_treatment=True))
FIGHT, SECOND_FIGHT = c.StartFight(fighters=(ANA, BO, DEE)), c.StartFight(fighters=(CY,))
ASK, CALL = c.AskForRoll(who=(BO,), skill=1), c.CallGm(by=BO, player=1)
ANSWER, STRIKE = c.Answer(request=3, by=BO, die=entered.Die(5)), c.Correction(entry=3)
USE_CONTACT, RESCUE = c.UseMerit(by=ANA, merit=CONTACT.key), pilot(1, merit="1")
BLACKOUT = c.Wound(target=MECHANIC, points=(9, 0, 0))
PUSH = c.Attempt(task="3", die=entered.Die(5), rolled=1)

# In the tests of supplies and conditions.
OF_SUPPLIES = (
    "no_ammo",
    "not_enough",
    "not_usable",
    "nothing_due",
    "nothing_to_take",
    "too_many",
    "carried_back",
)

BABYLON = {
    Code.NOT_BLEEDING: [[DOWN, c.Stabilise(by=DEE, target=BO)], [DOWN, c.BleedOut(target=BO)]],
    Code.ALREADY_STARTED: [[c.StartScene(scene=1, title="Raid")] * 2],
    Code.ACTOR_DOWN: [
        *([DOWN, command] for command in (attack(BO, ANA), pilot(5, by=BO), c.SimplyDone(by=BO))),
        [DEAD, attack(BO, ANA)],
        [hurt(ANA), USE_CONTACT],
        [DOWN, hurt(ANA), declare(ANA, BO)],
        [DOWN, hurt(DEE), first_aid(DEE, BO)],
        [DOWN, hurt(DEE), ADMIT],
        [DOWN, ADMIT, hurt(DEE), treat(BO, overrule=(Code.TOO_SOON,))],
        [DOWN, ADMIT, hurt(CY), c.ChangeDoctor(by=CY, target=BO)],
        [FIGHT, DOWN, c.OtherAction(by=BO, text="Crawls")],
        [ASK, DOWN, ANSWER],
    ],
    Code.OTHER_DECLARATION: [
        [
            DOWN,
            declare(ANA, BO),
            c.InterruptKill(target=BO),
            declare(CY, BO),
            settle(target=BO, declaration=4),
        ]
        for settle in (c.ConfirmKill, c.InterruptKill)
    ],
    Code.ALREADY_ACTED: [
        [FIGHT, attack(ANA, BO), c.OtherAction(by=ANA, text="Runs")],
        [FIGHT, c.OtherAction(by=ANA, text="Runs"), attack(ANA, BO)],
        [FIGHT, DOWN, declare(DEE, BO), first_aid(DEE, BO)],
        [FIGHT, DOWN, first_aid(DEE, BO), declare(DEE, BO)],
        [FIGHT, attack(ANA, BO), c.LeaveFight(target=ANA), attack(ANA, BO)],
    ],
    Code.FIRST_AID_USED: [[DOWN, first_aid(DEE, BO), first_aid(DEE, BO)]],
    Code.NEEDS_STORY: [
        [DOWN, PLAGUE, first_aid(DEE, BO)],
        [DOWN, PLAGUE, ADMIT],
        [DOWN, ADMIT, PLAGUE, treat(BO, overrule=(Code.TOO_SOON,))],
    ],
    Code.NO_MEDICINE: [[DOWN, first_aid(ANA, BO)]],
    Code.NO_USES_LEFT: [[RESCUE, RESCUE, RESCUE], [USE_CONTACT, USE_CONTACT]],
    Code.SELF_TREATMENT: [
        [SCRATCHED, first_aid(BO, BO)],
        [SCRATCHED, c.Admit(by=BO, target=BO)],
        [SCRATCHED, ADMIT, c.ChangeDoctor(by=BO, target=BO)],
    ],
    Code.TOO_SOON: [[DOWN, ADMIT, treat(BO)]],
    Code.ALREADY_CARRIED: [[c.MoveGear(target=ANA, weapon=KNIFE.id)]],
    Code.ALREADY_DECLARED: [[DOWN, declare(ANA, BO), declare(CY, BO)]],
    Code.ALREADY_PRESENT: [[c.Join(sheets=STATION)]],
    Code.BAD_ROLL: [[pilot(0)], [pilot(11)], [attack(ANA, BO, -1)]],
    Code.CALL_OPEN: [[CALL, c.CallGm(by=ANA, player=1)]],
    Code.DECLARATION_OPEN: [[DOWN, declare(ANA, BO), c.Leave(target=who)] for who in (ANA, BO)],
    Code.FIGHT_OVER: [[FIGHT, c.EndFight(fight=3), c.EndRound(fight=3, round=1)]],
    Code.IN_TREATMENT: [[DOWN, ADMIT, ADMIT]],
    Code.NO_CHANGE: [
        [c.Wear(target=CY, armour=1)],
        [c.MoveGear(by=ANA, target=ANA, weapon=KNIFE.id)],
        [c.Hide(target=GUARD, hidden=False)],
        [c.SetFate(target=RAIDER, fate=Fate.DEAD)],
        [c.AdjustHealth(target=BO, amount=0)],
        [DOWN, ADMIT, c.ChangeDoctor(by=DEE, target=BO)],
        [DOWN, c.Correction(entry=3, replacement=DOWN)],
    ],
    Code.NO_DECLARATION: [[DOWN, c.InterruptKill(target=BO)], [DOWN, c.ConfirmKill(target=BO)]],
    Code.NOT_ADMITTED: [[treat(BO)], [c.AbandonTreatment(target=BO)], [c.ChangeDoctor(by=DEE, target=BO)]],
    Code.NOT_AN_NPC: [[c.Hide(target=BO, hidden=True)], [DOWN, c.SetFate(target=BO, fate=Fate.DEAD)]],
    Code.NOT_ASKED: [[ANSWER], [ASK, ANSWER, ANSWER], [ASK, ANSWER.but(by=ANA)]],
    Code.NOT_CARRIED: [
        [attack(ANA, BO, weapon=PISTOL.id)],
        [c.MoveGear(by=BO, weapon=KNIFE.id)],
        [c.Wear(target=BO, armour=1)],
        [c.UseMerit(by=ANA, merit="1")],
    ],
    Code.NOT_FIGHTING: [
        [c.LeaveFight(target=BO)],
        [c.OtherAction(by=BO, text="Runs")],
        [c.Aim(by=BO, target=ANA)],
    ],
    Code.NOT_HURT: [[first_aid(DEE, BO)], [ADMIT], [c.AdjustHealth(target=BO, amount=1)]],
    Code.NOT_IN_CATALOGUE: [
        [pilot(5).but(skill=99)],
        [c.MoveGear(target=BO, weapon=99)],
        [ASK.but(skill=99)],
    ],
    Code.NOT_OPEN: [
        [c.ClearCondition(target=BO, name="Plague")],
        [c.StopCountdown(countdown=1)],
        [c.CloseRequest(request=1)],
        [CALL, c.TakeCall(call=3), c.TakeCall(call=3)],
        [CALL, c.CancelCall(call=3), c.TakeCall(call=3)],
        [STRIKE],
        [c.Correction(entry=0)],
    ],
    Code.NOT_PRESENT: [[GONE, attack(ANA, BO)], [GONE, CALL], [GONE, FIGHT], [c.Note(text="?", target="99")]],
    Code.OTHER_FIGHT: [
        [FIGHT, FIGHT],
        [FIGHT, SECOND_FIGHT, attack(CY, BO)],
        [FIGHT, SECOND_FIGHT, c.OtherAction(by=CY, text="Runs"), attack(CY, BO)],
    ],
    Code.OTHER_RULES: [[c.Wound(target=BO, points=(1, 0, 0))], [task(7, by=BO).but(skill=1)]],
    Code.ROUND_OPEN: [[FIGHT, DOWN, declare(ANA, BO), c.ConfirmKill(target=BO)]],
    Code.ROUND_OVER: [[FIGHT, c.EndRound(fight=3, round=1), c.EndRound(fight=3, round=1)]],
    Code.SESSION_ENDED: [[c.EndSession(), DOWN], [DOWN, c.EndSession(), STRIKE]],
    Code.TARGET_DEAD: [
        *([DEAD, command] for command in (DEAD, DOWN, ADMIT, PLAGUE, attack(ANA, BO), declare(ANA, BO))),
        [DEAD, first_aid(DEE, BO)],
        [DEAD, c.Wear(target=BO, armour=1)],
        [DEAD, c.InterruptKill(target=BO)],
        [DOWN, ADMIT, DEAD, treat(BO)],
        [DOWN, ADMIT, DEAD, c.ChangeDoctor(by=ANA, target=BO)],
        [DEAD, c.AdjustHealth(target=BO, amount=1)],
        [DEAD, c.MoveGear(target=BO, weapon=KNIFE.id)],
        [DEAD, c.FromPaper(target=BO, health=2)],
        [FIGHT, DEAD, c.Aim(by=ANA, target=BO)],
    ],
    Code.TARGET_NOT_DOWN: [[declare(ANA, BO)]],
    Code.ALREADY_STRUCK: [[DOWN, STRIKE, STRIKE]],
    Code.FIXED_ENTRY: [
        [c.Correction(entry=1)],
        [DOWN, c.Correction(entry=3, along=(1,))],
        [DOWN, c.Correction(entry=3, replacement=DEAD)],
    ],
    Code.MADE_IN_SET_UP: [[c.Refresh(), c.Correction(entry=3)]],
    Code.SESSION_RUNNING: [[c.ReopenSession()]],
}
TRAVELLER = {
    Code.ACTOR_DOWN: [
        [BLACKOUT, task(7)],
        [task(7), BLACKOUT, PUSH],
        [BLACKOUT, c.AskForTask(who=(MECHANIC,), skill=VACC_SUIT.id)],
    ],
    Code.TARGET_DEAD: [[c.NarrativeDeath(target=MECHANIC), BLACKOUT]],
    Code.UNTRAINED: [[task(7, by=SCOUT)]],
    Code.BAD_ROLL: [[task(1)], [task(13)], *([task(total, SCOUT, VACC_SUIT)] for total in (2, 19))],
    Code.NO_ATTEMPTS_LEFT: [[task(7), c.StopTask(task="3"), PUSH], [c.StopTask(task="3")]],
    Code.NOT_ASKED: [[task(7), PUSH, PUSH]],
    Code.NOT_HURT: [[c.Wound(target=SCOUT, points=(-1, 0, 0))]],
    Code.NOT_HURT_THERE: [[BLACKOUT, c.Wound(target=MECHANIC, points=(0, 0, -1))]],
    Code.NOT_DYING: [[BLACKOUT, c.DieOfWounds(target=MECHANIC)]],
    Code.TOO_FEW_ATTEMPTS: [[task(7, need=4)]],
    Code.OTHER_RULES: [
        [hurt(SCOUT)],
        [attack(SCOUT, MECHANIC)],
        [c.AdjustHealth(target=SCOUT, amount=-1)],
        [c.FromPaper(target=SCOUT, health=0)],
        [BLACKOUT, declare(SCOUT, MECHANIC)],
        [c.SetFate(target=PIRATE, fate=Fate.DEAD)],
        [c.StartFight(fighters=(SCOUT,))],
        [c.SkillTest(by=SCOUT, skill=VACC_SUIT.id, die=entered.Die(5))],
        [c.AskForRoll(who=(SCOUT,), skill=VACC_SUIT.id)],
    ],
}
# These need a database: see test_journal.py, test_sessions.py, test_phone_taps.py and views/.
ELSEWHERE = {
    Code.ASK_A_GM,
    Code.KEY_REUSED,
    Code.LEAVES_OUT,
    Code.LEFT_WITH_EXTRAS,
    Code.NO_READERS,
    Code.NOT_LATEST,
    Code.PART_OF_A_TAP,
    Code.NO_TARGETS,
    Code.NEVER_ENTERED,
    Code.NOTHING_TO_UNDO,
}
MATTERS_OF_RULES = (
    "too_soon first_aid_used no_medicine self_treatment needs_story actor_down already_acted untrained "
    "no_uses_left"
)


@pytest.mark.parametrize(
    ("table", "code", "commands"),
    [
        pytest.param(table, code, commands, id=f"{table.__name__}-{code}-{commands[-1].kind}")
        for table, cases in ((station, BABYLON), (ship, TRAVELLER))
        for code, ways in cases.items()
        for commands in ways
    ],
)
def test_it_is_refused_in_a_sentence_and_overruled_only_if_a_matter_of_rules(table, code, commands):
    game, (*before, command) = table(), commands
    game.do(*before)
    with pytest.raises(Refused) as refused:
        game.do(command)
    refusal = refused.value.refusal
    assert refusal.code is code
    assert reason(refusal).endswith(".")
    if "%(name)s" in REASONS[code] and code is not Code.NOT_PRESENT:
        assert game[refusal.who].name in reason(refusal)

    overruled = command.but(overrule=(*command.overrule, code))
    assert refusal.overrulable == (code in MATTERS_OF_RULES.split())
    if refusal.overrulable:
        assert game.do(overruled).overruled.count(code) == 1
    else:
        assert game.refusal(overruled) is code


def test_every_code_has_a_sentence_and_a_test():
    assert set(REASONS) == set(Code) == {*BABYLON, *TRAVELLER, *ELSEWHERE, *OF_SUPPLIES}
    assert set(RULES) == OVERRULABLE


def test_an_overrule_that_was_not_needed_is_not_logged():
    assert station().do(attack(ANA, BO, overrule=(Code.ACTOR_DOWN,))).overruled == ()


def test_a_rule_overruled_for_several_is_logged_once():
    asked = c.AskForTask(who=(SCOUT, PIRATE), skill=VACC_SUIT.id, overrule=(Code.ACTOR_DOWN,))
    outcome = ship().do(BLACKOUT.but(target=SCOUT), BLACKOUT.but(target=PIRATE), asked)
    assert outcome.overruled == (Code.ACTOR_DOWN,)
