from unittest.mock import patch

import pytest

from characters.sheets.frozen.sheet import Sheet
from resolution.engine.apply import apply
from resolution.engine.commands import Correction, Die
from resolution.engine.refusals import Code
from resolution.engine.replay.previews import CorrectionPreview
from resolution.engine.replay.timeline import CHECKPOINT_EVERY
from resolution.play.cast.rules import AddNpcs, Join
from resolution.play.death.rules import ConfirmKill, NarrativeDeath
from resolution.play.gear.rules import MoveGear, Wear
from resolution.play.healing.rules import Admit
from resolution.play.traveller.rules import Attempt
from tests.resolution.support.games import (
    ACE,
    ANA,
    BO,
    CY,
    DEE,
    KNIFE,
    RAIDER,
    START,
    STATION,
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


def strike(entry, **more):
    return Correction(entry=entry, **more)


def amend(entry, replacement, **more):
    return Correction(entry=entry, replacement=replacement, **more)


def preview(game, correction):
    return CorrectionPreview.between(game.timeline, game.timeline.with_command(correction, game.now))


def test_adding_damage_back_is_not_a_correction():
    game = station()
    game.do(hurt(BO, 2), hurt(BO, 4), strike(3))
    assert game[BO].health == 0


def test_what_a_correction_strikes_only_its_undoing_revives():
    game = station()
    game.do(hurt(BO), declare(ANA, BO), ConfirmKill(target=BO))
    struck = game.do(amend(3, hurt(BO, 1))).also_struck
    assert {number: why.code for number, why in struck.items()} == {4: "target_not_down", 5: "no_declaration"}
    game.do(amend(3, hurt(BO, 4)))
    assert (game[BO].status, game.state.declarations) == ("unconscious", {})
    game.do(strike(6))
    assert game[BO].status == "dead"


def test_amendments_are_undone_one_at_a_time_and_an_undo_can_be_undone():
    game = station()
    game.do(hurt(BO, 1), amend(3, hurt(BO, 2)), amend(3, hurt(BO, 3)))
    for correction, health in ((strike(5), 2), (strike(4), 3), (strike(6), 1)):
        game.do(correction)
        assert game[BO].health == health
    assert game.timeline.corrections.amended_by[3].number == 5


def test_an_amendment_that_would_be_refused_is_refused_with_that_code():
    game = station()
    game.do(hurt(BO), first_aid(DEE, BO))
    assert game.refusal(amend(4, first_aid(DEE, ANA))) is Code.NOT_HURT


def test_an_overrule_keeps_a_later_entry_through_further_corrections():
    game = station()
    game.do(hurt(BO, 1), attack(BO, ANA), hurt(CY, 1))
    assert game.do(amend(3, hurt(BO), keep={4: (Code.ACTOR_DOWN,)})).also_struck == {}
    game.do(strike(5), amend(4, attack(BO, DEE)))
    assert (game[ANA].health, game[DEE].health) == (4, 3)
    assert game.timeline.as_corrected(game.timeline.entry(4)).outcome.overruled == (Code.ACTOR_DOWN,)


def test_later_entries_keep_their_own_times():
    game = station()
    game.do(hurt(BO), Admit(by=DEE, target=BO))
    game.wait(minutes=10)
    game.do(treat(BO))
    game.wait(hours=1)
    assert game.do(amend(3, hurt(BO, 3))).also_struck == {}
    assert game[BO].health == 3


def test_striking_a_rounds_end_renumbers_the_rest_and_striking_a_roll_keeps_the_next():
    game = station()
    fight = game.fight(ANA, BO)
    game.end_round(fight), game.end_round(fight)
    assert (game.do(strike(4)).also_struck, game.state.fights[fight].round) == ({}, 2)
    game = ship()
    game.do(task(12), *(Attempt(task="3", die=Die(total), rolled=n) for n, total in ((1, 12), (2, 5))))
    assert (game.do(strike(4)).also_struck, game.state.tasks["3"].rolls) == ({}, (12, 5))


def test_one_correction_strikes_a_whole_tap():
    game = station()
    game.do(hurt(ANA), hurt(BO))
    assert not preview(game, strike(3, along=(4,))).needs_confirming
    game.do(strike(3, along=(4,)))
    assert game[ANA].health == game[BO].health == 4
    assert not preview(game, strike(5)).needs_confirming


@pytest.mark.parametrize(
    ("entries", "correction", "look"),
    [
        ([hurt(BO, 1), hurt(BO, 1)], strike(3), False),
        ([hurt(BO, 1)], amend(3, hurt(BO)), False),
        ([hurt(RAIDER)], strike(3), False),
        ([MoveGear(target=BO, weapon=KNIFE.id), NarrativeDeath(target=BO)], strike(3), False),
        ([AddNpcs(sheet=STATION[5])], strike(3), False),
        ([AddNpcs(sheet=STATION[5]), strike(3)], strike(4), False),
        ([Join(sheets=(Sheet(7, "Body", dead=True),)), strike(3)], strike(4), True),
        ([hurt(RAIDER, 1)], amend(3, hurt(RAIDER)), True),
        ([hurt(BO, 2), hurt(BO, 2)], strike(3), True),
        ([hurt(BO), declare(ANA, BO)], strike(3), True),
        ([hurt(BO), declare(ANA, BO), strike(3)], strike(5), True),
        ([Wear(target=CY, armour=None), attack(ANA, CY, 5)], strike(3), True),
    ],
)
def test_a_gm_must_look_first_if_other_entries_change_or_someone_dies(entries, correction, look):
    game = station()
    game.do(*entries)
    assert preview(game, correction).needs_confirming == look


@pytest.mark.parametrize(
    ("entries", "meanwhile", "stale"),
    [
        ([hurt(BO), declare(ANA, BO)], hurt(CY, 1), False),
        ([hurt(BO), declare(ANA, BO)], ConfirmKill(target=BO), True),
        ([hurt(BO, 1)], hurt(BO, 1), True),
        ([AddNpcs(sheet=STATION[5])], hurt(BO, 1), False),
        ([pilot(1, merit=ACE.key)], pilot(1, merit=ACE.key), True),
        ([MoveGear(target=CY, weapon=KNIFE.id)], Wear(target=CY, armour=None), True),
    ],
)
def test_a_preview_goes_stale_only_when_what_it_showed_changes(entries, meanwhile, stale):
    game = station()
    game.do(*entries)
    shown = preview(game, strike(3)).digest
    game.do(meanwhile)
    assert (preview(game, strike(3)).digest != shown) == stale


def test_an_undo_whose_entry_would_now_be_refused_is_itself_accepted():
    game = station()
    game.do(hurt(BO, 1), attack(BO, ANA), amend(4, attack(CY, ANA)), amend(3, hurt(BO)))
    assert list(game.do(strike(5)).also_struck) == [4]


def test_a_late_correction_replays_only_from_the_last_checkpoint():
    game = station()
    game.do(*[pilot(5)] * (CHECKPOINT_EVERY + 1))
    with patch("resolution.engine.replay.timeline.apply", wraps=apply) as judged:
        game.do(strike(CHECKPOINT_EVERY + 1))
    assert [call.args[2].number for call in judged.mock_calls] == [CHECKPOINT_EVERY + 2, CHECKPOINT_EVERY + 3]


def test_an_amendment_that_changes_only_the_words_still_stands():
    game = station()
    game.do(hurt(BO, cause="Fire"), amend(3, hurt(BO, cause="Smoke")))
    assert list(game.timeline.active_entries())[-1].command.cause == "Smoke"


def test_a_replay_leaves_the_checkpoints_that_play_would():
    game = station()
    game.do(*[pilot(5)] * CHECKPOINT_EVERY, strike(3))
    assert list(game.timeline.checkpoints) == [0, CHECKPOINT_EVERY]


def test_a_tap_finds_its_own_entries():
    timeline = (
        station()
        .timeline.with_command(hurt(BO), START, key="mine")
        .with_command(hurt(CY), START, key="theirs")
    )
    assert [line.number for line in timeline.entries_of_tap("mine")] == [3]
