"""Text fields that tidy what was typed as the importer does, so that both accept the same things."""

from typing import Any

from django import forms

from characters import text, upp


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return text.line(super().to_python(value) or "")


class ParagraphsField(forms.CharField):
    widget = forms.Textarea({"rows": 4, "dir": "auto"})

    def to_python(self, value: Any) -> str:
        return text.paragraphs(super().to_python(value) or "")


class UppField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        # Longer than the column, to leave room for six numbers.
        kwargs.update(max_length=40, widget=forms.TextInput)
        super().__init__(**kwargs)

    def clean(self, value: Any) -> str:
        return upp.parse(super().clean(value))
