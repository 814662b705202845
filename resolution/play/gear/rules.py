from collections.abc import Mapping
from typing import Literal

from characters.sheets.frozen.catalogue import FrozenArmour, FrozenWeapon
from characters.sheets.frozen.row_ids import RowId
from resolution.engine.apply import rule
from resolution.engine.commands import Command, FigureId, Topic
from resolution.engine.refusals import Code
from resolution.engine.step import Step


class MoveGear(Command, topic=Topic.GEAR):
    """From `by` to `target`. With no `by` it is found, and with no `target` it is lost."""

    kind: Literal["move_gear"] = "move_gear"
    by: FigureId | None = None
    target: FigureId | None = None
    weapon: RowId | None = None
    armour: RowId | None = None
    at_end: bool = False
    """It clears what an extra was given, as the session ends. Either party may have left or died."""


@rule
def move_gear(step: Step, command: MoveGear) -> None:
    step.refuse_if(command.by == command.target, Code.NO_CHANGE)
    slot, wanted = ("weapons", command.weapon) if command.armour is None else ("armour", command.armour)
    stock: Mapping[int | None, FrozenWeapon | FrozenArmour]
    if command.by is None:
        stock = getattr(step.state.catalogue, slot)
        item = step.require(stock.get(wanted), Code.NOT_IN_CATALOGUE)
    else:
        # Gear can be taken from the fallen and the dead: it is not their action, and nothing is done to them.
        giver = step.any_figure(command.by) if command.at_end else step.figure(command.by)
        stock = {held.id: held for held in getattr(giver.sheet, slot)}
        item = step.require(stock.get(wanted), Code.NOT_CARRIED, giver)
        step.update_sheet(
            giver.id,
            worn=None if giver.sheet.worn == command.armour else giver.sheet.worn,
            **{slot: tuple(held for held in stock.values() if held is not item)},
        )
    if command.target is not None:
        receiver = step.any_figure(command.target) if command.at_end else step.target(command.target)
        carried = getattr(receiver.sheet, slot)
        step.refuse_if(any(held.id == item.id for held in carried), Code.ALREADY_CARRIED, receiver)
        step.update_sheet(receiver.id, **{slot: (*carried, item)})
    step.report(thing=item.name)


class Wear(Command, topic=Topic.GEAR):
    kind: Literal["wear"] = "wear"
    target: FigureId
    armour: RowId | None


@rule
def wear(step: Step, command: Wear) -> None:
    wearer = step.target(command.target)
    step.refuse_if(wearer.sheet.worn == command.armour, Code.NO_CHANGE, wearer)
    step.update_sheet(wearer.id, worn=command.armour)
    changed = wearer if command.armour is None else step.figure(wearer.id)
    step.report(thing=step.require(changed.sheet.worn_armour, Code.NOT_CARRIED, wearer).name)
