from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from characters.accounts import access
from characters.accounts.audiences import Who, allow, takes_long_text
from characters.campaigns.edits import locking_posts
from characters.common.htmx import HtmxRequest
from resolution.models.downtime import MAX_LENGTH
from resolution.pages.panel.taps import INVALID
from resolution.pages.phone.context import PlayerPage
from resolution.story.downtime.own_downtimes import OwnDowntime, own_downtimes
from resolution.story.downtime.writing import WritingForm


@allow(Who.PLAYER)
@require_GET
@never_cache
def downtimes(request: HttpRequest, campaign_id: str) -> HttpResponse:
    phone = PlayerPage.from_request(request, campaign_id)
    context = {"phone": phone, "campaign": phone.player.campaign, "downtimes": own_downtimes(phone.player)}
    return render(request, "story/downtime/phone_list.html", context)


@allow(Who.PLAYER)
@takes_long_text
@require_http_methods(["GET", "POST"])
@never_cache
@locking_posts
def downtime(request: HtmxRequest, campaign_id: str, period_id: int, character_id: int) -> HttpResponse:
    """htmx posts it as the player types, and gets only the line that says whether it is saved."""
    player = access.player(request, campaign_id)
    character = player.characters.filter(pk=character_id).first()
    period = player.campaign.downtime_periods.filter(pk=period_id).first()
    if not (character and period) or (row := period.downtime_of(character)).is_by_earlier_player:
        return render(request, "story/downtime/phone_gone.html", {"campaign": player.campaign}, status=404)
    form = WritingForm(row, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        if not request.htmx:
            return redirect("phone", campaign_id)
    context = {
        "campaign": player.campaign,
        "own": OwnDowntime.from_row(row),
        "form": form,
        "limit": MAX_LENGTH,
    }
    status = INVALID if form.errors else 200
    if form.is_bound and request.htmx:
        return render(request, "story/downtime/phone_saved.html", context, status=status)
    context["phone"] = PlayerPage.from_request(request, campaign_id)
    return render(request, "story/downtime/phone_downtime.html", context, status=status)
