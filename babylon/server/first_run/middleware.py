from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from babylon.server import errors
from babylon.server.first_run import link
from characters.models import Trip
from resolution.api import problems

CAMPAIGN_PATHS = ("/c/", "/p/", "/wall/", "/code/")


class WaitForFirstRun(MiddlewareMixin):
    """Until there is an account, tells open pages to keep trying. A spare laptop is waiting for a restore."""

    ready = False

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        # A 401 would tell a prop that its token has been revoked.
        if "Authorization" in request.headers and errors.is_api_request(request) and not self._is_ready():
            return problems.unavailable(_("This desk has no data yet. Try again once it has been restored."))
        for_a_campaign = request.path.startswith(CAMPAIGN_PATHS)
        if (for_a_campaign or settings.SESSION_COOKIE_NAME in request.COOKIES) and not self._is_ready():
            if for_a_campaign:
                page = render_to_string("server/first_run/not_ready.html")
                return HttpResponse(page, status=503, headers={"Cache-Control": "no-store", "Refresh": "3"})
            # Django deletes a session cookie that it doesn't know. This one will work after the restore.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return None

    def _is_ready(self) -> bool:
        self.ready = self.ready or not link.is_open() or Trip.objects.exists()
        return self.ready
