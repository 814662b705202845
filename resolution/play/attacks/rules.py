from dataclasses import replace
from typing import Literal

from characters.sheets.frozen.catalogue import Catalogue, FrozenWeapon, SkillRole
from characters.sheets.frozen.row_ids import RowId
from characters.sheets.frozen.sheet import Sheet
from characters.sheets.frozen.totals import Total, TotalPart
from resolution.engine.apply import rule
from resolution.engine.commands import Command, FigureId, RollCommand, Topic
from resolution.engine.refusals import Code
from resolution.engine.rolls import checks
from resolution.engine.rolls.checks import Check, Verdict
from resolution.engine.rulings import BABYLON_4, BabylonRulings
from resolution.engine.state import Deed, DeedKind, Figure
from resolution.engine.step import Step
from resolution.play.attacks import marked_hits
from resolution.play.fights.rules import add_deed, join_same_fight, remember_aim
from resolution.play.items.rules import spend_ammo
from resolution.play.skills.rules import make_roll

UNARMED = FrozenWeapon(0, "", SkillRole.MELEE, BABYLON_4.unarmed_damage)


def unarmed(rulings: BabylonRulings) -> FrozenWeapon:
    return replace(UNARMED, damage=rulings.unarmed_damage)


def damage_of(weapon: FrozenWeapon, sheet: Sheet, catalogue: Catalogue) -> Total:
    skill = catalogue.skill_for(weapon.role)
    return Total(weapon.damage, sheet.damage_bonuses(skill.id) if skill else ())


def damage_dealt(rulings: BabylonRulings, damage: Total, verdict: Verdict, soak: TotalPart | None) -> int:
    if not verdict.succeeded:
        return 0
    extra = rulings.critical_damage if verdict is Verdict.CRITICAL else 0
    return max(0, damage.value + extra - (soak.amount if soak else 0))


def attack_check(
    rulings: BabylonRulings,
    catalogue: Catalogue,
    sheet: Sheet,
    weapon: FrozenWeapon,
    defence: int,
    modifier: int = 0,
) -> Check:
    harder = rulings.unskilled_attack == "ten"
    skill = catalogue.skill_for(weapon.role)
    check = checks.check(sheet, skill, defence, modifier, harder_unskilled=harder, rulings=rulings)
    return check.without_dice(succeeds=True)


class Attack(RollCommand, topic=Topic.ATTACKS):
    kind: Literal["attack"] = "attack"
    by: FigureId
    target: FigureId
    weapon: RowId | None = None
    extra_damage: int = 0
    """Added to a hit. It may be negative, but a hit never heals."""
    damage_reason: str = ""


@rule
def attack(step: Step, command: Attack) -> None:
    attacker, target = step.actor(command.by), step.target(command.target)
    in_fight = join_same_fight(step, attacker, target)
    weapon = chosen_weapon(step, attacker, command.weapon)
    check = check_to_hit(step, attacker, target, weapon, command.modifier)
    roll = make_roll(step, attacker, check, command.die, command.merit)
    ammo = spend_ammo(step, attacker, weapon)
    damage = damage_of(weapon, attacker.sheet, step.state.catalogue)
    if command.extra_damage:
        damage = Total(damage.base, (*damage.parts, TotalPart(command.damage_reason, command.extra_damage)))
    rulings = step.rulings(BabylonRulings)
    soak = target.sheet.soak_under(rulings)
    dealt = damage_dealt(rulings, damage, roll.verdict, soak)
    step.report(damage=damage, critical_damage=rulings.critical_damage, soak=soak, amount=dealt)
    if in_fight:
        remember_aim(step, attacker.id, target.id, command.weapon)
    add_deed(step, Deed(DeedKind.ATTACK, attacker.id, target.id, roll.verdict, damage=dealt, ammo=ammo))
    marked_hits.note_hit(step, target.id, dealt, fight=in_fight, unseen=attacker.hidden)


def chosen_weapon(step: Step, attacker: Figure, weapon: int | None) -> FrozenWeapon:
    """None means unarmed."""
    carried: dict[int | None, FrozenWeapon] = {held.id: held for held in attacker.sheet.weapons}
    carried[None] = unarmed(step.rulings(BabylonRulings))
    return step.require(carried.get(weapon), Code.NOT_CARRIED, attacker)


def check_to_hit(
    step: Step, attacker: Figure, target: Figure, weapon: FrozenWeapon, modifier: int = 0
) -> Check:
    rulings = step.rulings(BabylonRulings)
    defence = target.sheet.defence_under(rulings)
    step.report(thing=weapon.name, defence=defence)
    return attack_check(rulings, step.state.catalogue, attacker.sheet, weapon, defence.value, modifier)


class Hazard(Command, topic=Topic.HARM):
    kind: Literal["hazard"] = "hazard"
    victims: tuple[FigureId, ...]
    amount: int
    cause: str = ""

    @property
    def subjects(self) -> tuple[FigureId, ...]:
        return self.victims


@rule
def hazard(step: Step, command: Hazard) -> None:
    step.rulings(BabylonRulings)
    for who in dict.fromkeys(command.victims):
        step.set_health(who, step.target(who).health - command.amount)
        marked_hits.note_hit(step, who, command.amount)


class AdjustHealth(Command, topic=Topic.HARM):
    kind: Literal["adjust_health"] = "adjust_health"
    target: FigureId
    amount: int
    marked: bool = False
    """By the player, so it may be a hit that a GM enters too."""
    another: bool = False
    """The player has said that it isn't one that a GM has entered."""


@rule
def adjust_health(step: Step, command: AdjustHealth) -> None:
    step.rulings(BabylonRulings)
    target = step.target(command.target)
    step.refuse_if(not command.amount, Code.NO_CHANGE, target)
    step.refuse_if(command.amount > 0 and not target.hurt, Code.NOT_HURT, target)
    amount = command.amount
    if command.marked and amount < 0:
        amount = -marked_hits.not_yet_entered(step, target.id, -amount, another=command.another)
    step.set_health(target.id, target.health + amount)
