from urllib.parse import parse_qsl

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_http_methods

from characters.accounts.audiences import Who, allow
from characters.common.form_keys import submission_key
from resolution import journal
from resolution.actions import fields
from resolution.narration.refusals import reason
from resolution.paper.grid import Grid
from resolution.rules.refusals import Refused
from resolution.screens import roster
from resolution.screens.desk import Desk
from resolution.views import taps


@allow(Who.GM, Who.MARSHAL)
@gzip_page
@require_GET
def grid(request: HttpRequest, campaign_id: str) -> HttpResponse:
    desk = Desk.enter(request, campaign_id)
    grid = Grid(desk.campaign.system, desk.alerts.state, {})
    named = roster.named_since(desk, fields.whole_number(request.GET.get("since")) or 0)
    return _page(request, desk, grid, changed=None if named is None else grid.among(named))


@allow(Who.GM, Who.MARSHAL)
@require_http_methods(["GET", "POST"])
def enter(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    desk = Desk.enter(request, campaign_id, number)
    if request.method == "GET":
        # A refused grid is shown at this address, and may be opened again.
        return redirect("from-paper", campaign_id)
    # The page packs its cells into one field, because Django accepts at most 1,000 fields in a request.
    cells = request.POST.get("cells", "")
    grid = Grid(desk.campaign.system, desk.state, dict(parse_qsl(cells, keep_blank_values=True)))
    if not grid.changed:
        messages.warning(request, _("No row was changed, so nothing was entered."))
        return redirect("from-paper", campaign_id)
    if grid.mistaken:
        return _page(request, desk, grid, taps.INVALID)
    if grid.dying and request.POST.get("confirmed") != grid.deaths:
        return _page(request, desk, grid, confirming=True)
    try:
        journal.record_each(
            desk.live_session,
            lambda now: [each for row in grid.changed for each in row.commands(now.state)],
            desk.user,
            submission_key(request),
        )
    except Refused as refused:
        return _page(request, desk, grid, taps.REFUSED, refusal=reason(refused.refusal))
    count = len(grid.changed)
    done = ngettext("%(count)d row is entered from paper.", "%(count)d rows are entered from paper.", count)
    messages.success(request, done % {"count": count})
    return redirect("from-paper", campaign_id)


def _page(request: HttpRequest, desk: Desk, grid: Grid, status: int = 200, **more: object) -> HttpResponse:
    context = {"campaign": desk.campaign, "desk": desk, "grid": grid, **more}
    return render(request, "paper/grid.html", context, status=status)
