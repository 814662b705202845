"""Whom a fighter would attack next, and with what, if the GM changes nothing."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import cycle

from characters.sheets.frozen.catalogue import FrozenWeapon
from resolution.engine.commands import FigureId
from resolution.engine.rolls import checks
from resolution.engine.state import Fight, Figure, State
from resolution.play.attacks.rules import damage_of, unarmed


def targets(state: State, fight: Fight) -> dict[FigureId, Figure]:
    """Each fighter's last target, while that one is conscious and in this fight.

    An NPC who has a side, and no such target, is given one from the other sides.
    """
    standing = {who: state.figures[who] for who in fight.fighters if state.figures[who].conscious}
    aims = {
        who: each.target for who, each in fight.fighters.items() if each.target and each.target in standing
    }
    sides: defaultdict[str, list[FigureId]] = defaultdict(list)
    for who, figure in standing.items():
        if figure.sheet.npc:
            sides[fight.fighters[who].side].append(who)
    for npcs in sides.values():
        if against := foes(state, fight, npcs[0]):
            aims |= _spread(npcs, against, aims)
    return {who: standing[aimed] for who, aimed in aims.items()}


def foes(state: State, fight: Fight, who: FigureId) -> list[FigureId]:
    """Those of the other sides who are standing, and not hidden. A fighter with no side has none."""
    side = fight.fighters[who].side
    others = (state.figures[other] for other, each in fight.fighters.items() if each.side not in ("", side))
    return [figure.id for figure in others if side and figure.conscious and not figure.hidden]


def _spread(
    npcs: list[FigureId], foes: list[FigureId], aims: dict[FigureId, FigureId]
) -> dict[FigureId, FigureId]:
    """Shares the foes evenly. When an NPC attacks the foe that it was given, the others keep theirs."""
    dealt = dict(zip(npcs, cycle(foes)))
    shares, attackers = Counter(dealt.values()), Counter(aims[npc] for npc in npcs if npc in aims)
    given, displaced = {}, []
    for npc in (npc for npc in npcs if npc not in aims):
        if attackers[dealt[npc]] < shares[dealt[npc]]:
            given[npc] = dealt[npc]
            attackers[dealt[npc]] += 1
        else:
            displaced.append(npc)
    for npc in displaced:
        given[npc] = min(foes, key=attackers.__getitem__)
        attackers[given[npc]] += 1
    return given


def weapon(state: State, fight: Fight, figure: Figure) -> FrozenWeapon | None:
    """Their last weapon, or their best before they have chosen one. None is unarmed.

    An NPC who has run out of ammunition takes their next best.
    """
    fighter, sheet = fight.fighters[figure.id], figure.sheet
    last = next((held for held in sheet.weapons if held.id == fighter.weapon), None)
    if fighter.target and not (last and sheet.npc and not sheet.is_loaded(last)):
        return last

    def average_damage(weapon: FrozenWeapon) -> Fraction:
        check = checks.check(sheet, state.catalogue.skill_for(weapon.role), rulings=state.babylon_rulings)
        return check.without_dice(succeeds=True).chance * damage_of(weapon, sheet, state.catalogue).value

    bare = unarmed(state.babylon_rulings)
    best = max((*filter(sheet.is_loaded, sheet.weapons), bare), key=average_damage)
    return None if best is bare else best


def is_waiting_npc(fight: Fight, figure: Figure) -> bool:
    return figure.sheet.npc and figure.conscious and not fight.has_acted(figure.id)
