from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For type annotations: a request that has been through django-htmx's middleware."""

    htmx: HtmxDetails
