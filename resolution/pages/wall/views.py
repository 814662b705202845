"""The wall display, which is given `wall_sight` and never the state, and the GM's page with its link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from characters.accounts import access, members
from characters.accounts.audiences import Who, allow
from characters.campaigns.edits import require_same_token
from characters.common import links
from characters.common.htmx import HtmxRequest
from characters.common.refusals import show_refusals
from resolution import clock, live
from resolution.journal import journal, sessions
from resolution.pages.wall import urgency
from resolution.sight import WallSight, wall_sight


@allow(Who.WALL)
@require_GET
@never_cache
def wall(request: HtmxRequest, token: str) -> HttpResponse:
    campaign, now = access.campaign_by_wall_token(request, token), clock.now()
    session = sessions.running(campaign)
    sight = wall_sight(journal.read(session).state) if session else WallSight()
    due = [
        *(each.ready_at for each in sight.patients),
        *(at for each in sight.countdowns for at in urgency.changes(each)),
    ]
    context = {
        "campaign": campaign,
        "running": session is not None,
        "has_medlab": campaign.has_treatment,
        "patients": sorted(sight.patients, key=lambda patient: patient.ready_at),
        "countdowns": [(each, urgency.stage(each, now)) for each in sight.countdowns],
        "now": now,
        "next_due": min((at for at in due if at > now), default=None),
    }
    template = "pages/wall/wall.html#live" if request.htmx else "pages/wall/wall.html"
    with translation.override(campaign.language):
        return render(request, template, context)


@allow(Who.WALL)
@require_GET
def stream(request: HttpRequest, token: str) -> HttpResponse:
    return live.stream([live.wall(access.campaign_by_wall_token(request, token).pk)])


@allow(Who.GM, Who.MARSHAL)
@require_GET
@never_cache
def link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    members.record_shown(campaign, access.gm(request), [campaign.wall_token])
    url = links.for_phones(request, reverse("wall", args=[campaign.wall_token]))
    context = {
        "campaign": campaign,
        "has_medlab": campaign.has_treatment,
        "url": url,
        "qr": links.qr_code(url, _("The QR code that opens the wall")),
    }
    return render(request, "pages/wall/link.html", context)


@allow(Who.GM, Who.MARSHAL)
@require_POST
def revoke(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    with show_refusals(request), require_same_token(campaign, "wall_token", request.POST.get("shown")):
        members.replace_wall_link(campaign)
        messages.success(request, _("Every screen with the old link is shut out. This link is new."))
    return redirect("wall-link", campaign_id)
