from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.common import search
from characters.common.htmx import HtmxRequest
from resolution import live
from resolution.actions import fields
from resolution.pages.desk import roster
from resolution.pages.desk.between_sessions import BetweenSessions
from resolution.pages.desk.context import Desk, render_page
from resolution.pages.desk.overview import Overview
from resolution.pages.drafts import offline_sheets
from resolution.pages.log.rows import log_rows
from resolution.pages.panel import panel

RECENT_ENTRIES = 8
MOST_ELSEWHERE = 8


@allow(Who.CREW)
@gzip_page
@require_GET
def desk(request: HttpRequest, campaign_id: str) -> HttpResponse:
    desk = Desk.from_request(request, campaign_id)
    if not desk.role.runs_play:
        return redirect(desk.pages[0][1])
    if not desk.running:
        return render_page(request, desk, "pages/desk/between_sessions.html", between=BetweenSessions(desk))
    changed = roster.changed_since(desk, fields.whole_number(request.GET.get("since")) or 0)
    context = {
        "changed": changed,
        "columns": roster.columns(desk) if changed is None else None,
        "condition_filters": roster.condition_filters(desk.state),
        "last_seen": offline_sheets.changed_sheets(desk, request.GET),
        "overview": Overview(desk.state),
        "panel": panel.from_query(desk, request.GET),
        "rows": islice((row for row in log_rows(desk.timeline) if not row.is_correction), RECENT_ENTRIES),
    }
    return render_page(request, desk, "pages/desk/desk.html", **context)


@allow(Who.CREW)
@gzip_page
@require_GET
def alerts(request: HtmxRequest, campaign_id: str) -> HttpResponse:
    """What a page refetches if it shows nothing else of play."""
    desk = Desk.from_request(request, campaign_id)
    return render_page(request, desk, "pages/desk/refetch.html" if request.htmx else "gm.html")


@allow(Who.GM, Who.MARSHAL)
@require_GET
def elsewhere(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The characters who match a search, and are not in the session."""
    desk = Desk.from_request(request, campaign_id)
    query = request.GET.get("q") or request.GET.get("arrival", "")
    here = [figure.sheet.character for figure in desk.running_state.present if not figure.is_extra]
    others = desk.campaign.characters.exclude(pk__in=here)
    fields = ("name", "player__name", "number", *("details", "player__details") * desk.role.sets_up)
    found = search.matching(others, query, fields) if query else others.none()
    return render(request, "pages/desk/elsewhere.html", {"desk": desk, "characters": found[:MOST_ELSEWHERE]})


@allow(Who.CREW)
@require_GET
def stream(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    return live.stream([live.desk(campaign.pk), live.viewer(access.gm(request))])
