"""What holds in any session, tried on seeded random ones."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from resolution.engine.apply import apply
from resolution.engine.commands import Correction
from resolution.engine.refusals import Refused
from resolution.engine.replay.previews import CorrectionPreview
from resolution.engine.replay.timeline import CHECKPOINT_EVERY, Timeline
from resolution.engine.state import State, Status
from resolution.engine.step import Moment
from resolution.pages.corrections.words import effects
from resolution.play.death.rules import BleedOut, ConfirmKill, NarrativeDeath
from resolution.play.traveller.rules import DieOfWounds
from tests.resolution.support.games import (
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
    declare,
    first_aid,
    hurt,
    move,
    station,
    use,
)
from tests.resolution.support.random_sessions import FIXED, KINDS, LENGTH, SEEDS, RandomSession, session

each_session = pytest.mark.parametrize("seed", SEEDS)


def corrections(seed):
    pairs = pairwise(session(seed))
    return [(before, after) for before, after in pairs if isinstance(after.entries[-1].command, Correction)]


def test_the_sessions_hold_every_kind_of_entry_and_of_correction():
    lines = [line for seed in SEEDS for line in session(seed)[-1].entries]
    assert {type(line.command) for line in lines} >= set(KINDS) - set(FIXED)
    made = [(after, after.entries[-1]) for seed in SEEDS for _, after in corrections(seed)]
    assert any(line.command.replacement for _, line in made)
    assert any(line.outcome.also_struck for _, line in made)
    assert any(isinstance(after.entry(line.command.entry).command, Correction) for after, line in made)
    assert any(line.number > CHECKPOINT_EVERY > line.command.entry for _, line in made)
    assert any(line.command.entry > CHECKPOINT_EVERY for _, line in made)


@each_session
def test_the_state_always_makes_sense(seed):
    for state in (timeline.state for timeline in session(seed)):
        for figure in state.figures.values():
            assert 0 <= figure.health <= figure.max_health
            assert sum(figure.id in fight.fighters for fight in state.fights.values()) <= figure.present
            if figure.bleeds_until:
                assert figure.status is Status.UNCONSCIOUS
                assert state.rulings.bleed_minutes
            if figure.sheet.dead:
                assert figure.health == 0
                assert figure.id not in state.treatments
            else:
                assert figure.conscious != state.rulings.is_down(figure.sheet, figure.health)
        for victim, declaration in state.declarations.items():
            assert state.figures[victim].status is Status.UNCONSCIOUS
            assert state.figures[declaration.killer].conscious


@each_session
def test_only_a_gms_word_kills_a_pc(seed):
    for before, after in pairwise(session(seed)):
        command = after.entries[-1].command
        for who, was in before.state.figures.items():
            if isinstance(command, Correction) or was.sheet.npc or was.sheet.dead:
                continue
            if after.state.figures[who].sheet.dead:
                deaths = ConfirmKill | NarrativeDeath | DieOfWounds | BleedOut
                assert isinstance(command, deaths) or command.dead
                assert command.target == who


@each_session
def test_no_command_changes_the_state_that_it_was_given(seed):
    """So a refusal changes nothing: all that it leaves is the state that went in."""
    dealer, refusals = RandomSession(seed), 0
    for timeline in session(seed)[::26]:
        kept = deepcopy(timeline.state)
        for _ in range(25):
            dealer.game.timeline = timeline
            try:
                dealer.game.do(dealer.deal())
            except Refused:
                refusals += 1
        assert timeline.state == kept
    assert refusals


@each_session
def test_a_replay_equals_the_live_state_from_wherever_it_starts(seed):
    live = session(seed)[-1]
    for known in (Timeline(), *session(seed)[::20]):
        replayed = known.updated_with(live.entries[known.revision :])
        assert (replayed.state, replayed.checkpoints) == (live.state, live.checkpoints)
        assert list(replayed.active_entries()) == list(live.active_entries())


def entered_rightly(lines):
    """A second opinion, with no checkpoints or standing: each correction rewrites a plain list of entries."""
    entries = {line.number: line.command for line in lines}
    standing = set(entries)
    for line in reversed(lines):
        if line.number in standing and isinstance(line.command, Correction):
            standing -= {
                *line.outcome.also_struck,
                *([] if line.command.replacement else [line.command.entry]),
            }
    made = [entries[number] for number in sorted(standing) if isinstance(entries[number], Correction)]
    entries |= {correction.entry: correction.replacement for correction in made if correction.replacement}
    state, outcomes = State(), {}
    for number in sorted(standing):
        if not isinstance(command := entries[number], Correction):
            kept = [code for correction in made for code in correction.keep.get(number, ())]
            command = replace(command, overrule=(*command.overrule, *kept))
            state, outcomes[number] = apply(
                state, command, Moment(number, lines[number - 1].at, replayed=True)
            )
    return state, outcomes


@each_session
def test_a_corrected_session_equals_one_entered_rightly(seed):
    for _, after in corrections(seed):
        state, outcomes = entered_rightly(after.entries)
        assert after.state == state
        assert {line.number: line.outcome for line in after.active_entries()} == outcomes


@each_session
def test_whenever_a_correction_changes_the_state_its_preview_says_so(seed):
    dealer, changed = RandomSession(seed), 0
    for timeline in session(seed)[10::6]:
        dealer.game.timeline = timeline
        for _ in range(3):
            with suppress(Refused):
                after = timeline.with_command(dealer.correction(), timeline.entries[-1].at)
                if after.state != timeline.state:
                    changed += 1
                    assert effects(CorrectionPreview.between(timeline, after))
    assert changed


@each_session
def test_undoing_a_correction_restores_exactly_what_stood(seed):
    for before, after in corrections(seed):
        undone = after.with_command(Correction(entry=after.revision, undo=True), after.entries[-1].at)
        assert undone.state == before.state
        assert list(undone.active_entries()) == list(before.active_entries())


@each_session
def test_a_figures_story_is_their_part_of_the_whole(seed):
    timeline = session(seed)[-1]
    assert timeline.revision == LENGTH
    for who in timeline.state.figures:
        part = [line for line in timeline.active_entries() if who in line.outcome.names]
        assert list(timeline.entries_about(who)) == part[::-1]


def test_the_order_of_a_rounds_actions_never_matters():
    compared = 0
    for seed in range(120):
        random, game = Random(seed), station(failed_first_aid_counts=seed % 2 == 0)
        everyone = list(game.state.figures)
        game.do(*(hurt(who, random.randint(1, 4)) for who in everyone if who not in (CY, DEE, RAIDER, GUARD)))
        game.do(*(move(1, target=who, item=item) for who in everyone for item in (STIM, DART, SERUM)))
        game.do(afflict(random.choice(everyone), FEVER))
        fight, opening, actions = game.fight(*everyone), game.timeline, []
        for by in everyone:
            for _ in range(4):
                target, face = random.choice(everyone), random.randint(1, 10)
                options = [attack(by, target, face), first_aid(by, target, face), declare(by, target)]
                options += [use(item, by, target) for item in (STIM, DART, SERUM)]
                with suppress(Refused):
                    game.do(action := random.choice(options))
                    actions.append(action)
        outcome, state = game.end_round(fight), game.state
        random.shuffle(actions)
        game.timeline = opening
        with suppress(Refused):
            game.do(*actions)
            assert (game.end_round(fight), game.state) == (outcome, state), seed
            compared += 1
    assert compared > 100
