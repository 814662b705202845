from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For type annotations: a request that has been through django-htmx's middleware."""

    htmx: HtmxDetails


def render_page_or_partial(
    request: HtmxRequest, template: str, context: dict[str, Any], *, has_queue: bool = False
) -> HttpResponse:
    """htmx gets only the template's partial `part`, so that the page keeps its scroll position.

    A page that `has_queue` also refetches its partial `queue`, whenever the desk hears of a change.
    """
    part = "queue" if has_queue and request.htmx.target == "queue" else "part"
    response = render(request, f"{template}#{part}" if request.htmx else template, context)
    add_never_cache_headers(response)
    return response
