from typing import Literal

from characters.sheets.frozen.row_ids import MeritKey, RowId
from characters.sheets.frozen.sheet import Fate
from resolution.engine.apply import rule
from resolution.engine.commands import Command, Die, FigureId, Topic
from resolution.engine.refusals import BLEEDING, Code
from resolution.engine.rulings import BabylonRulings
from resolution.engine.state import Declaration, Deed, DeedKind
from resolution.engine.step import Step, without
from resolution.play.attacks.rules import check_to_hit, chosen_weapon
from resolution.play.fights.rules import add_deed, join_same_fight
from resolution.play.skills.rules import make_roll


class DeclareKill(Command, topic=Topic.DEATH):
    kind: Literal["declare_kill"] = "declare_kill"
    by: FigureId
    target: FigureId


@rule
def declare_kill(step: Step, command: DeclareKill) -> None:
    step.rulings(BabylonRulings)
    killer, victim = step.actor(command.by), step.target(command.target)
    step.refuse_if(victim.conscious, Code.TARGET_NOT_DOWN, victim)
    step.refuse_if(victim.id in step.state.declarations, Code.ALREADY_DECLARED, victim)
    fight = join_same_fight(step, killer, victim)
    in_round = (fight.id, fight.round) if fight else None
    declaration = Declaration(killer.id, step.moment.at, in_round, id=step.moment.number)
    step.change(declarations={**step.state.declarations, victim.id: declaration})
    add_deed(step, Deed(DeedKind.DECLARE_KILL, killer.id, victim.id))


class InterruptKill(Command, topic=Topic.DEATH):
    kind: Literal["interrupt"] = "interrupt"
    target: FigureId
    declaration: int | None = None
    """The one that the page showed."""


@rule
def interrupt_kill(step: Step, command: InterruptKill) -> None:
    _close_declaration(step, command)


class ConfirmKill(Command, topic=Topic.DEATH):
    kind: Literal["confirm_kill"] = "confirm_kill"
    target: FigureId
    die: Die | None = None
    weapon: RowId | None = None
    merit: MeritKey | None = None
    declaration: int | None = None
    """The one that the page showed."""


@rule
def confirm_kill(step: Step, command: ConfirmKill) -> None:
    declaration = _close_declaration(step, command)
    victim = step.target(command.target)
    step.refuse_if(step.state.round_open(declaration), Code.ROUND_OPEN, victim)
    if step.rulings(BabylonRulings).rolls_killing_blow:
        killer = step.actor(declaration.killer)
        check = check_to_hit(step, killer, victim, chosen_weapon(step, killer, command.weapon))
        if not make_roll(step, killer, check, command.die, command.merit).verdict.succeeded:
            return
    kill(step, victim.id)


class NarrativeDeath(Command, topic=Topic.DEATH):
    kind: Literal["narrative_death"] = "narrative_death"
    target: FigureId
    cause: str = ""
    warned: bool = False
    warning: Literal["", "sent", "opened"] = ""
    """How far a message that warned the player had got."""


@rule
def narrative_death(step: Step, command: NarrativeDeath) -> None:
    kill(step, step.target(command.target).id)


class BleedOut(Command, topic=Topic.DEATH):
    kind: Literal["bleed_out"] = "bleed_out"
    target: FigureId


@rule
def bleed_out(step: Step, command: BleedOut) -> None:
    victim = step.target(command.target)
    bleeds_until = step.require(victim.bleeds_until, Code.NOT_BLEEDING, victim)
    step.refuse_if(step.moment.at < bleeds_until, Code.TOO_SOON, victim, BLEEDING)
    kill(step, victim.id)


class SetFate(Command, topic=Topic.DEATH):
    kind: Literal["set_fate"] = "set_fate"
    target: FigureId
    fate: Fate


@rule
def set_fate(step: Step, command: SetFate) -> None:
    step.rulings(BabylonRulings)
    npc = step.figure(command.target)
    step.refuse_if(not npc.sheet.npc, Code.NOT_AN_NPC, npc)
    dead = npc.health == 0 and command.fate is Fate.DEAD
    step.refuse_if((npc.sheet.at_zero, npc.sheet.dead) == (command.fate, dead), Code.NO_CHANGE, npc)
    step.update_sheet(npc.id, at_zero=command.fate, dead=dead)


def _close_declaration(step: Step, command: InterruptKill | ConfirmKill) -> Declaration:
    victim = step.target(command.target)
    declaration = step.require(step.state.declarations.get(victim.id), Code.NO_DECLARATION, victim)
    step.refuse_if_stale(command.declaration, declaration.id, Code.OTHER_DECLARATION, victim)
    step.report(actor=step.any_figure(declaration.killer).id)
    step.change(declarations=without(step.state.declarations, victim.id))
    return declaration


def kill(step: Step, who: FigureId) -> None:
    step.update(who, health=0)
    step.update_sheet(who, dead=True)
