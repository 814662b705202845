from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For type annotations: a request that has been through django-htmx's middleware."""

    htmx: HtmxDetails


# These pages refetch their partial `queue` whenever the desk hears of a change.
QUEUES = ("set_up/queue.html", "set_up/applications.html")


def render_page_or_partial(request: HtmxRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """htmx gets only the template's partial `part`, so that the page keeps its place."""
    part = "queue" if request.htmx.target == "queue" and template in QUEUES else "part"
    response = render(request, f"{template}#{part}" if request.htmx else template, context)
    add_never_cache_headers(response)
    return response
