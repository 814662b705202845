from collections import Counter
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.models.supplies import MAX_POOL
from characters.sheets.frozen.catalogue import FrozenItem, FrozenPool
from resolution.actions import fields
from resolution.actions.forms import ActionForm, SeveralCommandsForm, TargetForm
from resolution.actions.picking import Suggestion
from resolution.engine.commands import Command
from resolution.engine.refusals import Code, Refused
from resolution.play.gear.rules import MoveGear
from resolution.play.items.rules import ChangePool, MoveItem, UseItem


class ItemForm(ActionForm):
    """For an item that someone has."""

    by = fields.FigureField()
    item = fields.CatalogueField("items", label=_("Item"))

    @property
    def thing(self) -> FrozenItem | None:
        return self.state.catalogue.items.get(fields.whole_number(self.data.get("item")) or 0)

    @property
    def held(self) -> int:
        return self.subject.sheet.count(self.thing.id) if self.subject and self.thing else 0


class TakeItemForm(ItemForm):
    """Its page offers all that can be done with the item."""

    slug = "item"
    command_class = MoveItem
    title = _("Take away")
    template = "play/items/item.html"
    advanced_field_names = ("reason", "secret")

    count = fields.CountField()
    reason = fields.LogReasonField()

    @classmethod
    def can_amend(cls, command: Command) -> bool:
        return isinstance(command, MoveItem) and command.target is None


class GiveItemForm(ItemForm):
    slug = "give-item"
    command_class = MoveItem
    title = pgettext_lazy("to another character", "Hand over")
    template = "play/items/with_item.html"
    pick_questions = {"target": _("Who gets it?")}
    advanced_field_names = ("reason", "secret")

    target = fields.FigureField()
    count = fields.ChosenCountField()
    reason = fields.LogReasonField()

    @classmethod
    def can_amend(cls, command: Command) -> bool:
        return isinstance(command, MoveItem) and bool(command.by and command.target)


class UseItemForm(ItemForm):
    slug = "use"
    command_class = UseItem
    title = pgettext_lazy("verb", "Use")
    submit = _("Use it")
    template = "play/items/with_item.html"
    pick_questions = {"target": _("On whom?")}

    target = fields.FigureField()

    def suggestions(self) -> list[Suggestion]:
        fight = self.state.fight_of(self.data.get("by", ""))
        return [Suggestion(f) for f in self.picker.others_than("by") if fight and f.id in fight.fighters]


class NewItemForm(ActionForm):
    template = "play/items/grant.html"
    advanced_field_names = ("reason", "secret")

    item = fields.PickOneField(label=_("Item"))
    count = fields.CountField()
    reason = fields.LogReasonField()

    def prepare(self) -> None:
        # Someone may still hold what has been archived, and an old entry may name it.
        wanted = self.data.get("item")
        items = (i for i in self.state.catalogue.items.values() if not i.archived or str(i.id) == wanted)
        # The most widely held comes first, as that is usually money.
        holders = Counter(held.id for figure in self.state.figures.values() for held in figure.sheet.items)
        self.set_choices("item", fields.as_choices(sorted(items, key=lambda item: -holders[item.id])))


class GrantForm(TargetForm, NewItemForm):
    slug = "grant"
    command_class = MoveItem
    title = _("Grant an item")
    submit = _("Give it to them")

    @classmethod
    def can_amend(cls, command: Command) -> bool:
        return isinstance(command, MoveItem) and command.by is None


class PayForm(SeveralCommandsForm, NewItemForm):
    """An entry for each, so that one can be corrected alone. Undo takes back the whole tap."""

    slug = "pay"
    title = _("Pay several")
    submit = _("Give that to each")
    pick_many_field = "who"

    who = fields.FiguresField()

    def plan(self) -> list[Command]:
        values = self.command_values()
        return [MoveItem(target=who, **values) for who in values.pop("who")]


class LootForm(SeveralCommandsForm):
    slug = "loot"
    title = _("Loot everything")
    pick_questions = {"target": _("Who takes it all?")}
    subject_fields = ("by",)

    by = fields.FigureField()
    target = fields.FigureField()

    def plan(self) -> list[Command]:
        values, state = self.command_values(), self.state
        victim, looter = (state.figures.get(values[name]) for name in ("by", "target"))
        if not (victim and looter):
            raise Refused(Code.NOT_PRESENT)
        loot, own = victim.sheet, looter.sheet
        # Nobody carries two of one weapon or armour, so a second stays with its owner.
        moves: list[Command] = [
            *(MoveItem(item=pk, count=n, **values) for pk, n in loot.items if pk in state.catalogue.items),
            *(MoveGear(weapon=each.id, **values) for each in loot.weapons if each not in own.weapons),
            *(MoveGear(armour=each.id, **values) for each in loot.armour if each not in own.armour),
        ]
        if not moves:
            raise Refused(Code.NOTHING_TO_TAKE, victim.id, victim.name)
        return moves


class SpendPoolForm(TargetForm):
    slug = "spend"
    command_class = ChangePool
    title = _("Spend")
    template = "play/items/pool.html"
    sign: ClassVar[int] = -1

    pool = fields.CatalogueField("pools", label=_("Pool"))
    amount = forms.IntegerField(label=_("How much"), min_value=1, max_value=MAX_POOL, initial=1)

    @property
    def thing(self) -> FrozenPool | None:
        return self.state.catalogue.pools.get(fields.whole_number(self.data.get("pool")) or 0)

    def command_values(self) -> dict[str, Any]:
        return {**super().command_values(), "amount": self.sign * self.cleaned_data["amount"]}

    @classmethod
    def can_amend(cls, command: Command) -> bool:
        return isinstance(command, ChangePool) and cls.sign * command.amount > 0

    @classmethod
    def initial_for(cls, command: ChangePool) -> dict[str, Any]:
        return {**super().initial_for(command), "amount": abs(command.amount)}


class RegainPoolForm(SpendPoolForm):
    slug = "regain"
    title = _("Regain")
    sign = 1
