"""Reading a Traveller UPP as people type it."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.sheets.frozen.sheet import UPP_DIGITS

AVERAGE = "777777"


def parse(text: str) -> str:
    """Convert `777b77` or `7 7 7 11 7 7` to `777B77`."""
    typed = text.strip().upper()
    if re.fullmatch(r"\d([.,]\d+E[+-]?|E[+-])\d+", typed):
        raise ValidationError(
            _(
                "A spreadsheet has turned this UPP into the number %(text)s. "
                "Format the column as text and type the UPP again."
            ),
            code="upp_as_number",
            params={"text": text.strip()},
        )
    parts = re.split(r"[\s,;/-]+", typed)
    values = [_value(part) for part in (parts if len(parts) > 1 else typed)]
    if len(values) != len(AVERAGE) or not all(0 <= value < len(UPP_DIGITS) for value in values):
        raise ValidationError(
            _("“%(text)s” is not a UPP. Write six digits, as in 777B77, or six numbers, as in 7 7 7 11 7 7."),
            code="bad_upp",
            params={"text": text.strip()},
        )
    return "".join(UPP_DIGITS[value] for value in values)


def _value(part: str) -> int:
    if re.fullmatch(r"[0-9]{1,2}", part):
        return int(part)
    return UPP_DIGITS.find(part) if len(part) == 1 else -1


class UppField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        # Longer than the column, to leave room for six numbers.
        kwargs.update(max_length=40, widget=forms.TextInput)
        super().__init__(**kwargs)

    def clean(self, value: Any) -> str:
        return parse(super().clean(value))
