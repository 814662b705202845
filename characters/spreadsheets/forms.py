from functools import cached_property

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from characters.spreadsheets import problems
from characters.spreadsheets.guessing import Questions


class ImportForm(forms.Form):
    """The browser sends the roster with each preview and again to apply it, so the server keeps no copy."""

    pasted = forms.CharField(
        label=_("Paste cells from your spreadsheet, with their headings"),
        required=False,
        strip=False,  # a leading tab is an empty cell
        widget=forms.Textarea({"rows": 5, "wrap": "off", "spellcheck": "false", "autofocus": True}),
    )
    file = forms.FileField(
        label=_("Or choose a file: XLSX, ODS, XLS or CSV"),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.ods,.xls"}),
    )
    answer = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    """Lines of a question's key, a space and its answer."""
    apply = forms.CharField(required=False)
    """The fingerprint of the preview that the GM agreed to."""

    def clean(self) -> None:
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "").strip()
        if file and pasted:
            raise ValidationError(_("Choose a file or paste cells, not both."))
        if not (file or pasted or self.errors):
            raise ValidationError(_("Choose a file, or paste cells from your spreadsheet."))

    @cached_property
    def source(self) -> bytes | str:
        file = self.cleaned_data["file"]
        source: bytes | str = file.read(problems.MAX_BYTES + 1) if file else self.cleaned_data["pasted"]
        return source

    def questions(self) -> Questions:
        lines = (line.partition(" ") for value in self.cleaned_data["answer"] for line in value.splitlines())
        return Questions({key: answer for key, _space, answer in lines if answer}, previewed=True)
