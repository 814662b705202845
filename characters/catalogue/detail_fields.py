"""A form field for each of a campaign's details."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.catalogue.details import DetailValues
from characters.common.forms import LineField, ParagraphsField
from characters.models import Detail
from characters.models.details import MAX_DETAIL_LENGTH

PREFIX = "detail_"


def fields_for(defined: Iterable[Detail], values: DetailValues) -> dict[str, forms.Field]:
    return {PREFIX + detail.key: _field(detail, values.get(detail.key, "")) for detail in defined}


def cleaned_values(cleaned_data: Mapping[str, Any], defined: Iterable[Detail]) -> dict[str, str]:
    return {d.key: cleaned_data[PREFIX + d.key] for d in defined if PREFIX + d.key in cleaned_data}


def changed_values(form: forms.BaseForm, defined: Iterable[Detail]) -> dict[str, str]:
    sent = (name for name in form.changed_data if name in form.data and name in form.cleaned_data)
    return cleaned_values({name: form.cleaned_data[name] for name in sent}, defined)


def _field(detail: Detail, value: str) -> forms.Field:
    kind = ParagraphsField if detail.long or "\n" in value else LineField
    secret = _("No player sees this.") if detail.seen_by == Detail.SeenBy.GMS else ""
    return kind(
        label=detail.name,
        initial=value,
        required=False,
        max_length=MAX_DETAIL_LENGTH,
        help_text=_("This is shown at the door.") if detail.at_door else secret,
    )
