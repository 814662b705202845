"""The cookies by which a player's phone is recognised."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from characters.models import Phone, Player
from characters.players import phones

PHONE_COOKIE = "phone"
# Holds a link's token from the link to the first page, where it is exchanged for the phone's own cookie. A
# chat app that fetches a link to preview it keeps no cookies, so it neither joins nor uses up a door code.
LINK_COOKIE = "player"
LINK_SECONDS = 10 * 60
# The longest that browsers allow. Each visit to the sheet starts it again.
PHONE_SECONDS = 400 * 24 * 60 * 60


def redirect_to_sheet(request: HttpRequest, owner: Player, token: str) -> HttpResponse:
    """Moves a link's token into a cookie, so that nobody can read it from the address bar."""
    response = redirect(cookie_path(owner))
    _set_cookie(request, response, owner, LINK_COOKIE, phones.new_visit(token), LINK_SECONDS)
    return response


def set_phone_cookie(request: HttpRequest, response: HttpResponseBase, joined: Phone) -> None:
    _set_cookie(request, response, joined.player, PHONE_COOKIE, joined.token, PHONE_SECONDS)


def cookie_path(owner: Player) -> str:
    return reverse("phone", args=[owner.campaign.public_id])


def _set_cookie(
    request: HttpRequest, response: HttpResponseBase, owner: Player, name: str, value: str, seconds: int
) -> None:
    secure = request.is_secure()
    response.set_cookie(
        name, value, seconds, path=cookie_path(owner), secure=secure, httponly=True, samesite="Lax"
    )
