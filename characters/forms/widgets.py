from typing import Any

from django import forms
from django.db.models import QuerySet


class Suggesting(forms.TextInput):
    """A text input that suggests the values already in a database column."""

    template_name = "forms/suggesting.html"

    def __init__(self, rows: QuerySet[Any], column: str) -> None:
        super().__init__({"autocomplete": "off", "dir": "auto"})
        self.options = rows.exclude(**{column: ""}).order_by(column).values_list(column, flat=True).distinct()

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, {**(attrs or {}), "list": f"{name}-options"})
        return context | {"options": self.options}
