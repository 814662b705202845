from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from babylon.views import errors

View = Callable[[HttpRequest], HttpResponseBase]


def clean_slate(get_response: View) -> View:
    """No request inherits another campaign's time zone, and no browser shows a page without asking."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        with timezone.override(None):
            response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


class StorageFailures:
    """A full disk or a lost database is not a bug of ours, and gets words that say what to do."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return errors.unavailable(request, exception)
