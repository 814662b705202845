"""Shutting out a lost phone or card. It has its own page, away from the screen that faces the queue."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from characters.accounts.audiences import Who
from characters.common.search import by_name
from characters.models import Player, Revocation
from characters.players import phones, player_links
from resolution.pages.desk.context import Desk, desk_view, render_page
from resolution.pages.door import arrivals


@require_GET
@desk_view(Who.GM, Who.MARSHAL, Who.DOOR)
def choose(request: HttpRequest, desk: Desk) -> HttpResponse:
    characters = by_name(arrivals.expected(desk).filter(player__isnull=False).select_related("player"))
    return render_page(request, desk, "pages/door/lost.html", cast=characters)


@require_GET
@never_cache
@desk_view(Who.GM, Who.MARSHAL, Who.DOOR)
def show(request: HttpRequest, desk: Desk, player_id: int) -> HttpResponse:
    player = _player_or_404(desk, player_id)
    context = {
        "player": player,
        "cast": arrivals.expected(desk).filter(player=player),
        "phones": phones.signed_in_as(player),
        "revocation": Revocation.undoable().filter(player=player).first(),
    }
    return render_page(request, desk, "pages/door/lost_player.html", **context)


@require_POST
@desk_view(Who.GM, Who.MARSHAL, Who.DOOR)
def revoke(request: HttpRequest, desk: Desk, player_id: int) -> HttpResponse:
    player = _player_or_404(desk, player_id)
    # The form names the revocation that its page showed, so that a second tap doesn't end the first's Undo.
    latest = Revocation.undoable().filter(player=player).first()
    if not latest or request.POST.get("after") == str(latest.pk):
        player_links.revoke(player, desk.user)
    else:
        messages.info(request, _("They have just been shut out, so nothing more was done."))
    return redirect("lost-player", desk.campaign.public_id, player_id)


@require_POST
@desk_view(Who.GM, Who.MARSHAL, Who.DOOR)
def undo(request: HttpRequest, desk: Desk, player_id: int, revocation_id: int) -> HttpResponse:
    player = _player_or_404(desk, player_id)
    if player_links.undo_revocation(player, desk.user, revocation_id):
        messages.success(request, _("Undone. Their phones and their old card work again."))
    else:
        messages.warning(request, _("There is nothing left for you to undo."))
    return redirect("lost-player", desk.campaign.public_id, player_id)


def _player_or_404(desk: Desk, player_id: int) -> Player:
    expected = Q() if desk.role.runs_play else Q(pk__in=arrivals.expected(desk).values("player"))
    return get_object_or_404(desk.campaign.players.filter(expected), pk=player_id)
