"""The ways to die. For a PC, each is a GM's own entry."""

from characters.sheets.frozen.sheet import Fate
from resolution.rules import commands, conditions, fights, injury, traveller
from resolution.rules.consequences import fallen
from resolution.rules.engine import rule
from resolution.rules.entered import FigureId
from resolution.rules.refusals import Code
from resolution.rules.rulings import BabylonRulings
from resolution.rules.state import Declaration, Deed, DeedKind
from resolution.rules.step import Step, without


@rule
def declare_kill(step: Step, command: commands.DeclareKill) -> None:
    step.rulings(BabylonRulings)
    killer, victim = step.actor(command.by), step.target(command.target)
    step.refuse_if(victim.conscious, Code.TARGET_NOT_DOWN, victim)
    step.refuse_if(victim.id in step.state.declarations, Code.ALREADY_DECLARED, victim)
    fight = fights.engage(step, killer, victim)
    in_round = (fight.id, fight.round) if fight else None
    declaration = Declaration(killer.id, step.moment.at, in_round, id=step.moment.number)
    step.change(declarations={**step.state.declarations, victim.id: declaration})
    fights.act(step, Deed(DeedKind.DECLARE_KILL, killer.id, victim.id))


@rule
def interrupt_kill(step: Step, command: commands.InterruptKill) -> None:
    _close_declaration(step, command)


@rule
def confirm_kill(step: Step, command: commands.ConfirmKill) -> None:
    declaration = _close_declaration(step, command)
    victim = step.target(command.target)
    step.refuse_if(step.state.round_open(declaration), Code.ROUND_OPEN, victim)
    if step.rulings(BabylonRulings).rolls_killing_blow:
        _, roll = injury.strike(step, step.actor(declaration.killer), victim, command)
        if not roll.verdict.succeeded:
            return
    kill(step, victim.id)


@rule
def narrative_death(step: Step, command: commands.NarrativeDeath) -> None:
    kill(step, step.target(command.target).id)


@rule
def die_of_wounds(step: Step, command: commands.DieOfWounds) -> None:
    figure = step.target(command.target)
    step.refuse_if(not traveller.at_deaths_door(figure), Code.NOT_DYING, figure)
    kill(step, figure.id)


@rule
def set_fate(step: Step, command: commands.SetFate) -> None:
    step.rulings(BabylonRulings)
    npc = step.figure(command.target)
    step.refuse_if(not npc.sheet.npc, Code.NOT_AN_NPC, npc)
    dead = npc.health == 0 and command.fate is Fate.DEAD
    step.refuse_if((npc.sheet.at_zero, npc.sheet.dead) == (command.fate, dead), Code.NO_CHANGE, npc)
    step.update_sheet(npc.id, at_zero=command.fate, dead=dead)


@rule
def from_paper(step: Step, command: commands.FromPaper) -> None:
    figure = step.target(command.target)
    if command.health is not None:
        step.rulings(BabylonRulings)
        step.set_health(figure.id, command.health)
        fights.mark_landed(step, figure.id)
        conditions.drop_damage_due(step, figure.id)
        if command.leaves_medlab and not step.anyone(figure.id).hurt:
            step.change(treatments=without(step.state.treatments, figure.id))
    for key, left in command.uses_left.items():
        uses = next((merit.uses for merit in figure.sheet.merits if merit.key == key), None)
        spent, count = step.anyone(figure.id).spent, step.found(uses, Code.NOT_CARRIED, figure) - left
        step.update(figure.id, spent={**spent, key: count} if count > 0 else without(spent, key))
    if command.first_aid_used is not None:
        step.update(figure.id, first_aid_used=command.first_aid_used)
    if command.wounds is not None:
        traveller.set_wounds(step, figure, command.wounds)
    if command.dead:
        kill(step, figure.id)
    elif command.health == 0 and figure.conscious:
        # The paper says that they lived, whatever their sheet has for 0 Health.
        step.put(fallen(step, step.state.figures[figure.id]))


def _close_declaration(step: Step, command: commands.InterruptKill | commands.ConfirmKill) -> Declaration:
    victim = step.target(command.target)
    declaration = step.found(step.state.declarations.get(victim.id), Code.NO_DECLARATION, victim)
    step.refuse_if_stale(command.declaration, declaration.id, Code.OTHER_DECLARATION, victim)
    step.report(actor=step.anyone(declaration.killer).id)
    step.change(declarations=without(step.state.declarations, victim.id))
    return declaration


def kill(step: Step, who: FigureId) -> None:
    step.update(who, health=0)
    step.update_sheet(who, dead=True)
