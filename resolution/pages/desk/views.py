from copy import copy
from datetime import timedelta
from hashlib import sha256
from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_POST

from characters.accounts import access, authentication
from characters.accounts.audiences import Who, allow, works_when_read_only
from characters.campaigns import club_words, rule_settings
from characters.campaigns.forms import OwnRulesForm
from characters.campaigns.systems import OWN_RULES
from characters.common import search
from characters.common.htmx import HtmxRequest
from resolution import live, systems
from resolution.actions import fields
from resolution.journal import sessions
from resolution.models import Presence
from resolution.pages.desk import roster
from resolution.pages.desk.context import Desk, desk_view, render_page
from resolution.pages.desk.home import Home
from resolution.pages.desk.navigation import Navigation
from resolution.pages.desk.overview import Overview
from resolution.pages.door import arrivals
from resolution.pages.drafts import offline_sheets
from resolution.pages.log.rows import log_rows
from resolution.pages.panel import panel

RECENT_ENTRIES = 8
MOST_ELSEWHERE = 8
# A page reports every ten seconds.
MISSED_AFTER = timedelta(seconds=30)
FORGOTTEN_AFTER = timedelta(hours=2)


@gzip_page
@require_GET
@desk_view(Who.CREW)
def desk(request: HttpRequest, desk: Desk) -> HttpResponse:
    if not desk.role.runs_play:
        return redirect(Navigation(desk).first_address)
    if not desk.running:
        # The search box of a page that was opened during the session.
        if desk.role.sets_up and (query := request.GET.get("q")):
            return redirect(reverse("search", args=[desk.campaign.public_id], query={"q": query}))
        return render_page(request, desk, "pages/home/home.html", home=Home(desk))
    changed = roster.changed_since(desk, fields.whole_number(request.GET.get("since")) or 0)
    context = {
        "changed": changed,
        "columns": roster.columns(desk) if changed is None else None,
        "condition_filters": roster.condition_filters(desk.state),
        "first_players": arrivals.first_players(desk),
        "last_seen": offline_sheets.changed_sheets(desk, request.GET),
        "overview": Overview(desk.state),
        "panel": panel.from_query(desk, request.GET),
        "rows": islice((row for row in log_rows(desk.timeline) if not row.is_correction), RECENT_ENTRIES),
    }
    return render_page(request, desk, "pages/desk/desk.html", **context)


@gzip_page
@require_GET
@desk_view(Who.CREW)
def alerts(request: HtmxRequest, desk: Desk) -> HttpResponse:
    """What a page refetches if it shows nothing else of play."""
    return render_page(request, desk, "pages/desk/refetch.html" if request.htmx else "gm.html")


@require_GET
@desk_view(Who.GM, Who.MARSHAL)
def elsewhere(request: HttpRequest, desk: Desk) -> HttpResponse:
    """The characters who match a search, and are not in the session."""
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


@works_when_read_only
@require_POST
@desk_view(Who.CREW)
def report_presence(request: HttpRequest, desk: Desk) -> HttpResponse:
    """Notes that this device is in contact, and lists those that are not."""
    if not desk.running:
        return HttpResponse()
    sign_in = sha256(str(request.session.session_key).encode()).hexdigest()[:16]
    Presence.objects.update_or_create(
        session=desk.session,
        sign_in=sign_in,
        defaults={"user": desk.user, "device": authentication.device_name(request), "heard_at": desk.now},
    )
    lately = (desk.now - FORGOTTEN_AFTER, desk.now - MISSED_AFTER)
    missed = Presence.objects.filter(session=desk.session, heard_at__range=lately).select_related("user")
    return render(request, "pages/desk/out_of_contact.html", {"missed": missed})


@gzip_page
@require_GET
@desk_view(Who.CREW)
def rules(request: HttpRequest, desk: Desk) -> HttpResponse:
    rulings = sessions.rulings_of(desk.campaign)
    catalogue, odds = desk.campaign.catalogue(), desk.system.odds_table(rulings)
    return render_page(
        request, desk, "pages/desk/rules.html", rulings=rulings, catalogue=catalogue, odds=odds
    )


@works_when_read_only
@allow(Who.GM)
@require_POST
def preview_rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The odds, faults and departures from Babylon 4, as the settings form now stands. It saves nothing."""
    campaign = copy(access.campaign(request, campaign_id))
    form = OwnRulesForm(request.POST, instance=campaign)
    context: dict[str, object] = {"form": form}
    if form.is_valid() and "dice" in campaign.system.rulings:
        club_words.activate(campaign.club_words)
        rulings = sessions.rulings_of(campaign)
        context |= {"rulings": rulings, "odds": systems.for_campaign(campaign).odds_table(rulings)}
    departures = {name: rule_settings.display_default(name) for name in campaign.departures}
    context["marks"] = [(form[name], departures.get(name)) for name in OWN_RULES]
    return render(request, "campaigns/parts/draft_rules.html", context)
