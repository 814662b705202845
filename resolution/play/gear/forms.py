from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from resolution.actions import fields
from resolution.actions.forms import ActionForm, TargetForm
from resolution.engine.commands import Command
from resolution.play.gear.rules import MoveGear, Wear


class DropGearForm(ActionForm):
    system = "babylon"
    slug = "drop"
    command_class = MoveGear
    title = _("Discard")

    by = fields.FigureField()
    weapon = fields.CatalogueField("weapons", label=_("Weapon"), required=False)
    armour = fields.CatalogueField("armour", label=_("Armour"), required=False)

    @classmethod
    def can_amend(cls, command: Command) -> bool:
        return isinstance(command, MoveGear) and bool(command.target) == ("target" in cls.base_fields)


class GiveGearForm(DropGearForm):
    slug = "give"
    title = pgettext_lazy("to another character", "Hand over")
    template = "play/gear/give.html"
    pick_questions = {"target": _("Who gets it?")}

    target = fields.FigureField()

    @property
    def thing(self) -> str:
        if not (giver := self.figure("by")):
            return ""
        carried = {("weapon", str(weapon.id)): weapon.name for weapon in giver.sheet.weapons}
        carried |= {("armour", str(piece.id)): piece.name for piece in giver.sheet.armour}
        return next((carried[item] for item in self.data.items() if item in carried), "")


class GearForm(TargetForm):
    """Shows what they carry, and issues something from the catalogue."""

    system = "babylon"
    slug = "gear"
    command_class = MoveGear
    title = _("Gear")
    submit = _("Give it to them")
    template = "play/gear/gear.html"

    item = forms.ChoiceField(label=_("Something new"))

    def prepare(self) -> None:
        # An old entry may name something that has since been archived.
        catalogue = self.state.catalogue
        listed = fields.as_choices if self.amended else fields.unarchived_choices
        stock = {"weapon": listed(catalogue.weapons.values()), "armour": listed(catalogue.armour.values())}
        self.set_choices(
            "item", [(f"{slot}:{pk}", name) for slot, items in stock.items() for pk, name in items]
        )

    def command_values(self) -> dict[str, Any]:
        values = super().command_values()
        slot, pk = values.pop("item").split(":")
        return {"weapon": None, "armour": None, slot: int(pk), **values}

    @classmethod
    def can_amend(cls, command: Command) -> bool:
        return isinstance(command, MoveGear) and command.by is None

    @classmethod
    def initial_for(cls, command: MoveGear) -> dict[str, Any]:
        item = f"weapon:{command.weapon}" if command.armour is None else f"armour:{command.armour}"
        return {**super().initial_for(command), "item": item}


class WearForm(TargetForm):
    system = "babylon"
    slug = "wear"
    command_class = Wear
    title = _("Wear or remove armour")

    armour = fields.CatalogueField("armour", label=_("Armour"), required=False)
