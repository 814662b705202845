import secrets
from collections.abc import Iterable
from typing import Any, Protocol

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from resolution.rules.commands import Die
from resolution.rules.refusals import OVERRULABLE, Code

SERVER = "server"
MAX_PICKED = 1000
MAX_MODIFIER = 20


class Catalogued(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...


def options(things: Iterable[Catalogued]) -> list[tuple[int, str]]:
    return [(thing.id, thing.name) for thing in things]


def offered(things: Iterable[Any]) -> list[tuple[int, str]]:
    return options(thing for thing in things if not thing.archived)


def roll(count: int = 1, sides: int = 10) -> Die:
    return Die(sum(secrets.randbelow(sides) + 1 for _die in range(count)), by_server=True)


class FigureField(forms.CharField):
    widget = forms.HiddenInput

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=24, empty_value=None, **kwargs)


class FiguresField(forms.Field):
    widget = forms.MultipleHiddenInput
    default_error_messages = {"required": _("Pick at least one character.")}

    def to_python(self, value: Any) -> tuple[str, ...]:
        if len(value or ()) > MAX_PICKED:
            raise ValidationError(_("Pick at most %(limit)d characters."), params={"limit": MAX_PICKED})
        return tuple(dict.fromkeys(value or ()))


class IdField(forms.IntegerField):
    widget = forms.HiddenInput

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=2**53, **kwargs)


class PickOneField(forms.TypedChoiceField):
    """A row of the catalogue, by id."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(coerce=int, empty_value=None, **kwargs)


class DieField(forms.IntegerField):
    """A face, or the word that asks the server to roll. The rules judge whether the dice could show it."""

    widget = forms.HiddenInput

    def clean(self, value: Any) -> Die | str | None:
        if value == SERVER:
            return SERVER
        face = super().clean(value)
        return None if face is None else Die(face)


class OverruleField(forms.TypedMultipleChoiceField):
    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(choices=[(code, code) for code in OVERRULABLE], coerce=Code, required=False)

    def clean(self, value: Any) -> tuple[Code, ...]:
        return tuple(super().clean(value))


class ModifierField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("Modifier"))
        super().__init__(min_value=-MAX_MODIFIER, max_value=MAX_MODIFIER, required=False, initial=0, **kwargs)

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0


class ReasonField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(label=_("Reason for the modifier"), max_length=80, required=False)


class TargetField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Target"), min_value=1, max_value=40, **kwargs)


class KeyField(forms.RegexField):
    """What makes a tap apply once, however often it is sent."""

    def __init__(self) -> None:
        super().__init__(r"^[\w-]{8,48}\Z")
