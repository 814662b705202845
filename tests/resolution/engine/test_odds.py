"""Every chance against a count of the dice."""

from fractions import Fraction
from itertools import product

import pytest

from characters.sheets.frozen.catalogue import Attribute
from characters.sheets.frozen.sheet import UPP_DIGITS
from resolution.engine.commands import Die
from resolution.engine.rolls.checks import Verdict
from resolution.engine.rulings import TravellerRulings
from resolution.play.death.rules import ConfirmKill
from resolution.play.traveller.rules import Attempt
from resolution.systems.traveller import Traveller
from tests.resolution.support.games import (
    ANA,
    BO,
    CY,
    ENGINEER,
    MECHANIC,
    PILOTING,
    PISTOL,
    VACC_SUIT,
    attack,
    declare,
    hurt,
    levels,
    pilot,
    ship,
    station,
    task,
)

FAILURE, SUCCESS, CRITICAL = Verdict


def verdicts(level, **terms):
    game = station()
    game.edit(ANA, levels=levels((PILOTING, level)))
    return [game.do(pilot(face, **terms)).verdict for face in range(1, 11)], game.odds(pilot(1, **terms))


@pytest.mark.parametrize(
    ("level", "successes", "criticals"), [(0, 1, 0), (1, 6, 0), (2, 7, 1), (3, 8, 2), (4, 9, 3)]
)
def test_the_games_own_table(level, successes, criticals):
    rolled, shown = verdicts(level)
    assert (
        rolled == [FAILURE] * (10 - successes) + [SUCCESS] * (successes - criticals) + [CRITICAL] * criticals
    )
    assert (shown.chance, shown.critical) == (Fraction(successes, 10), Fraction(criticals, 10))
    assert shown.faces == dict(enumerate(rolled, start=1))
    assert shown.sample.roll.check.lowest_face == 11 - successes


def test_a_1_always_fails():
    assert verdicts(12)[0] == [FAILURE] + [CRITICAL] * 9


def test_a_10_always_succeeds_and_is_not_critical_in_itself():
    assert verdicts(1, against=20)[0] == [FAILURE] * 9 + [SUCCESS]


@pytest.mark.parametrize(("against", "modifier", "lowest"), [(3, 3, 7), (10, 3, 7), (11, 3, 8), (6, -1, 10)])
def test_with_no_level_the_target_is_at_least_10_whatever_the_bonus(against, modifier, lowest):
    assert verdicts(0, against=against, modifier=modifier)[0].count(FAILURE) == lowest - 1


def test_odds_leave_out_a_merit_and_spend_nothing():
    game = station()
    assert game.odds(pilot(1, merit="1", against=9)).sample.verdict is FAILURE
    assert game.odds(attack(CY, BO, weapon=PISTOL.id)).chance == Fraction(8, 10)


def test_a_killing_blow_that_needs_no_roll_is_certain():
    game = station()
    game.do(hurt(BO), declare(ANA, BO))
    shown = game.odds(ConfirmKill(target=BO))
    assert (shown.chance, set(shown.faces.values())) == (1, {SUCCESS})


def counted(dice, needs, attempts, need=1):
    """Every way that the dice can fall, attempt by attempt."""
    throws = [sum(throw) <= needs for throw in product(range(1, 7), repeat=dice)]
    ways = {0: 1}
    for _ in range(attempts):
        before, ways = ways, {}
        for (successes, count), hit in product(before.items(), throws):
            ways[successes + hit] = ways.get(successes + hit, 0) + count
    return Fraction(sum(count for successes, count in ways.items() if successes >= need), sum(ways.values()))


def by_the_book(score, level, roll_under, dm=0, need=1):
    needs = score + dm - (level == 0) - (roll_under == "strict")
    return counted(3 if level is None else 2, needs, level or 1, need)


@pytest.mark.parametrize("roll_under", ["or_equal", "strict"])
@pytest.mark.parametrize("level", [None, 0, 1, 2, 4])
def test_a_tasks_chance_before_its_first_roll(roll_under, level):
    game = ship(roll_under=roll_under)
    for score in (1, 2, 7, 11, 12, 18):
        held = () if level is None else levels((VACC_SUIT, level))
        game.edit(MECHANIC, upp=UPP_DIGITS[score] * 6, levels=held)
        for dm, need in product((-2, 0, 1), range(1, (level or 1) + 1)):
            shown = game.odds(task(7, skill=VACC_SUIT, dm=dm, need=need))
            assert shown.chance == by_the_book(score, level, roll_under, dm, need)
        on_the_sheet = Traveller().skill_odds(game.state.rulings, game[MECHANIC].sheet, VACC_SUIT)
        assert on_the_sheet.chance == by_the_book(score, level, roll_under)


@pytest.mark.parametrize("roll_under", ["or_equal", "strict"])
def test_the_rules_pages_table(roll_under):
    table = Traveller().odds_table(TravellerRulings(roll_under=roll_under))
    assert len(table.rows) > 10
    for score, chances in table.rows:
        assert chances == [by_the_book(score, level, roll_under) for level in table.levels]


def played_out(game, number):
    """The share of all throws that win an open task, by entering each total and stopping once it is won."""
    here, won = game.timeline, Fraction(0)
    for total in range(2, 13):
        game.timeline = here
        after = game.do(Attempt(task=number, die=Die(total))).task
        share = Fraction(sum(a + b == total for a, b in product(range(1, 7), repeat=2)), 36)
        won += share * (after.won if after.won or after.ended else played_out(game, number))
    game.timeline = here
    return won


@pytest.mark.parametrize(("first", "need"), [(12, 1), (12, 2), (12, 3), (2, 2), (2, 3)])
def test_a_tasks_chance_part_way_through(first, need):
    game = ship()
    begun = game.do(task(first, skill=ENGINEER, attribute=Attribute.END, need=need)).task
    assert game.odds(Attempt(task=begun.id, die=Die(2))).chance == played_out(game, begun.id)


def test_the_chance_of_a_push_and_its_faces():
    game = ship()
    won = game.do(task(2, dm=-3)).task
    shown = game.odds(Attempt(task=won.id, die=Die(2)))
    assert (won.chance, won.attempt_chance) == (1, counted(2, 8, 1))
    assert shown.faces == {total: SUCCESS if total <= 8 else FAILURE for total in range(2, 13)}
    assert game.do(Attempt(task=won.id, die=Die(9))).task.chance == 0
    assert game.odds(task(2, dm=-3)).faces == shown.faces
    assert game.do(task(2), Attempt(task=str(game.last + 1), die=Die(2))).task.chance == 1
