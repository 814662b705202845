"""The first release had its own fields for amendments. A program may still send them, or use these names."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from resolution.actions.traveller import MAX_POINTS, POINTS
from resolution.narration.words import minutes
from resolution.rules import commands
from resolution.rules.rulings import PHYSICAL

SELDOM_WRONG = ("modifier", "reason", "merit", "attribute", "push_failure", "cause", "warned", "secret")
_CLEARED_IF_ABSENT = (*SELDOM_WRONG, "weapon", "dm", "text")


def amendment(
    data: QueryDict, command: commands.Command, amendable: list[str]
) -> tuple[QueryDict, list[str]]:
    """The data under today's names, and the fields that it speaks for. Today's page always sends `filled`."""
    if "filled" in data:
        return data, amendable
    data = data.copy()
    if (seconds := data.get("seconds", "")).isdecimal():
        data["seconds"] = minutes(int(seconds[:9]))
    if "weapon" in data:
        data["item"] = f"weapon:{data['weapon']}"
    heals = isinstance(command, commands.Wound) and max(command.points) <= 0
    for index, name in enumerate(POINTS):
        if points := data.get(f"points_{index}"):
            data[name] = f"-{points}".removeprefix("--") if heals else points
    return data, [name for name in amendable if name in data or name in _CLEARED_IF_ABSENT]


def secrecy(data: QueryDict) -> dict[str, bool]:
    """Any entry could be made secret, even one whose own form has no such box."""
    return {"secret": forms.BooleanField().to_python(data["secret"])} if "secret" in data else {}


class PointsField(forms.MultiValueField):
    def __init__(self) -> None:
        parts = [forms.IntegerField(min_value=-MAX_POINTS, max_value=MAX_POINTS) for _name in PHYSICAL]
        widget = forms.MultiWidget([forms.NumberInput({"aria-label": name}) for name in PHYSICAL])
        super().__init__(parts, widget=widget, label=_("Points off STR, DEX and END"))

    def compress(self, data_list: Any) -> tuple[int, ...]:
        return tuple(data_list)
