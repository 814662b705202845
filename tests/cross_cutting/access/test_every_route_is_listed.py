"""The list in `routes.py` is complete, and its addresses work."""

import re

import pytest
from django.db import transaction
from django.urls import get_resolver, resolve, reverse

from characters.accounts import audiences
from tests.cross_cutting.access.helpers import SIGN_IN
from tests.cross_cutting.access.routes import AUDIENCE, CREW_ROLES, ROUTES, ROUTES_BY_AUDIENCE, routes_for
from tests.resolution.support.stored_session import key, phone_of
from tests.support.clients import signed_in

# Even a campaign's own GM is forbidden these: its rows are in use, and campaigns are made elsewhere.
FORBIDDEN = re.compile(r"admin:characters_(campaign_add|[a-z]+_delete)")


def test_every_route_is_classified():
    assert {name for name, _ in ROUTES} == set(AUDIENCE)
    assert set(CREW_ROLES) == set(ROUTES_BY_AUDIENCE["its GMs"].split())


def test_every_view_declares_its_audience():
    assert [
        route.name
        for route in audiences.all_routes(get_resolver().url_patterns)
        if not audiences.for_view(route.callback)
    ] == []


def test_a_view_that_declares_nothing_does_not_run(administrator, monkeypatch):
    client = signed_in(administrator)
    assert client.get(reverse("campaigns")).status_code == 200
    monkeypatch.delattr(resolve(reverse("campaigns")).func, "audience")
    assert client.get(reverse("campaigns")).status_code == 403


@pytest.mark.parametrize("audience", ["its GMs", "its players"])
def test_the_addresses_tried_are_real(club, gm, audience):
    """Or being turned away from them would prove nothing."""
    client = signed_in(gm) if audience == "its GMs" else phone_of(club.rows["player"])
    for name, parameters in routes_for(audience):
        url = club.address(name, parameters)
        with transaction.atomic():
            reply = client.get(url)
            if reply.status_code == 405:
                reply = client.post(url, {"key": key()})
            transaction.set_rollback(True)
        answered = (200, 204, 302, 400, 409, 422, *([403] if FORBIDDEN.fullmatch(name) else []))
        assert reply.status_code in answered, (url, reply)
        assert not reply.get("Location", "").startswith(SIGN_IN), url
