from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from characters.accounts.audiences import Who, allow
from characters.spreadsheets.exporting.downloads import download
from resolution.pages.desk.context import Desk, desk_view
from resolution.pages.log import export
from resolution.pages.log.forms import LogFilter

PAGE_SIZE = 50


@allow(Who.GM, Who.MARSHAL)
@gzip_page
@require_GET
def log(request: HttpRequest, campaign_id: str, number: int | None = None) -> HttpResponse:
    desk = Desk.from_request(request, campaign_id, number)
    form = LogFilter(desk.timeline, request.GET)
    rows = list(islice(form.rows(), PAGE_SIZE + 1))
    context = {
        "campaign": desk.campaign,
        # An old session's log is read under the running session's alerts.
        "desk": desk if number is None or desk.running else Desk.from_request(request, campaign_id),
        "session": desk.session,
        "form": form,
        "rows": rows[:PAGE_SIZE],
        "older": rows[PAGE_SIZE - 1].entry.number if len(rows) > PAGE_SIZE else None,
    }
    return render(request, "pages/log/log.html", context)


@require_GET
@desk_view(Who.GM, Who.MARSHAL)
def export_log(request: HttpRequest, desk: Desk) -> HttpResponse:
    name, file_format = f"{desk.campaign} - {desk.session}", request.GET.get("format", "csv")
    return download(name, export.HEADER, export.rows(desk.timeline), file_format)
