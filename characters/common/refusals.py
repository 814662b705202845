"""Refusing an edit, and showing why. For one-button forms, which have nowhere to show an error."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from characters.common.text import labelled


class RefusedError(Exception):
    """An edit that isn't allowed. It changed nothing, and its text tells the user why."""


@contextmanager
def show_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, str(refusal))


def cleaned_or_refuse(form: forms.BaseForm) -> dict[str, Any]:
    if form.is_valid():
        return form.cleaned_data
    raise RefusedError(" ".join(error_lines(form)))


def error_lines(form: forms.BaseForm) -> list[str]:
    lines = [
        # A field with no label of its own would be named by its English name in the code.
        labelled(field.label, error) if field.field.label else str(error)
        for field in form
        for error in field.errors
    ]
    return [*lines, *map(str, form.non_field_errors())]
