"""Fields and widgets. The text fields tidy what was typed as the importer does, so both accept the same."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.forms.renderers import TemplatesSetting
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.common import text


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return text.clean_line(super().to_python(value) or "")


class ParagraphsInput(forms.Textarea):
    """It has no `maxlength`, at which a browser cuts pasted text with no word. The form's error says so."""

    def __init__(self, rows: int) -> None:
        super().__init__({"rows": rows, "dir": "auto"})

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, value, {**(attrs or {}), "maxlength": False})


class ParagraphsField(forms.CharField):
    widget = ParagraphsInput(rows=4)

    def to_python(self, value: Any) -> str:
        return text.clean_paragraphs(super().to_python(value) or "")


class SuggestingInput(forms.TextInput):
    """A text input that suggests the values already in a database column."""

    template_name = "common/forms/suggesting_input.html"

    def __init__(self, rows: QuerySet[Any], column: str) -> None:
        super().__init__({"autocomplete": "off", "dir": "auto"})
        self.options = rows.exclude(**{column: ""}).order_by(column).values_list(column, flat=True).distinct()

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, {**(attrs or {}), "list": f"{name}-options"})
        return context | {"options": self.options}


def described_label(name: object, about: object) -> SafeString:
    """The label of a radio button, with a line under it."""
    return format_html('<span class="described">{} <small>{}</small></span>', name, about)


class FormRenderer(TemplatesSetting):
    """Makes `{{ form }}` look the same on every page."""

    form_template_name = "common/forms/form.html"
    field_template_name = "common/forms/field.html"
