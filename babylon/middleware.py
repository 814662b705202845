from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from babylon.views import errors

View = Callable[[HttpRequest], HttpResponseBase]


def clean_slate(get_response: View) -> View:
    """Resets the time zone for each request, and stops browsers showing a cached page unchecked."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        with timezone.override(None):
            response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        # One address can give a whole page or a part, and Back must never show the part.
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


class StorageFailures:
    """Answers a full disk or a lost database with a page that says what to do."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return errors.unavailable(request, exception)
