"""What a GM can do under either rule system."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from characters.models.campaign import MAX_HEALTH
from characters.sheet import Condition
from resolution.actions import fields
from resolution.actions.base import ActionForm, TargetForm
from resolution.narration import words
from resolution.rules import commands


class NoteForm(ActionForm):
    slug = "note"
    makes = commands.Note
    title = _("Note")
    submit = _("Add the note")

    secret = None
    text = fields.WordsField(
        label=_("Only GMs see notes"), max_length=1000, widget=forms.Textarea({"rows": 3})
    )
    entry = fields.IdField(required=False)
    target = fields.FigureField(required=False)

    def clean_entry(self) -> int | None:
        entry: int | None = self.cleaned_data["entry"]
        if entry is not None and not 1 <= entry <= self.timeline.revision:
            raise ValidationError(_("There is no such entry."))
        return entry


class SimplyDoneForm(ActionForm):
    slug = "done"
    makes = commands.SimplyDone
    title = _("Succeeds without a roll")

    by = fields.FigureField()
    skill = fields.CatalogueField("skills", label=_("Skill"), required=False)
    text = fields.WordsField(label=_("What they do"), max_length=200, required=False)

    def clean(self) -> None:
        if not self.cleaned_data.get("skill") and not self.cleaned_data.get("text"):
            self.add_error("text", ValidationError(_("Say what they do."), code="required"))


class ConditionForm(TargetForm):
    slug = "condition"
    makes = commands.AddCondition
    title = _("Condition")
    submit = _("Add the condition")

    secret = None
    name = fields.WordsField(label=_("Name"), max_length=60)
    note = fields.WordsField(label=_("Note"), max_length=300, required=False)
    visible = forms.BooleanField(label=_("The player can see it"), required=False, initial=True)
    lasting = forms.BooleanField(label=_("Lasts into the next session"), required=False)

    def values(self) -> dict[str, Any]:
        values = super().values()
        return {
            "target": values.pop("target"),
            "overrule": values.pop("overrule"),
            "condition": Condition(**values),
        }

    @classmethod
    def values_of(cls, command: commands.AddCondition) -> dict[str, Any]:
        return {"target": command.target, **asdict(command.condition)}


class ClearConditionForm(TargetForm):
    slug = "clear-condition"
    makes = commands.ClearCondition
    title = _("Clear a condition")

    name = forms.CharField(max_length=60, widget=forms.HiddenInput)


class CountdownForm(ActionForm):
    slug = "countdown"
    makes = commands.StartCountdown
    title = _("Countdown")
    submit = _("Start it")

    secret = None
    name = fields.WordsField(label=_("Name"), max_length=60)
    seconds = forms.RegexField(
        r"^[0-9]{1,3}([:.][0-5][0-9])?\Z",
        strip=True,
        label=_("Length"),
        initial="5:00",
        error_messages={"invalid": _("Write minutes, as in 5, or minutes and seconds, as in 2:30.")},
    )
    public = forms.BooleanField(label=_("Public: show it on phones and the wall"), required=False)

    def clean_seconds(self) -> int:
        minutes, _colon, seconds = self.cleaned_data["seconds"].replace(".", ":").partition(":")
        if length := int(minutes) * 60 + int(seconds or 0):
            return length
        raise ValidationError(_("A countdown needs some time to count."))

    @classmethod
    def values_of(cls, command: commands.StartCountdown) -> dict[str, Any]:
        return {**super().values_of(command), "seconds": words.minutes(command.seconds)}


class StopCountdownForm(ActionForm):
    slug = "stop-countdown"
    makes = commands.StopCountdown
    title = _("Clear a countdown")

    countdown = fields.IdField()


class DeathForm(TargetForm):
    slug = "death"
    makes = commands.NarrativeDeath
    title = _("Narrative death")
    template = "actions/death.html"

    cause = fields.WordsField(label=_("Cause"), max_length=200)
    warned = forms.BooleanField(label=_("The player was warned first"), required=False)


class FromPaperForm(TargetForm):
    """The grid enters these."""

    makes = commands.FromPaper

    # Merits can take Health past a sheet's own limit.
    health = forms.IntegerField(label=_("Health"), min_value=0, max_value=2 * MAX_HEALTH)

    def prepare(self) -> None:
        if isinstance(self.amended, commands.FromPaper) and self.amended.health is None:
            del self.fields["health"]


class CallForm(ActionForm):
    """A player's phone enters these."""

    makes = commands.CallGm

    by = fields.FigureField()


class TakeCallForm(ActionForm):
    slug = "take-call"
    makes = commands.TakeCall
    title = _("Take a call")

    call = fields.IdField()
