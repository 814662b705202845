"""A player's use of their own items and pools."""

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from resolution.actions import fields
from resolution.engine.commands import Command, FigureId
from resolution.engine.refusals import Code
from resolution.engine.state import State
from resolution.pages.phone.badges import BadgeForm
from resolution.pages.phone.forms import FOR_A_GM, PlayerForm
from resolution.play.items.rules import ChangePool, MoveItem, UseItem


class SelfServiceForm(PlayerForm):
    def clean(self) -> None:
        if not self.actor.campaign.self_service:
            raise ValidationError(FOR_A_GM)

    def plan(self) -> list[Command]:
        self.require_conscious()
        return super().plan()


class PlayerSpendForm(SelfServiceForm):
    pool = fields.IdField()

    def own_command(self) -> Command:
        return ChangePool(target=self.who, amount=-1, **self.command_values())


class PlayerUseForm(SelfServiceForm):
    item = fields.IdField()

    def own_command(self) -> Command:
        if not self.phone.item(self.cleaned_data["item"]):
            raise self.refused(Code.NOT_ENOUGH)
        return UseItem(by=self.who, target=self.who, **self.command_values())


class PlayerGiveForm(SelfServiceForm):
    item = fields.IdField()

    def clean(self) -> None:
        super().clean()
        if not (held := self.phone.item(self.cleaned_data.get("item", 0))):
            return
        gift = GiftForm(self.state, self.who, held.count, self.data)
        if not gift.is_valid():
            raise ValidationError(next(iter(gift.errors.as_data().values())))
        if not gift.wearer or gift.wearer.id != self.data.get("to"):
            raise ValidationError(_("That badge is now someone else’s. Nothing was given."))
        self.cleaned_data |= {"target": gift.wearer.id, "count": gift.cleaned_data["count"]}

    def own_command(self) -> Command:
        if not self.phone.item(self.cleaned_data["item"]):
            raise self.refused(Code.NOT_ENOUGH)
        return MoveItem(by=self.who, **self.command_values())


class GiftForm(BadgeForm):
    field_order = ["count", "badge"]

    count = fields.CountField()

    def __init__(self, state: State, giver: FigureId, held: int, data: QueryDict | None) -> None:
        super().__init__(state, giver, data)
        self.held, self.fields["badge"].label = held, _("To badge number")

    def clean_count(self) -> int:
        if (count := int(self.cleaned_data["count"])) > self.held:
            raise forms.ValidationError(_("You don’t have that many."))
        return count
