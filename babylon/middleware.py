from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _

from babylon import environment, first_run
from babylon.views import errors
from resolution.api import problems

View = Callable[[HttpRequest], HttpResponseBase]
CAMPAIGN_PATHS = ("/c/", "/p/", "/wall/", "/code/")


def clean_slate(get_response: View) -> View:
    """Resets a campaign's time zone and words, and stops browsers showing a cached page unchecked."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        with timezone.override(None), translation.override(translation.get_language()):
            response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        # One address can give a whole page or a part, and Back must never show the part.
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def note_changes(get_response: View) -> View:
    """Tells the automatic backups of changes outside play, which no session's revision shows."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.method == "POST" and response.status_code < 400:
            environment.folder().mark_changed()
        return response

    return middleware


def explain_wrong_methods(get_response: View) -> View:
    """Django's reply is blank. A browser gets one on opening a form's address, as after signing in again."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(response, HttpResponseNotAllowed):
            response.content = render_to_string("400.html")
        return response

    return middleware


class NotReady:
    """Until its first account is made or restored, a spare laptop tells open pages to keep trying."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response
        self.ready = False

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        # A 401 would tell a prop that its token has been revoked.
        if "Authorization" in request.headers and errors.from_a_prop(request) and not self._is_ready():
            return problems.unavailable(_("This desk has no data yet. Try again once it has been restored."))
        for_a_campaign = request.path.startswith(CAMPAIGN_PATHS)
        if (for_a_campaign or settings.SESSION_COOKIE_NAME in request.COOKIES) and not self._is_ready():
            if for_a_campaign:
                page = render_to_string("server/not_ready.html")
                return HttpResponse(page, status=503, headers={"Cache-Control": "no-store", "Refresh": "3"})
            # Django deletes a session cookie that it doesn't know. This one will work after the restore.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return self.get_response(request)

    def _is_ready(self) -> bool:
        self.ready = self.ready or not first_run.is_open()
        return self.ready


class StorageFailures:
    """Answers a full disk or a lost database with a page that says what to do."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return errors.unavailable(request, exception)
