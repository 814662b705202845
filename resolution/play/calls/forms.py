from django.utils.translation import gettext_lazy as _

from resolution.actions import fields
from resolution.actions.forms import ActionForm
from resolution.play.calls.rules import CallGm, CancelCall, TakeCall


class CallForm(ActionForm):
    """A player's phone enters these."""

    command_class = CallGm

    by = fields.FigureField()


class TakeCallForm(ActionForm):
    slug = "take-call"
    command_class = TakeCall
    title = _("Take a call")

    call = fields.IdField()


class CloseCallForm(ActionForm):
    slug = "close-call"
    command_class = CancelCall
    title = _("Close a call")

    call = fields.IdField()
