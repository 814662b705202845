"""Saving only the fields that someone touched, so that two people collide only on the same field."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.db.models import Model
from django.utils.translation import gettext as _

from characters.common.forms import LineField, ParagraphsField
from characters.common.text import clean_paragraphs


class TouchedFieldsForm(forms.Form):
    """A field's `initial` is its stored value, and `seen` holds a digest of each as the page showed it."""

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, use_required_attribute=False, **kwargs)
        self.fields |= self.build_fields()
        self._stored = {each.name: _digest(each.initial) for each in self}
        self._posted = data or {}
        self._shown: dict[str, str] = dict(parse_qsl(self._posted.get("seen", "")))
        self.touched = [name for name in self.fields if self._was_touched(name)]
        if self.is_bound:
            self.data = {each.name: each.data if each.name in self.touched else each.initial for each in self}

    def build_fields(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    @property
    def seen(self) -> str:
        return urlencode(self._stored)

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.touched if name in self.cleaned_data}

    def changes_to(self, prefix: str) -> Iterator[tuple[int, Any]]:
        """The id and the new value, for each touched field with a name like `level_7`."""
        for name, value in self.changes.items():
            start, _underscore, pk = name.rpartition("_")
            if start == prefix:
                yield int(pk), value

    def save_columns(self, row: Model, *names: str) -> None:
        """Save those of these columns that were touched, or the whole row if it is new."""
        changes = {name: value for name, value in self.changes.items() if name in names}
        for name, value in changes.items():
            setattr(row, name, value)
        row.save(update_fields=changes if row.pk else None)

    def clean(self) -> None:
        for name in self.touched:
            now = self._stored[name]
            if now not in (self._shown.get(name, now), _digest(self._posted.get(name))):
                self.add_error(name, self._conflict_message(name))
        if any(self._was_touched(name) for name in self._shown.keys() - self.fields.keys()):
            self.add_error(None, _("Something that you changed is no longer here. Check, and save again."))

    def _was_touched(self, name: str) -> bool:
        if name in self._shown:
            return _digest(self._posted.get(name)) != self._shown[name]
        return name in self._posted

    def _conflict_message(self, name: str) -> str:
        """Never for a tick box, whose stored value is either the one shown or the one posted."""
        stored, field = self[name].initial, self.fields[name]
        labels = {str(value): label for value, label in getattr(field, "choices", ())}
        message = _("Since you opened this, it has become “%(now)s”. Save again to replace that.")
        return message % {"now": labels.get(_as_posted(stored), _as_posted(stored))}


def column_field(row: Model, name: str, **kwargs: Any) -> forms.Field:
    """The form field for one column of a row, with the model's limits, and the row's value."""
    column: Any = row._meta.get_field(name)
    if not column.choices and (kind := column.get_internal_type()) in ("CharField", "TextField"):
        kwargs.setdefault("form_class", LineField if kind == "CharField" else ParagraphsField)
    limits = {each.code: each.limit_value for each in reversed(column.validators) if _is_limit(each)}
    field: forms.Field = column.formfield(**limits | {"initial": getattr(row, name)} | kwargs)
    return field


def number_field(label: str, value: int | None, most: int) -> forms.Field:
    return forms.IntegerField(label=label, initial=value, required=False, min_value=0, max_value=most)


def remove_field() -> forms.Field:
    return forms.BooleanField(label=_("Remove"), required=False)


def _is_limit(validator: Any) -> bool:
    return getattr(validator, "code", "") in ("min_value", "max_value")


def _as_posted(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "on" if value else ""
    return clean_paragraphs(str(value))


def _digest(value: Any) -> str:
    return sha256(_as_posted(value).encode()).hexdigest()[:8]
