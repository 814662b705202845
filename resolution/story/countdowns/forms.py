from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from resolution.actions import fields
from resolution.actions.forms import ActionForm
from resolution.narration.formatting import minutes
from resolution.story.countdowns.rules import StartCountdown, StopCountdown


class LengthField(forms.RegexField):
    """A countdown's length. It is typed in minutes, and cleaned to seconds."""

    def __init__(self, **kwargs: Any) -> None:
        invalid = _("Write minutes, as in 5, or minutes and seconds, as in 2:30.")
        pattern = r"^[0-9]{1,3}([:.][0-5][0-9])?\Z"
        super().__init__(
            pattern, strip=True, label=_("Length"), error_messages={"invalid": invalid}, **kwargs
        )

    def prepare_value(self, value: Any) -> Any:
        return (minutes(value) if value else "") if isinstance(value, int) else value

    def clean(self, value: Any) -> int:
        whole, _colon, seconds = super().clean(value).replace(".", ":").partition(":")
        return int(whole or 0) * 60 + int(seconds or 0)


class CountdownForm(ActionForm):
    slug = "countdown"
    command_class = StartCountdown
    title = _("Countdown")
    submit = _("Start it")

    secret = None
    name = fields.FreeTextField(label=_("Name"), max_length=60)
    seconds = LengthField(initial="5:00")
    public = forms.BooleanField(label=_("Public: show it on phones and the wall"), required=False)

    def clean_seconds(self) -> int:
        if length := self.cleaned_data["seconds"]:
            return int(length)
        raise ValidationError(_("A countdown needs some time to count."))

    @classmethod
    def initial_for(cls, command: StartCountdown) -> dict[str, Any]:
        return {**super().initial_for(command), "seconds": minutes(command.seconds)}


class StopCountdownForm(ActionForm):
    slug = "stop-countdown"
    command_class = StopCountdown
    title = _("Clear a countdown")

    countdown = fields.IdField()
