from urllib.parse import parse_qsl

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns.edits import locking_posts
from characters.common.form_keys import submission_key
from characters.players import player_links
from resolution.actions.fields import whole_number
from resolution.engine.refusals import Refused
from resolution.journal import journal, sessions
from resolution.narration.refusals import reason
from resolution.pages.desk.context import Desk, desk_view, render_page
from resolution.pages.desk.roster import named_since
from resolution.pages.door import arrivals
from resolution.pages.panel import taps
from resolution.pages.paper import drawn
from resolution.pages.paper.grid import Grid
from resolution.pages.paper.pack import PackForm, cards, roster

GRID = "pages/paper/grid.html"


@require_GET
@desk_view(Who.GM, Who.MARSHAL, Who.DOOR)
def choose(request: HttpRequest, desk: Desk) -> HttpResponse:
    """A separate page, so that an accidental tap at the door doesn't show every code to waiting players."""
    return _choices(request, desk, PackForm(desk))


@require_GET
@never_cache
@desk_view(Who.GM, Who.MARSHAL, Who.DOOR)
def print_pack(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = PackForm(desk, request.GET)
    if not form.is_valid():
        return _choices(request, desk, form, taps.INVALID)
    with translation.override(desk.campaign.language):
        return _pack(request, desk, form.cleaned_data["parts"], form.cleaned_data["badges"])


def _pack(request: HttpRequest, desk: Desk, parts: list[str], badges: set[int]) -> HttpResponse:
    rulings = sessions.rulings_of(desk.campaign)
    context = {
        "parts": parts,
        "cards": cards(request, desk, badges) if "cards" in parts else [],
        "roster": roster(desk) if "roster" in parts else [],
        "run_sheet": desk.run_sheet if "tonight" in parts else [],
        "address": arrivals.code_address(request),
        "rulings": rulings,
        "catalogue": desk.campaign.catalogue(),
        "odds": desk.system.odds_table(rulings),
    }
    return render_page(request, desk, "pages/paper/pack.html", **context)


@allow(Who.GM, Who.MARSHAL)
@require_POST
@locking_posts
def mark_printed(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Only the players that the page listed, as another's card may have been replaced since."""
    listed = filter(None, map(whole_number, request.POST.getlist("player")))
    access.campaign(request, campaign_id).players.filter(pk__in=list(listed)).update(needs_new_card=False)
    return redirect("print", campaign_id)


def _choices(request: HttpRequest, desk: Desk, form: PackForm, status: int = 200) -> HttpResponse:
    context = {
        "form": form,
        "address": arrivals.code_address(request),
        "new_cards": player_links.needing_cards(desk.campaign) if desk.role.runs_play else [],
    }
    return render_page(request, desk, "pages/paper/choose.html", status, **context)


@gzip_page
@require_GET
@desk_view(Who.GM, Who.MARSHAL)
def grid(request: HttpRequest, desk: Desk) -> HttpResponse:
    grid = Grid(desk.campaign.system, desk.running_state, {})
    since = whole_number(request.GET.get("since")) or 0
    earlier = drawn.state_at(desk, since)
    drawn.remember(desk)
    if (named := named_since(desk, since)) is not None:
        return render_page(request, desk, GRID, grid=grid, changed=grid.among(named))
    # Rows may have come, gone or moved. Drawing all of a large grid takes seconds.
    return render_page(request, desk, GRID, grid=grid, places=earlier and grid.since(earlier))


@require_http_methods(["GET", "POST"])
@desk_view(Who.GM, Who.MARSHAL)
def enter(request: HttpRequest, desk: Desk) -> HttpResponse:
    if request.method == "GET":
        # A refused grid is shown at this address, and may be opened again.
        return redirect("from-paper", desk.campaign.public_id)
    # The page packs its cells into one field, because Django accepts at most 1,000 fields in a request.
    cells = request.POST.get("cells", "")
    grid = Grid(desk.campaign.system, desk.state, dict(parse_qsl(cells, keep_blank_values=True)))
    if not grid.changed:
        messages.warning(request, _("No row was changed, so nothing was entered."))
        return redirect("from-paper", desk.campaign.public_id)
    if grid.mistaken:
        return render_page(request, desk, GRID, taps.INVALID, grid=grid)
    if grid.dying and request.POST.get("confirmed") != grid.deaths:
        return render_page(request, desk, GRID, grid=grid, confirming=True)
    try:
        # The entries store their reason as text, which everyone reads.
        with translation.override(desk.campaign.language):
            journal.record_each(
                desk.live_session,
                lambda now: [each for row in grid.changed for each in row.commands(now.state)],
                desk.user,
                submission_key(request),
            )
    except Refused as refused:
        return render_page(request, desk, GRID, taps.REFUSED, grid=grid, refusal=reason(refused.refusal))
    count = len(grid.changed)
    done = ngettext("%(count)d row is entered from paper.", "%(count)d rows are entered from paper.", count)
    messages.success(request, done % {"count": count})
    return redirect("from-paper", desk.campaign.public_id)
