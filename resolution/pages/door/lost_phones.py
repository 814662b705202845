"""Shutting out a lost phone or card. It has its own page, away from the screen that faces the queue."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from characters.accounts.audiences import Who, allow
from characters.models import Player, Revocation
from characters.players import phones, player_links
from resolution.pages.desk.context import Desk, render_page
from resolution.pages.door import arrivals


@allow(Who.GM, Who.MARSHAL, Who.DOOR)
@require_GET
def choose(request: HttpRequest, campaign_id: str) -> HttpResponse:
    desk = Desk.from_request(request, campaign_id)
    characters = (
        arrivals.expected(desk).filter(player__isnull=False).select_related("player").order_by("name")
    )
    return render_page(request, desk, "pages/door/lost.html", cast=characters)


@allow(Who.GM, Who.MARSHAL, Who.DOOR)
@require_GET
@never_cache
def show(request: HttpRequest, campaign_id: str, player_id: int) -> HttpResponse:
    desk = Desk.from_request(request, campaign_id)
    player = get_object_or_404(_players(desk), pk=player_id)
    context = {
        "player": player,
        "cast": arrivals.expected(desk).filter(player=player),
        "phones": phones.signed_in_as(player),
        "revocation": Revocation.undoable().filter(player=player).first(),
    }
    return render_page(request, desk, "pages/door/lost_player.html", **context)


@allow(Who.GM, Who.MARSHAL, Who.DOOR)
@require_POST
def revoke(request: HttpRequest, campaign_id: str, player_id: int) -> HttpResponse:
    desk = Desk.from_request(request, campaign_id)
    player = get_object_or_404(_players(desk), pk=player_id)
    # The form names the revocation that its page showed, so that a second tap doesn't end the first's Undo.
    latest = Revocation.undoable().filter(player=player).first()
    if not latest or request.POST.get("after") == str(latest.pk):
        player_links.revoke(player, desk.user)
    else:
        messages.info(request, _("They have just been shut out, so nothing more was done."))
    return redirect("lost-player", campaign_id, player_id)


@allow(Who.GM, Who.MARSHAL, Who.DOOR)
@require_POST
def undo(request: HttpRequest, campaign_id: str, player_id: int, revocation_id: int) -> HttpResponse:
    desk = Desk.from_request(request, campaign_id)
    if player_links.undo_revocation(
        get_object_or_404(_players(desk), pk=player_id), desk.user, revocation_id
    ):
        messages.success(request, _("Undone. Their phones and their old card work again."))
    else:
        messages.warning(request, _("There is nothing left for you to undo."))
    return redirect("lost-player", campaign_id, player_id)


def _players(desk: Desk) -> QuerySet[Player]:
    everyone = desk.campaign.players.all()
    return (
        everyone if desk.role.runs_play else everyone.filter(pk__in=arrivals.expected(desk).values("player"))
    )
