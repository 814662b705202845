"""For one-button forms, which have nowhere of their own to show an error."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from characters.edits import RefusedError
from characters.htmx import HtmxRequest
from characters.models import Campaign

# These pages refetch their partial `queue` whenever the desk hears of a change.
QUEUES = ("set_up/queue.html", "set_up/applications.html")


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, str(refusal))


@contextmanager
def unchanged(campaign: Campaign, field: str, shown: str | None) -> Iterator[None]:
    """Under the campaign's lock, and only if the token in `field` is still the one that the page showed."""
    with transaction.atomic():
        campaign.lock()
        if shown not in (None, getattr(campaign, field)):
            raise RefusedError(_("The link has changed since you opened that page, so nothing was done."))
        yield


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    if form.is_valid():
        return form.cleaned_data
    problems = [f"{field.label}: {error}" for field in form for error in field.errors]
    raise RefusedError(" ".join([*problems, *map(str, form.non_field_errors())]))


def page_or_part(request: HtmxRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """htmx gets only the template's partial `part`, so that the page keeps its place."""
    part = "queue" if request.htmx.target == "queue" and template in QUEUES else "part"
    response = render(request, f"{template}#{part}" if request.htmx else template, context)
    add_never_cache_headers(response)
    return response
