from typing import Literal

from characters.sheets.frozen.catalogue import FrozenItem, FrozenWeapon
from characters.sheets.frozen.row_ids import RowId
from characters.sheets.frozen.sheet import MAX_COUNT
from resolution.engine.apply import rule
from resolution.engine.commands import Command, FigureId, Topic
from resolution.engine.outcomes import EventKind
from resolution.engine.refusals import Code
from resolution.engine.state import Deed, DeedKind, Figure
from resolution.engine.step import Step, without
from resolution.play.fights.rules import add_deed, join_same_fight


class MoveItem(Command, topic=Topic.SUPPLIES):
    """From `by` to `target`. With no `by` it is granted, and with no `target` it is spent or lost."""

    kind: Literal["move_item"] = "move_item"
    by: FigureId | None = None
    target: FigureId | None = None
    item: RowId
    count: int = 1
    reason: str = ""
    at_end: bool = False
    """It clears what an extra was given, as the session ends. Either party may have left or died."""


@rule
def move_item(step: Step, command: MoveItem) -> None:
    item, count = _item(step, command.item), command.count
    step.refuse_if(command.by == command.target or count < 1, Code.NO_CHANGE)
    if command.by is not None:
        # Items can be taken from the fallen and the dead.
        giver = step.any_figure(command.by) if command.at_end else step.figure(command.by)
        step.refuse_if(giver.sheet.count(item.id) < count, Code.NOT_ENOUGH, giver)
        step.set_count(giver.id, item.id, giver.sheet.count(item.id) - count)
    if command.target is not None:
        receiver = step.any_figure(command.target) if command.at_end else step.target(command.target)
        step.refuse_if(receiver.sheet.count(item.id) + count > MAX_COUNT, Code.TOO_MANY, receiver)
        step.set_count(receiver.id, item.id, receiver.sheet.count(item.id) + count)


class UseItem(Command, topic=Topic.SUPPLIES):
    kind: Literal["use_item"] = "use_item"
    by: FigureId
    target: FigureId
    item: RowId


@rule
def use_item(step: Step, command: UseItem) -> None:
    user, target, item = step.actor(command.by), step.target(command.target), _item(step, command.item)
    step.refuse_if(not user.sheet.count(item.id), Code.NOT_ENOUGH, user)
    step.refuse_if(not item.usable, Code.NOT_USABLE)
    heals = item.heals if step.state.rulings.has_health else 0
    if heals and not (item.causes or item.cures):
        step.refuse_if(not target.hurt, Code.NOT_HURT, target)
        step.refuse_if(target.sheet.resists_treatment, Code.NEEDS_STORY, target)
    join_same_fight(step, user, target)
    if not item.kept:
        step.set_count(user.id, item.id, user.sheet.count(item.id) - 1)
    step.report(amount=heals)
    deed = Deed(
        DeedKind.USE_ITEM,
        user.id,
        target.id,
        healing=heals,
        text=item.name,
        causes=item.causes,
        cures=item.cures,
        cures_saved=item.cures_saved,
    )
    add_deed(step, deed)


class ChangePool(Command, topic=Topic.SUPPLIES):
    """Below 0 it spends, and above 0 it regains."""

    kind: Literal["change_pool"] = "change_pool"
    target: FigureId
    pool: RowId
    amount: int


@rule
def change_pool(step: Step, command: ChangePool) -> None:
    figure = step.target(command.target)
    pool = step.require(step.state.catalogue.pools.get(command.pool), Code.NOT_IN_CATALOGUE)
    size, before = figure.sheet.pool_size(pool.id), figure.pool_left(pool.id)
    after = min(size, before + command.amount)
    step.refuse_if(after < 0, Code.NOT_ENOUGH, figure)
    step.refuse_if(after == before, Code.NO_CHANGE, figure)
    pool_spent = (
        {**figure.pool_spent, pool.id: size - after} if after < size else without(figure.pool_spent, pool.id)
    )
    step.update(figure.id, pool_spent=pool_spent)
    step.add_event(EventKind.POOL, figure.id, before=before, after=after, attribute=pool.name, thing=pool.id)
    step.report(thing=pool.name)


def spend_ammo(step: Step, attacker: Figure, weapon: FrozenWeapon) -> int | None:
    """Returns the item, if one was spent."""
    step.refuse_if(not attacker.sheet.is_loaded(weapon), Code.NO_AMMO, attacker)
    if weapon.ammo and (left := attacker.sheet.count(weapon.ammo)):
        step.set_count(attacker.id, weapon.ammo, left - 1)
        return weapon.ammo
    return None


def _item(step: Step, item: int) -> FrozenItem:
    found = step.require(step.state.catalogue.items.get(item), Code.NOT_IN_CATALOGUE)
    step.report(thing=found.name)
    return found
