"""How a fight is likely to end, found by playing it many times. It changes nothing.

The attack rule says what each roll would do. The rounds are then played with plain integers.
"""

import random
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from threading import Lock
from typing import NamedTuple

from characters.sheets.frozen.sheet import Sheet, sorted_counts
from characters.sheets.frozen.totals import TotalPart
from resolution.engine.commands import FigureId
from resolution.engine.state import Fight, Figure, State
from resolution.play.attacks.rules import attack_check, damage_dealt, damage_of, unarmed

MAX_FIGHTERS = 80
MAX_ROUNDS = 50
# With 2,401 plays, a chance is good to 2 points in 100, nineteen times in twenty.
PLAYS = 2500
ATTACKS_BETWEEN_PAUSES = 400

Damages = tuple[int, ...]
"""The damage for each throw of the dice. All the throws are equally likely."""

# One at a time, so that several GMs' forecasts can't take the processor from taps.
_playing = Lock()


class TooLargeError(Exception):
    pass


@dataclass(frozen=True)
class Forecast:
    wins: Mapping[str, Fraction]
    """Each side's chance of being the one left standing."""
    none_stand: Fraction
    undecided: Fraction
    """The chance that two sides still stand after the last round."""
    falls: Mapping[FigureId, Fraction]
    rounds: int
    """The median."""


class Attacks(NamedTuple):
    """What one fighter would use against one target."""

    shots: tuple[tuple[int, Damages], ...]
    """The weapons that can run out, the best first, each with the item that it spends."""
    otherwise: Damages
    """The best weapon that can't."""


class _Fighter(NamedTuple):
    side: int
    health: int
    items: tuple[tuple[int, int], ...]
    """The count of each ammunition that they may fire."""
    against: tuple[Attacks, ...]
    """For each fighter in turn."""


class _Tally(NamedTuple):
    wins: list[int]
    none_stand: int
    stands: list[int]
    lengths: list[int]


def simulate(state: State, sides: Mapping[FigureId, str]) -> Forecast:
    """From the fighters as they stand. Raises `TooLargeError`."""
    # Sorted, so that the order in which they joined doesn't change the answer.
    standing = sorted(
        (f for who in sides if (f := state.figures[who]).conscious), key=lambda f: (f.name, f.id)
    )
    if len(standing) > MAX_FIGHTERS:
        raise TooLargeError
    names = sorted(set(sides.values()))
    with _playing:
        fighters = tuple(_fighter(state, each, names.index(sides[each.id]), standing) for each in standing)
        tally = _play(fighters, len(names))
    stands = {figure.id: count for figure, count in zip(standing, tally.stands, strict=True)}
    return Forecast(
        wins={name: Fraction(tally.wins[names.index(name)], PLAYS) for name in sides.values()},
        none_stand=Fraction(tally.none_stand, PLAYS),
        undecided=Fraction(PLAYS - sum(tally.wins) - tally.none_stand, PLAYS),
        falls={who: Fraction(PLAYS - stands.get(who, 0), PLAYS) for who in sides},
        rounds=sorted(tally.lengths)[PLAYS // 2],
    )


def with_shots_unspent(state: State, fight: Fight) -> State:
    """The forecast plays this round again, so each shot that has yet to land is given back."""
    figures = dict(state.figures)
    for deed in fight.deeds:
        if deed.ammo and not deed.landed:
            sheet = figures[deed.by].sheet
            items = sorted_counts({**dict(sheet.items), deed.ammo: sheet.count(deed.ammo) + 1})
            figures[deed.by] = replace(figures[deed.by], sheet=replace(sheet, items=items))
    return replace(state, figures=figures)


def best_attacks(state: State, sheet: Sheet, defence: int, soak: TotalPart | None = None) -> Attacks:
    """By the damage that each does on average. Unarmed is one, and a tie goes to the first by name."""
    rulings, options = state.babylon_rulings, []
    for weapon in (unarmed(rulings), *filter(sheet.is_loaded, sheet.weapons)):
        check = attack_check(rulings, state.catalogue, sheet, weapon, defence)
        damage = damage_of(weapon, sheet, state.catalogue)
        damages: Damages = ()
        for total, ways in rulings.rolls.ways.items():
            damages += (damage_dealt(rulings, damage, check.verdict(total), soak),) * ways
        options.append((-sum(damages), (weapon.name or "Unarmed").casefold(), damages, weapon.ammo or 0))
    ranked = [(ammo, damages) for _total, _name, damages, ammo in sorted(options)]
    endless = next(place for place, (ammo, _damages) in enumerate(ranked) if not ammo)
    return Attacks(tuple(ranked[:endless]), ranked[endless][1])


def _fighter(state: State, attacker: Figure, side: int, targets: Sequence[Figure]) -> _Fighter:
    attacks, rulings = cache(partial(best_attacks, state, attacker.sheet)), state.babylon_rulings
    _pause()
    against = tuple(
        attacks(target.sheet.defence_under(rulings).value, target.sheet.soak_under(rulings))
        for target in targets
    )
    fired = sorted({ammo for each in against for ammo, _damages in each.shots})
    items = tuple((ammo, attacker.sheet.count(ammo)) for ammo in fired)
    return _Fighter(side, attacker.health, items, against)


def _play(fighters: tuple[_Fighter, ...], sides: int) -> _Tally:
    # Seeded, and only `random()`, whose sequence is the same in every version of Python.
    chance = random.Random(0).random
    teams = [[n for n, each in enumerate(fighters) if each.side == side] for side in range(sides)]
    against = [each.against for each in fighters]
    loaded = {n: dict(each.items) for n, each in enumerate(fighters) if each.items}
    wins, stands, lengths, none_stand, attacks = [0] * sides, [0] * len(fighters), [], 0, 0
    for _ in range(PLAYS):
        health, left, rounds = [each.health for each in fighters], [team for team in teams if team], 0
        carried = {n: items.copy() for n, items in loaded.items()}
        while len(left) > 1 and rounds < MAX_ROUNDS:
            for team in left:
                foes = [foe for other in left if other is not team for foe in other]
                for attacker in team:
                    target = foes[int(chance() * len(foes))]
                    shots, damages = against[attacker][target]
                    if shots:
                        items = carried[attacker]
                        for ammo, shot in shots:
                            if items[ammo]:
                                items[ammo] -= 1
                                damages = shot
                                break
                    health[target] -= damages[int(chance() * len(damages))]
                attacks += len(team)
            left = [up for team in left if (up := [each for each in team if health[each] > 0])]
            rounds += 1
            if attacks > ATTACKS_BETWEEN_PAUSES:
                attacks = 0
                _pause()
        lengths.append(rounds)
        none_stand += not left
        if len(left) == 1:
            wins[fighters[left[0][0]].side] += 1
        for team in left:
            for each in team:
                stands[each] += 1
    return _Tally(wins, none_stand, stands, lengths)


def _pause() -> None:
    """Let other threads run. Otherwise a GM's tap waits 5 ms for Python's lock after each query."""
    time.sleep(0)
