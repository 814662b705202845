from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns.edits import locking_posts
from characters.common.refusals import RefusedError, cleaned_or_refuse, show_refusals
from resolution.story.games.calendars import calendar_response
from resolution.story.games.forms import AttendanceForm


@allow(Who.PLAYER)
@require_POST
@locking_posts
def answer(request: HttpRequest, campaign_id: str, game_id: int) -> HttpResponse:
    player = access.player(request, campaign_id)
    with show_refusals(request):
        if not (game := player.campaign.games.filter(pk=game_id).first()):
            raise RefusedError(_("That game has been cancelled."))
        cleaned_or_refuse(form := AttendanceForm(game, request.POST))
        form.save(player)
    return redirect(reverse("phone", args=[campaign_id], query=request.GET))


@allow(Who.PLAYER)
@require_GET
def calendar(request: HttpRequest, campaign_id: str, game_id: int) -> HttpResponse:
    return calendar_response(
        get_object_or_404(access.player(request, campaign_id).campaign.games, pk=game_id)
    )
