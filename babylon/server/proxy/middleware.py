"""Used only behind a proxy, ahead of all other middleware."""

import logging

from django.http import HttpRequest, HttpResponseBase

from babylon.installation import environment
from babylon.server import errors
from babylon.server.middleware import View
from babylon.server.proxy import addresses

logger = logging.getLogger(__name__)


def answer_health_checks(get_response: View) -> View:
    """A platform asks over plain http, under a name of its own, and may not follow a redirect."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return errors.health(request) if request.path in ("/health", "/health/") else get_response(request)

    return middleware


def find_client_address(get_response: View) -> View:
    """Sets the address that throttling counts by."""
    warned = False

    def middleware(request: HttpRequest) -> HttpResponseBase:
        nonlocal warned
        # The port is plain, so a request is secure only if uvicorn has believed its proxy.
        if request.is_secure():
            if address := addresses.client_address(request.headers):
                request.META["REMOTE_ADDR"] = address
        elif request.headers.get("X-Forwarded-Proto") == "https" and not warned:
            warned = True
            logger.warning(
                "Requests through %s are redirected without end. If that is your proxy, put it in %s.",
                request.META.get("REMOTE_ADDR"),
                environment.PROXY_ADDRESSES,
            )
        return get_response(request)

    return middleware
