"""A tap that arrives late can count exactly as if it had come in time."""

from contextlib import suppress
from random import Random

import pytest

from resolution.engine.commands import Correction
from resolution.engine.refusals import Code, Refused
from resolution.engine.replay import late_taps
from resolution.engine.replay.timeline import CHECKPOINT_EVERY, Timeline
from resolution.play.death.rules import ConfirmKill, InterruptKill
from resolution.play.fights.rules import EndFight, EndRound, LeaveFight
from resolution.story.notes.rules import Note
from tests.resolution.support.games import ANA, BO, CY, DEE, attack, declare, first_aid, hurt, pilot, station


def late(game, action, seen):
    return late_taps.detect(game.timeline, action, seen, game.now)


def test_a_hit_for_an_ended_round_lands_with_it_and_leaves_the_next_unspent():
    game = station()
    game.do(hurt(BO, 3))
    fight = game.fight(ANA, BO, DEE)
    seen = game.number(first_aid(DEE, BO))
    game.end_round(fight)
    after = late(game, attack(ANA, BO, weapon=1), seen).earlier.after
    # Damage first, down to 0, and then the healing. Landing after the round would have left 0.
    assert after.state.figures[BO].health == 1
    assert not after.state.fights[fight].has_acted(ANA)


def test_someone_who_fell_in_that_round_still_acts_in_it():
    game = station()
    game.do(hurt(ANA, 3))
    fight = game.fight(ANA, BO)
    seen = game.number(attack(BO, ANA))
    game.do(EndFight(fight=fight))
    found = late(game, attack(ANA, BO), seen)
    assert (found.earlier.after.state.figures[BO].health, found.now.code) == (3, Code.ACTOR_DOWN)


def test_an_action_that_another_gm_entered_is_not_silently_spent_again():
    game = station()
    fight = game.fight(ANA, BO)
    game.do(attack(ANA, BO))
    game.end_round(fight)
    assert late(game, attack(ANA, BO), fight).earlier.code is Code.ALREADY_ACTED


@pytest.mark.parametrize("action", [pilot(5), hurt(ANA, 1), attack(CY, DEE), LeaveFight(target=ANA)])
def test_what_is_no_action_in_that_round_is_not_late(action):
    game = station()
    fight = game.fight(ANA, BO)
    game.end_round(fight)
    assert late(game, action, fight) is None
    assert late(game, attack(ANA, BO), game.last) is None


@pytest.mark.parametrize(
    ("action", "saves"),
    [
        (InterruptKill(target=BO), True),
        (first_aid(DEE, BO), True),
        (hurt(ANA), True),
        (first_aid(DEE, BO, 1), False),
        (ConfirmKill(target=BO), False),
    ],
)
def test_a_tap_that_would_have_prevented_a_death_is_late(action, saves):
    game = station()
    game.do(hurt(BO), declare(ANA, BO))
    seen = game.number(ConfirmKill(target=BO)) - 1
    found = late(game, action, seen)
    assert bool(found and not found.earlier.after.state.figures[BO].sheet.dead) == saves
    assert bool(found) == saves


def test_a_late_action_equals_one_that_came_in_time():
    compared = 0
    for seed in range(40):
        random, game = Random(seed), station()
        everyone = list(game.state.figures)

        def deed(random=random, everyone=everyone):
            by, target = random.sample(everyone, 2)
            return random.choice([attack(by, target, 10), first_aid(by, target), declare(by, target)])

        # So that a checkpoint falls before, among or after the entries concerned.
        game.do(*[Note(text="…")] * (CHECKPOINT_EVERY - random.randint(3, 14)))
        game.do(*(hurt(who, random.randint(1, 4)) for who in (ANA, BO, CY)))
        fight, opening, action = game.fight(*everyone), game.timeline, deed()
        ending, later = EndRound(fight=fight, round=1), [deed() for _ in range(6)]
        game.do(ending)
        accepted = []
        for each in later:
            with suppress(Refused):
                game.do(each)
                accepted.append(each)
        if not (found := late(game, action, fight)):
            continue
        moved, in_time = found.earlier.after, opening
        for each in (action, ending, *accepted):
            with suppress(Refused):
                in_time = in_time.with_command(each, game.now)
        assert moved.state.figures == in_time.state.figures, seed
        assert moved.state.fights[fight].deeds == in_time.state.fights[fight].deeds, seed
        for known in (Timeline(), game.timeline):
            replayed = known.updated_with(moved.entries[known.revision :])
            assert (replayed.state, replayed.checkpoints) == (moved.state, moved.checkpoints), seed
            assert replayed.disputed == {}
        undo = Correction(entry=moved.revision, along=(moved.revision - 1,), undo=True)
        assert moved.with_command(undo, game.now).state == game.state, seed
        compared += 1
    assert compared > 10
