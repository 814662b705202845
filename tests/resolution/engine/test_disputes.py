"""A stored session under rules that have since changed."""

from dataclasses import replace

import pytest

from resolution.engine.commands import Correction
from resolution.engine.refusals import Code
from resolution.engine.replay.timeline import Timeline
from resolution.engine.state import Status
from resolution.play.attacks import rules
from resolution.play.death.rules import ConfirmKill
from resolution.play.sessions.rules import EndSession, ReopenSession
from tests.resolution.support import random_sessions
from tests.resolution.support.games import ANA, BO, CY, DEE, attack, declare, hurt, pilot, station

BLOW, DECLARATION, DEATH = 4, 5, 6


def without_criticals(rulings, damage, verdict, soak):
    """As a later version's attack rule might be."""
    return damage.value * verdict.succeeded


@pytest.fixture
def game(monkeypatch):
    """Bo was killed after a critical hit. Now a critical does no more than a hit, so Bo never fell."""
    game = station()
    game.do(hurt(BO, 2), attack(ANA, BO, 10), declare(ANA, BO), ConfirmKill(target=BO), hurt(CY, 1))
    assert game[BO].status is Status.DEAD
    monkeypatch.setattr(rules, "damage_dealt", without_criticals)
    game.timeline = restarted(game)
    return game


def restarted(game):
    return Timeline().updated_with(game.timeline.entries)


def accept(entry=BLOW, **more):
    return Correction(entry=entry, rejudge=True, **more)


@pytest.mark.parametrize("seed", random_sessions.SEEDS)
def test_under_the_same_rules_nothing_is_disputed(seed):
    live = random_sessions.session(seed)[-1]
    assert live.disputed == Timeline().updated_with(live.entries).disputed == {}


def test_a_replay_lists_what_it_refuses_or_judges_differently(game):
    disputed = game.timeline.disputed
    assert list(disputed) == [BLOW, DECLARATION, DEATH]
    assert disputed[BLOW].amount == 1
    assert [disputed[n].code for n in (DECLARATION, DEATH)] == [Code.TARGET_NOT_DOWN, Code.NO_DECLARATION]
    assert game[BO].status is Status.CONSCIOUS


def test_play_and_other_corrections_leave_the_disputes_open(game):
    disputed = game.timeline.disputed
    outcome = game.do(pilot(5), Correction(entry=game.last + 1))
    assert (outcome.also_struck, outcome.rejudged) == ({}, {})
    assert game.timeline.disputed == restarted(game).disputed == disputed


def test_accepting_makes_the_log_agree_with_the_state(game):
    state, other_worker = game.state, game.timeline
    game.do(accept())
    assert game.state == state
    assert set(game.timeline.corrections.struck_by) == {DECLARATION, DEATH}
    assert game.timeline.as_corrected(game.timeline.entry(BLOW)).outcome.amount == 1
    for timeline in (game.timeline, restarted(game), other_worker.updated_with(game.timeline.entries[-1:])):
        assert (timeline.disputed, timeline.state) == ({}, state)
    assert game.refusal(accept()) is Code.NOT_OPEN
    assert game.refusal(Correction(entry=game.last, undo=True)) is Code.FIXED_ENTRY


def test_an_amendment_can_bring_back_what_was_played(game):
    game.do(Correction(entry=3, replacement=hurt(BO, 3)))
    assert game[BO].status is Status.DEAD
    assert game.timeline.disputed == restarted(game).disputed == {}


def test_a_refusal_can_be_overruled_while_accepting():
    game = station()
    game.do(hurt(DEE), pilot(9, by=DEE, overrule=(Code.ACTOR_DOWN,)))
    *earlier, line = game.timeline.entries
    game.timeline = Timeline().updated_with([*earlier, replace(line, command=pilot(9, by=DEE))])
    assert game.timeline.disputed[line.number].code is Code.ACTOR_DOWN
    game.do(accept(line.number, keep={line.number: (Code.ACTOR_DOWN,)}))
    assert (game.timeline.disputed, game.timeline.corrections.struck_by) == ({}, {})


def test_an_ended_session_is_judged_again_only_when_it_is_reopened(monkeypatch):
    game = station()
    game.do(hurt(BO, 2), attack(ANA, BO, 10), EndSession())
    monkeypatch.setattr(rules, "damage_dealt", without_criticals)
    game.timeline = Timeline.from_final_state(game.timeline.entries, game.state)
    assert (game[BO].health, game.timeline.disputed) == (0, {})
    game.do(ReopenSession())
    assert (game[BO].health, list(game.timeline.disputed)) == (1, [BLOW])
