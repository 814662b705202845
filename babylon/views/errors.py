import errno
import logging
import sys

from django.contrib.auth.decorators import login_not_required
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults
from django_htmx.middleware import HtmxDetails

from resolution import storage

logger = logging.getLogger(__name__)

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
PLAIN = "text/plain; charset=utf-8"


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except (OperationalError, InterfaceError):
        return HttpResponse("no database\n", PLAIN, status=503)
    return HttpResponse("ok\n", PLAIN)


def unavailable(request: HttpRequest, exception: BaseException | None) -> HttpResponse | None:
    """The reply to a failure of the disk or the database, or None for any other exception."""
    while exception and not _is_storage_failure(exception):
        exception = exception.__context__
    if not exception:
        return None
    logger.error("The disk or the database failed: %s", str(exception).partition("\n")[0])
    if isinstance(exception, storage.NewerFormatError):
        lost = _("Not saved")
        cause = _("That session was stored by a newer Babylon Desk.")
        remedy = _("Upgrade this one to open it. Nothing is lost.")
    elif isinstance(exception, storage.UnreadableError):
        lost = _("Not saved")
        cause = _("That session’s data is damaged.")
        remedy = _("Restore an earlier backup to open it.")
    elif connection.vendor == "sqlite" or _is_full(exception):
        lost = _("Not saved")
        cause = _("The disk of the computer that runs the desk is full or can’t be written to.")
        remedy = _("Free some space on it, then try again. Everything entered before is safe.")
    else:
        # The connection may have broken just after the commit.
        lost = _("Not confirmed")
        cause = _("The desk can’t reach its database.")
        remedy = _("Try again in a moment. Everything entered before is safe.")
    heading = lost if request.method == "POST" else _("The desk can’t answer")
    # Not `request.htmx`, because the failure may have come before its middleware ran.
    if HtmxDetails(request):
        return HttpResponse(f"{heading}. {cause} {remedy}", PLAIN, status=503)
    # Without the request, so that nothing on the page can ask the database who is signed in.
    page = render_to_string("503.html", {"heading": heading, "cause": cause, "remedy": remedy})
    return HttpResponse(page, status=503)


# Other middleware uses the database too, such as to save a sign-in. Its failures arrive at these two.


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return unavailable(request, exception) or HttpResponse(render_to_string("400.html"), status=400)


def server_error(request: HttpRequest) -> HttpResponse:
    return unavailable(request, sys.exception()) or defaults.server_error(request)


def _is_storage_failure(exception: BaseException) -> bool:
    if isinstance(exception, OSError):
        return exception.errno in (*NO_ROOM, errno.EIO, errno.EROFS)
    return isinstance(exception, OperationalError | InterfaceError | storage.UnreadableError)


def _is_full(exception: BaseException) -> bool:
    disk_full = "53100"
    return isinstance(exception, OSError) or getattr(exception.__cause__, "sqlstate", None) == disk_full
