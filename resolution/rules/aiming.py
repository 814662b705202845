"""Whom a fighter would attack next, and with what, if the GM changes nothing."""

from fractions import Fraction

from characters.sheet import Weapon
from resolution.rules import d10
from resolution.rules.injury import UNARMED, damage_of
from resolution.rules.state import Fight, Figure, State


def target(state: State, fight: Fight, figure: Figure) -> Figure | None:
    """Their last target, while that one is conscious and in this fight."""
    aimed = fight.fighters[figure.id].target
    return (
        state.figures[aimed] if aimed and aimed in fight.fighters and state.figures[aimed].conscious else None
    )


def weapon(state: State, fight: Fight, figure: Figure) -> Weapon | None:
    """Their last weapon, or their best before they have chosen one. None is unarmed."""
    fighter = fight.fighters[figure.id]
    if fighter.target:
        return next((held for held in figure.sheet.weapons if held.id == fighter.weapon), None)

    def average_damage(weapon: Weapon) -> Fraction:
        chance = d10.check(figure.sheet, state.catalogue.skill_for(weapon.role)).chance
        return chance * damage_of(weapon, figure.sheet, state.catalogue).value

    best = max((*figure.sheet.weapons, UNARMED), key=average_damage)
    return None if best is UNARMED else best


def is_ready_npc(state: State, fight: Fight, figure: Figure) -> bool:
    """Whether "Roll the NPCs" would attack for them."""
    waiting = figure.conscious and not fight.has_acted(figure.id)
    return figure.sheet.npc and waiting and target(state, fight, figure) is not None
