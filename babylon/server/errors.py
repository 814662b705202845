"""Error pages, and the health check."""

import errno
import logging
import sys
from http import HTTPStatus

from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views import defaults
from django_htmx.middleware import HtmxDetails

from babylon.backups import checks, damage
from babylon.installation import database, environment
from babylon.installation.status import server_status
from characters.accounts import audiences
from characters.accounts.audiences import Who, allow
from characters.models.campaign import ReadOnlyError
from resolution.api import problems, routes
from resolution.journal import storage

logger = logging.getLogger(__name__)

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
PLAIN_TEXT = "text/plain; charset=utf-8"


@allow(Who.ANYONE)
def health(request: HttpRequest) -> HttpResponse:
    if server_status.damaged:
        return HttpResponse("damaged\n", PLAIN_TEXT, status=503)
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except (DatabaseError, InterfaceError):
        return HttpResponse("no database\n", PLAIN_TEXT, status=503)
    return HttpResponse("ok\n", PLAIN_TEXT)


def is_api_request(request: HttpRequest) -> bool:
    return Who.PROP in audiences.for_path(request.path)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api_request(request):
        return routes.no_such_route(request)
    return defaults.page_not_found(request, exception)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, ReadOnlyError):
        return defaults.permission_denied(request, exception)
    if is_api_request(request):
        return problems.response(problems.ProblemError(HTTPStatus.CONFLICT, "read_only", str(exception)))
    if HtmxDetails(request):
        return HttpResponse(str(exception), PLAIN_TEXT, status=HTTPStatus.LOCKED)
    back = request.headers.get("Referer", "")
    context = {"why": exception, "back": url_has_allowed_host_and_scheme(back, request.get_host()) and back}
    return HttpResponse(render_to_string("423.html", context), status=HTTPStatus.LOCKED)


def storage_failure_response(request: HttpRequest, exception: BaseException | None) -> HttpResponse | None:
    """The reply to a failure of the disk or the database, or None for any other exception."""
    while exception and not _is_storage_failure(exception):
        exception = exception.__context__
    if not exception:
        return None
    logger.error("The disk or the database failed: %s", str(exception).partition("\n")[0])
    if database.is_damage(exception):
        damage.report()
    cause, remedy = _cause_and_remedy(exception)
    # PostgreSQL's connection may have broken just after the commit.
    lost = _("Not confirmed") if _is_connection_lost(exception) else _("Not saved")
    heading = lost if request.method == "POST" else _("The desk can’t answer")
    if is_api_request(request):
        return problems.unavailable(f"{heading}. {cause} {remedy}")
    # Not `request.htmx`, because the failure may have come before its middleware ran.
    if HtmxDetails(request):
        return HttpResponse(f"{heading}. {cause} {remedy}", PLAIN_TEXT, status=503)
    # Without the request, so that nothing on the page can ask the database who is signed in.
    page = render_to_string("503.html", {"heading": heading, "cause": cause, "remedy": remedy})
    return HttpResponse(page, status=503)


# Other middleware uses the database too, such as to save a sign-in. Its failures reach the next two handlers.


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if response := storage_failure_response(request, exception):
        return response
    if is_api_request(request):
        why = _("The desk can’t read that request, or doesn’t answer to that host name.")
        return problems.response(problems.ProblemError(HTTPStatus.BAD_REQUEST, "bad_request", why))
    return HttpResponse(render_to_string("400.html"), status=400)


def server_error(request: HttpRequest) -> HttpResponse:
    if response := storage_failure_response(request, sys.exception()):
        return response
    if is_api_request(request):
        why = _("The desk has failed. Its terminal window has the reason.")
        return problems.response(problems.ProblemError(HTTPStatus.INTERNAL_SERVER_ERROR, "server_error", why))
    return defaults.server_error(request)


def _cause_and_remedy(exception: BaseException) -> tuple[str, str]:
    if isinstance(exception, storage.NewerFormatError):
        return (
            _("That session was stored by a newer Babylon Desk."),
            _("Upgrade this one to open it. Nothing is lost."),
        )
    if database.is_damage(exception):
        backup = checks.last_good_backup()
        return _("The desk’s data is damaged."), (
            _("Stop the desk, and restore the last good backup, %(name)s.") % {"name": backup.name}
            if backup
            else _("Stop the desk, and restore a backup. There is no good one on this computer.")
        )
    try_again = _("Try again in a moment. Everything entered before is safe.")
    if _is_connection_lost(exception):
        return _("The desk can’t reach its database."), try_again
    code = getattr(exception.__cause__, "sqlite_errorname", "")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return _("The database was busy with something else for too long."), try_again
    if code and not environment.data_folder().database.exists():
        return (
            _("The desk’s database file has been moved or deleted."),
            _("Put it back in the data folder, or stop the desk and restore a backup."),
        )
    return (
        _("The disk of the computer that runs the desk is full or can’t be written to."),
        _("Free some space on it, then try again. Everything entered before is safe."),
    )


def _is_storage_failure(exception: BaseException) -> bool:
    if isinstance(exception, OSError):
        return exception.errno in (*DISK_FULL, errno.EIO, errno.EROFS)
    failures = OperationalError | InterfaceError | storage.UnreadableError
    return isinstance(exception, failures) or database.is_damage(exception)


def _is_connection_lost(exception: BaseException) -> bool:
    disk_full = "53100"
    return (
        connection.vendor == "postgresql"
        and isinstance(exception, OperationalError | InterfaceError)
        and getattr(exception.__cause__, "sqlstate", None) != disk_full
    )
