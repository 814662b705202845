from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from characters.accounts.audiences import Who, allow
from resolution import journal
from resolution.actions.fields import whole_number
from resolution.models import GameSession
from resolution.narration import player
from resolution.screens.player_page import PlayerPage


@allow(Who.PLAYER)
@gzip_page
@require_GET
@never_cache
def own_log(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """All that happened to one of a player's characters in one session, as their phone told it."""
    phone = PlayerPage.enter(request, campaign_id)
    campaign, who = phone.player.campaign, phone.who or ""
    if not (session := GameSession.of(campaign, whole_number(request.GET.get("session")))):
        raise Http404
    timeline = journal.read(session)
    lines = reversed(list(timeline.story_of(who)))
    context = {
        "phone": phone,
        "campaign": campaign,
        "name": phone.names.get(who, ""),
        "session": session,
        "span": timeline.span,
        "sessions": campaign.sessions.all(),
        "log": [(line.at, words) for line in lines if (words := player.tell(line, who))],
    }
    return render(request, "phone/log.html", context)
