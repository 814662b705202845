from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from characters.spreadsheets import problems
from characters.spreadsheets.parsing.layout import ImportOptions


class StringListField(forms.Field):
    """The headings of the ticked columns. They are validated later, once the file has been read."""

    widget = forms.MultipleHiddenInput


class ImportForm(forms.Form):
    """The browser sends the roster with each preview and again to apply it, so the server keeps no copy."""

    file = forms.FileField(
        label=_("A spreadsheet or CSV file"),
        help_text=_("XLSX, ODS, XLS or CSV, of up to 10 MB, 5,000 rows and 300 columns."),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.ods,.xls"}),
    )
    pasted = forms.CharField(
        label=_("Or paste cells, with their headings"),
        required=False,
        strip=False,  # a leading tab is an empty cell
        widget=forms.Textarea({"rows": 3, "wrap": "off", "spellcheck": "false"}),
    )
    add_missing = forms.BooleanField(required=False)
    as_notes = StringListField(required=False)
    as_skills = StringListField(required=False)
    answer = StringListField(required=False)
    """Lines of a question's key, a space and its answer."""
    apply = forms.CharField(required=False)
    """The fingerprint of the preview that the GM agreed to."""

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if file and file.size > problems.MAX_BYTES:
            raise ValidationError(problems.too_large())
        return file

    def clean(self) -> None:
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "").strip()
        if file and pasted:
            raise ValidationError(_("Choose a file or paste cells, not both."))
        if not (file or pasted or self.errors):
            raise ValidationError(_("Choose a file, or paste cells from your spreadsheet."))

    def source(self) -> bytes | str:
        file = self.cleaned_data["file"]
        source: bytes | str = file.read() if file else self.cleaned_data["pasted"]
        return source

    def options(self) -> ImportOptions:
        data = self.cleaned_data
        lines = (line.partition(" ") for value in data["answer"] for line in value.splitlines())
        answers = {key: answer for key, _space, answer in lines if answer}
        return ImportOptions(data["add_missing"], data["as_notes"], data["as_skills"], answers, guess=True)
