"""Puts the admin's log of edits into the reader's language.

The admin stores English labels. Its own wording looks them up with their capital and the club's words in
place, finds no translation, and slots a model's name into a sentence.
"""

import json
from collections.abc import Iterator
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db.models import Model
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from characters.models import MeritEffect, MeritTier


def describe(entry: LogEntry, model: type[Model]) -> str:
    parts = json.loads(entry.change_message or "[]")
    with translation.override(None):
        stored = _labels(model)
    labels = dict(zip(stored, _labels(model), strict=True))
    return " ".join(each for part in parts for each in _sentences(part, labels)) or _("Saved with no change.")


def changed_fields(model: type[Model], *names: str) -> list[dict[str, Any]]:
    """What the admin would store for an edit of these fields."""
    with translation.override(None):
        labels = [str(capfirst(field.verbose_name)) for field in model._meta.fields if field.name in names]
    return [{"changed": {"fields": labels}}]


def _labels(model: type[Model]) -> list[str]:
    """An effect has no name, so the admin stores its kind. A group's form adds the field Skills."""
    fields = (field for each in (model, MeritEffect, MeritTier) for field in each._meta.fields)
    names = (*(field.verbose_name for field in fields), *MeritEffect.KINDS.values(), _("Skills"))
    return [str(capfirst(name)) for name in names]


def _sentences(part: dict[str, Any], labels: dict[str, str]) -> Iterator[str]:
    """A part has an "object" if it is about one of a merit's effects or tiers."""
    for action, details in part.items():
        name = labels.get(details.get("object"), details.get("object"))
        fields = ", ".join(labels.get(str(capfirst(each)), each) for each in details.get("fields", ()))
        if action == "added":
            sentence = _("Added: %(name)s.") if name else _("Added.")
        elif action == "deleted":
            sentence = _("Removed: %(name)s.")
        else:
            sentence = _("Changed in “%(name)s”: %(fields)s.") if name else _("Changed: %(fields)s.")
        yield sentence % {"name": name, "fields": fields}
