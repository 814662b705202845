"""Babylon 4: gear changing hands."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from resolution.actions import fields
from resolution.actions.base import ActionForm, TargetForm
from resolution.rules import commands


class DropForm(ActionForm):
    makes = commands.MoveGear
    title = _("Take away")

    by = fields.FigureField()
    weapon = fields.IdField(required=False)
    armour = fields.IdField(required=False)


class GiveForm(DropForm):
    title = _("Hand over")
    template = "actions/give.html"
    picks = {"target": _("Who gets it?")}

    target = fields.FigureField()

    @property
    def thing(self) -> str:
        if not (giver := self.figure("by")):
            return ""
        carried = {("weapon", str(weapon.id)): weapon.name for weapon in giver.sheet.weapons}
        carried |= {("armour", str(piece.id)): piece.name for piece in giver.sheet.armour}
        return next((carried[item] for item in self.given.items() if item in carried), "")


class GearForm(TargetForm):
    """Shows what they carry, and issues something from the catalogue."""

    makes = commands.MoveGear
    title = _("Gear")
    submit = _("Give it to them")
    template = "actions/gear.html"

    item = forms.ChoiceField(label=_("Something new"))

    def prepare(self) -> None:
        catalogue = self.state.catalogue
        stock = {
            "weapon": fields.offered(catalogue.weapons.values()),
            "armour": fields.offered(catalogue.armour.values()),
        }
        self.offer("item", [(f"{slot}:{pk}", name) for slot, items in stock.items() for pk, name in items])

    def values(self) -> dict[str, Any]:
        values = super().values()
        slot, pk = values.pop("item").split(":")
        return {slot: int(pk), **values}


class WearForm(TargetForm):
    makes = commands.Wear
    title = _("Wear or remove armour")

    armour = fields.IdField(required=False)
