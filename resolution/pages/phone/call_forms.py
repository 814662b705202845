"""A player's call for a GM."""

from datetime import timedelta
from itertools import takewhile

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from resolution import clock
from resolution.actions import fields
from resolution.engine.commands import Command
from resolution.engine.refusals import Code, Refused
from resolution.pages.phone.forms import PlayerForm
from resolution.play.calls.rules import CallGm, CancelCall

CALLS_A_MINUTE = 4


class PlayerCallForm(PlayerForm):
    where = fields.FreeTextField(max_length=60, required=False)

    def clean(self) -> None:
        lately = clock.now() - timedelta(minutes=1)
        recent = takewhile(lambda entry: entry.at > lately, reversed(self.phone.timeline.entries))
        calls = [entry.command for entry in recent if isinstance(entry.command, CallGm)]
        if sum(call.player == self.phone.player.pk for call in calls) >= CALLS_A_MINUTE:
            raise ValidationError(_("You have called several times just now. Wait a minute."))

    def own_command(self) -> Command:
        return CallGm(by=self.who, player=self.phone.player.pk, **self.command_values())


class CancelCallForm(PlayerForm):
    def own_command(self) -> Command:
        if not self.phone.call:
            raise Refused(Code.NOT_OPEN)
        return CancelCall(call=self.phone.call.id)
