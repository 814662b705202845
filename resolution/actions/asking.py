"""Babylon 4: asking players to roll."""

from django import forms
from django.utils.translation import gettext_lazy as _

from resolution.actions import fields
from resolution.actions.base import ActionForm
from resolution.rules import commands
from resolution.rules.d10 import STANDARD_TARGET


class AskForm(ActionForm):
    slug = "ask"
    makes = commands.AskForRoll
    title = _("Ask for a roll")
    submit = _("Ask them")
    picks_many = "who"
    tucked = ("modifier", "reason")
    field_order = ["skill", "against"]

    who = fields.FiguresField()
    skill = fields.PickOneField(label=_("Skill"))
    against = fields.TargetField(initial=STANDARD_TARGET)
    secret = forms.BooleanField(label=_("Secret target: no odds or outcome shown"), required=False)
    modifier = fields.ModifierField()
    reason = fields.ReasonField()

    def prepare(self) -> None:
        self.offer("skill", fields.options(self.state.catalogue.skills.values()))


class AnswerForm(ActionForm):
    slug = "answer"
    makes = commands.Answer
    title = _("Answer for the player")

    request = fields.IdField()
    by = fields.FigureField()
    die = fields.DieField()
    merit = fields.MeritField(required=False)


class CloseRequestForm(ActionForm):
    slug = "close-request"
    makes = commands.CloseRequest
    title = _("Close a request")

    request = fields.IdField()
