"""What a GM can do under either rule system."""

from dataclasses import asdict, replace
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from characters.models.campaign import MAX_HEALTH
from characters.models.supplies import CONDITION_EFFECTS, MAX_MINUTES
from characters.sheets.frozen.catalogue import FrozenCondition
from resolution.actions import fields
from resolution.actions.base import ActionForm, PlannedForm, TargetForm
from resolution.messaging import sending
from resolution.messaging.fields import LengthField
from resolution.models import Delivery
from resolution.narration import words
from resolution.rules import commands
from resolution.rules.state import Figure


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
        if entry is not None and not 1 <= entry <= self.revision:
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
    template = "actions/condition.html"
    tucked: ClassVar[tuple[str, ...]] = CONDITION_EFFECTS
    secret = None

    becomes = fields.PickOneField(label=_("Change it to"), required=False)
    name = fields.WordsField(label=_("Name"), max_length=60)
    note = fields.WordsField(label=_("Note"), max_length=300, required=False)
    visible = forms.BooleanField(label=_("The player can see it"), required=False, initial=True)
    lasting = forms.BooleanField(label=_("Lasts into the next session"), required=False)
    modifier = fields.ModifierField(label=_("Modifier to every roll"))
    minutes = forms.IntegerField(
        label=_("Minutes that it lasts"), min_value=0, max_value=MAX_MINUTES, required=False
    )

    def prepare(self) -> None:
        if self.amended and (offered := self.state.catalogue.offered_conditions):
            self.offer("becomes", [("", _("As typed")), *fields.options(offered)])
        else:
            del self.fields["becomes"]
        if self.amended:
            # Or a new name would keep the old effects unseen.
            self.tucked = ()  # type: ignore[misc]
        acts = any(self.given.get(name, "") not in ("", "0") for name in CONDITION_EFFECTS)
        if not (self.state.catalogue.has_supplies or acts):
            self.fields = {
                name: field for name, field in self.fields.items() if name not in CONDITION_EFFECTS
            }

    def values(self) -> dict[str, Any]:
        values = super().values()
        values |= {name: values.get(name) or 0 for name in CONDITION_EFFECTS}
        target, overrule, becomes = (values.pop(name, None) for name in ("target", "overrule", "becomes"))
        return {
            "target": target,
            "overrule": overrule,
            "condition": self._meant(FrozenCondition(**values), becomes),
        }

    def _meant(self, typed: FrozenCondition, becomes: int | None) -> FrozenCondition:
        """An amendment that chooses or names another saved condition takes all of that one's terms."""
        if not isinstance(self.amended, commands.AddCondition):
            return typed
        catalogue, entered = self.state.catalogue, self.amended.condition
        if becomes:
            return catalogue.conditions[becomes].condition
        if typed.name.casefold() == entered.name.casefold():
            return replace(typed, saved=entered.saved)
        named = catalogue.condition_named(typed.name)
        return named.condition if named else typed

    @classmethod
    def values_of(cls, command: commands.AddCondition) -> dict[str, Any]:
        return {"target": command.target, **asdict(command.condition)}


class AfflictForm(PlannedForm):
    """An entry for each, so that one can be corrected alone. Undo takes back the whole tap."""

    slug = "afflict"
    title = _("Condition for several")
    template = "actions/afflict.html"
    picks_many = "who"
    secret = None

    who = fields.FiguresField()
    condition = fields.PickOneField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.offer("condition", fields.options(self.state.catalogue.conditions.values()))

    @property
    def subject(self) -> Figure | None:
        """One character's own panel uses this too, and the GM goes back there."""
        return (
            self.figure("who") if len(self.given.getlist("who")) == 1 and "filled" not in self.given else None
        )

    def plan(self) -> list[commands.Command]:
        condition = self.state.catalogue.conditions[self.cleaned_data["condition"]].condition
        return [commands.AddCondition(target=who, condition=condition) for who in self.cleaned_data["who"]]


class ApplyDueForm(ActionForm):
    slug = "apply-due"
    makes = commands.ApplyDue
    title = _("What is due")
    submit = _("Apply it all")
    template = "actions/due.html"
    rehearses = True
    secret = None


class ClearConditionForm(TargetForm):
    slug = "clear-condition"
    makes = commands.ClearCondition
    title = _("Clear a condition")

    name = forms.CharField(max_length=60, widget=forms.HiddenInput)
    saved = fields.IdField(required=False)


class CountdownForm(ActionForm):
    slug = "countdown"
    makes = commands.StartCountdown
    title = _("Countdown")
    submit = _("Start it")

    secret = None
    name = fields.WordsField(label=_("Name"), max_length=60)
    seconds = LengthField(initial="5:00")
    public = forms.BooleanField(label=_("Public: show it on phones and the wall"), required=False)

    def clean_seconds(self) -> int:
        if length := self.cleaned_data["seconds"]:
            return int(length)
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
    kills = True
    title = _("Narrative death")
    template = "actions/death.html"

    cause = fields.WordsField(label=_("Cause"), max_length=200)
    warned = forms.BooleanField(label=_("The player was warned first"), required=False)

    def prepare(self) -> None:
        if self.warning:
            del self.fields["warned"]

    @cached_property
    def warning(self) -> Delivery | None:
        """The message that warned them. An amendment leaves it to the GM."""
        figure = self.subject
        if self.amended or not figure or figure.is_extra:
            return None
        return sending.warning_of(self.actor.live_session, figure.sheet.character)

    def values(self) -> dict[str, Any]:
        if not self.warning:
            return super().values()
        return {**super().values(), "warned": True, "warning": "opened" if self.warning.opened_at else "sent"}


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


class CloseCallForm(ActionForm):
    slug = "close-call"
    makes = commands.CancelCall
    title = _("Close a call")

    call = fields.IdField()
