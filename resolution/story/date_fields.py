"""Fields for days and times on the campaign's clock."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

YEARS = range(2000, 2200)
CLOCKS_CHANGE = _("The clocks change then, so that time comes twice or not at all. Choose another.")


def _check_year(day: date) -> None:
    if day.year not in YEARS:
        raise forms.ValidationError(_("Check the year."))


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    default_validators = [_check_year]


class TimeOfDayField(forms.TimeField):
    widget = forms.TimeInput({"type": "time"}, "%H:%M")


class DeadlineField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    default_validators = [_check_year]

    def to_python(self, value: Any) -> Any:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code == "ambiguous_timezone":
                raise forms.ValidationError(CLOCKS_CHANGE) from None
            raise
