"""Guards against saving a form opened before someone else's change, which would silently undo the change."""

from collections.abc import Iterable
from typing import Any, TypeVar, cast

from django import forms
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.http import QueryDict
from django.utils.translation import gettext as _

from characters.common.admin import edit_log

M = TypeVar("M", bound=models.Model)


class KeepUntouchedForm(forms.ModelForm[M]):
    """A field that the GM left alone takes its stored value, which may be newer than their page."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        editable = [each for each in self if self.instance.pk and not (each.is_hidden or each.field.disabled)]
        # A script may post the fields alone. Then all of them count as touched.
        if self.is_bound and not any(each.html_initial_name in self.data for each in editable):
            return
        for each in editable:
            each.field.show_hidden_initial = True

    def full_clean(self) -> None:
        if self.is_bound and (compared := [each for each in self if each.field.show_hidden_initial]):
            touched, data = self.changed_data, cast(QueryDict, self.data).copy()
            for each in compared:
                stored = _as_posted(each.field.prepare_value(each.initial))
                data.setlist(each.html_initial_name, stored)
                if each.name not in touched:
                    data.setlist(each.html_name, stored)
            self.data = data
        super().full_clean()


def _as_posted(value: Any) -> list[str]:
    return [str(each) for each in value] if isinstance(value, list) else ["" if value is None else str(value)]


class RefuseStaleForm(KeepUntouchedForm[M]):
    """Refuses to save if the row changed after the form was opened, and says how. Saving again works."""

    last_seen = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["last_seen"] = self.changes().aggregate(last=models.Max("pk", default=0))["last"]

    def changes(self) -> models.QuerySet[Any]:
        kind = ContentType.objects.get_for_model(self.instance)
        # The admin also logs a save that changed nothing.
        return LogEntry.objects.filter(content_type=kind, object_id=self.instance.pk).exclude(
            change_message="[]"
        )

    def describe_changes(self, after: int) -> Iterable[str]:
        entries = self.changes().filter(pk__gt=after).order_by("pk")
        return (edit_log.describe(entry, type(self.instance)) for entry in entries)

    def clean(self) -> None:
        super().clean()
        seen, latest = self.cleaned_data.get("last_seen"), self.initial.get("last_seen", 0)
        if seen is None or not 0 <= seen < latest:
            return
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["last_seen"] = latest
        message = _(
            # Translators: changes is one or more whole sentences, with their full stops.
            "This changed after you opened it: %(changes)s "
            "Nothing is saved yet. What you didn’t touch now has its newer value. "
            "Check the rest, and save again."
        )
        self.add_error(None, message % {"changes": " ".join(self.describe_changes(after=seen))})


class RefuseStaleFormSet(forms.BaseInlineFormSet[M, Any, Any]):
    def clean(self) -> None:
        """Report a deleted row on the formset. The admin can't render that row, or an error on it."""
        if any(form.instance.pk is None for form in self.initial_forms):
            raise forms.ValidationError(
                _("Someone has removed one of these. Open this page again from its list.")
            )
        super().clean()
