from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.common import tokens


class TagForm(forms.Form):
    code = forms.CharField(
        label=_("The code on the tag"),
        max_length=40,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
    character = forms.TypedChoiceField(label=_("Who is looking?"), coerce=int, widget=forms.RadioSelect)

    def __init__(self, characters: list[tuple[int, str]], data: QueryDict | None, **initial: Any) -> None:
        super().__init__(data, initial={**initial, "character": characters[0][0]})
        field = self.fields["character"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = characters
        if len(characters) == 1:
            field.widget = forms.HiddenInput()

    @property
    def sends_itself(self) -> bool:
        """After a scan, unless the player must choose a character."""
        return not self.is_bound and bool(self.initial["code"]) and self["character"].is_hidden

    def clean_code(self) -> str:
        return tokens.normalise_code(self.cleaned_data["code"])
