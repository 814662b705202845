"""The demo's sign-in link. It is kept in memory, so it stops working when the demo stops."""

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from characters.accounts import authentication
from characters.accounts.audiences import Who, allow
from characters.common import tokens
from characters.models import Campaign

_links: dict[str, tuple[User, Campaign]] = {}


def sign_in_path(user: User, campaign: Campaign) -> str:
    token = tokens.secret()
    _links[token] = user, campaign
    return reverse("demo", args=[token])


@allow(Who.ANYONE)
def enter(request: HttpRequest, token: str) -> HttpResponse:
    if token not in _links:
        raise Http404
    user, campaign = _links[token]
    # Read again, since the visitor may have changed the password.
    authentication.sign_in(request, get_object_or_404(User, pk=user.pk))
    return redirect("desk", campaign.public_id)
