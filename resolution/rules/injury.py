"""Attacks, hazards and Health by hand."""

from dataclasses import replace

from characters.sheets.frozen.catalogue import Catalogue, FrozenWeapon, SkillRole
from characters.sheets.frozen.sheet import Sheet
from characters.sheets.frozen.totals import Total, TotalPart
from resolution.rules import checks, commands, fights, marks, skills, supplies
from resolution.rules.checks import Check, Roll, Verdict
from resolution.rules.engine import rule
from resolution.rules.refusals import Code
from resolution.rules.rulings import BABYLON_4, BabylonRulings
from resolution.rules.state import Deed, DeedKind, Figure
from resolution.rules.step import Step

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


@rule
def attack(step: Step, command: commands.Attack) -> None:
    attacker, target = step.actor(command.by), step.target(command.target)
    in_fight = fights.engage(step, attacker, target)
    weapon, roll = strike(step, attacker, target, command)
    ammo = supplies.spend_ammo(step, attacker, weapon)
    damage = damage_of(weapon, attacker.sheet, step.state.catalogue)
    if command.extra_damage:
        damage = Total(damage.base, (*damage.parts, TotalPart(command.damage_reason, command.extra_damage)))
    rulings = step.rulings(BabylonRulings)
    soak = target.sheet.soak_under(rulings)
    dealt = damage_dealt(rulings, damage, roll.verdict, soak)
    step.report(damage=damage, critical_damage=rulings.critical_damage, soak=soak, amount=dealt)
    if in_fight:
        fights.remember_aim(step, command)
    fights.act(step, Deed(DeedKind.ATTACK, attacker.id, target.id, roll.verdict, damage=dealt, ammo=ammo))
    marks.note_hit(step, target.id, dealt, fight=in_fight, unseen=attacker.hidden)


def strike(
    step: Step, attacker: Figure, target: Figure, command: commands.Attack | commands.ConfirmKill
) -> tuple[FrozenWeapon, Roll]:
    """The attack roll alone."""
    rulings, catalogue = step.rulings(BabylonRulings), step.state.catalogue
    carried: dict[int | None, FrozenWeapon] = {held.id: held for held in attacker.sheet.weapons}
    carried[None] = unarmed(rulings)
    weapon = step.found(carried.get(command.weapon), Code.NOT_CARRIED, attacker)
    defence = target.sheet.defence_under(rulings)
    modifier = command.modifier if isinstance(command, commands.Attack) else 0
    check = attack_check(rulings, catalogue, attacker.sheet, weapon, defence.value, modifier)
    step.report(thing=weapon.name, defence=defence)
    return weapon, skills.roll(step, attacker, check, command.die, command.merit)


@rule
def hazard(step: Step, command: commands.Hazard) -> None:
    step.rulings(BabylonRulings)
    for who in dict.fromkeys(command.victims):
        step.set_health(who, step.target(who).health - command.amount)
        marks.note_hit(step, who, command.amount)


@rule
def adjust_health(step: Step, command: commands.AdjustHealth) -> None:
    step.rulings(BabylonRulings)
    target = step.target(command.target)
    step.refuse_if(not command.amount, Code.NO_CHANGE, target)
    step.refuse_if(command.amount > 0 and not target.hurt, Code.NOT_HURT, target)
    amount = command.amount
    if command.marked and amount < 0:
        amount = -marks.not_yet_entered(step, target.id, -amount, another=command.another)
    step.set_health(target.id, target.health + amount)
