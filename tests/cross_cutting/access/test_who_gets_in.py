"""Each kind of visitor opens their own routes and no others."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from characters.accounts import members
from tests.cross_cutting.access.helpers import all_rows, assert_shut_out, get_and_post
from tests.cross_cutting.access.routes import CREW_ROLES, ROLE_LETTERS, routes_for
from tests.resolution.support.stored_session import phone_of
from tests.support import factories
from tests.support.clients import signed_in


@pytest.mark.parametrize("role", ROLE_LETTERS)
def test_the_crew_open_their_own_routes_and_no_other(club, role):
    client = signed_in(factories.MemberFactory(campaign=club.campaign, role=role).user)
    theirs = [route for route in routes_for("its GMs") if ROLE_LETTERS[role] in CREW_ROLES[route[0]]]
    shut = [
        route for route in routes_for("its GMs", "the administrator", "its players") if route not in theirs
    ]
    assert_shut_out(client, [club.address(*route) for route in shut])
    for name, parameters in theirs:
        with transaction.atomic():
            replies = get_and_post(client, club.address(name, parameters))
            transaction.set_rollback(True)
        assert 403 not in [reply.status_code for reply in replies], name


def test_the_api_takes_a_token_and_no_cookie(club, gm):
    clients = (Client(), signed_in(gm), phone_of(club.rows["player"]))
    before = all_rows()
    for client in clients:
        for route in routes_for("its props"):
            assert sorted(reply.status_code for reply in get_and_post(client, club.address(*route))) == [
                401,
                405,
            ]
    assert all_rows() == before


def test_a_token_opens_no_page(club):
    client = Client(headers={"Authorization": f"Bearer {club.rows['prop'].issue()}"})
    shut = routes_for("any GM", "the administrator", "its players", "its GMs")
    assert_shut_out(client, [club.address(*route) for route in shut])


@pytest.mark.parametrize("role", ["gm", *ROLE_LETTERS])
def test_a_removed_member_gets_nowhere(club, role):
    member = factories.MemberFactory(campaign=club.campaign, role=role)
    client = signed_in(member.user)
    client.get(reverse("player-link", args=[club.rows["player"].token]), follow=True)
    members.remove(member)
    shut = routes_for("the administrator", "whoever has the link", "its players", "its GMs")
    assert_shut_out(client, [club.address(*route) for route in shut])


def test_a_stranger_gets_nowhere(club):
    shut = routes_for("any GM", "the administrator", "whoever has the link", "its players", "its GMs")
    assert_shut_out(Client(), [club.address(*route) for route in shut])


def test_a_player_gets_nowhere_but_their_phone(club):
    shut = routes_for("any GM", "the administrator", "whoever has the link", "its GMs")
    assert_shut_out(phone_of(club.rows["player"]), [club.address(*route) for route in shut])


def test_a_player_gets_no_other_players_pages(club, rivals):
    pages = routes_for("its players")
    assert_shut_out(phone_of(rivals.rows["player"]), [club.address(*route) for route in pages])
    neighbour = phone_of(factories.PlayerFactory(campaign=club.campaign))
    club.edit(club.campaign, name="Shared")
    theirs = [route for route in pages if {"character_id", "delivery_id"} & {*route[1]}]
    assert_shut_out(neighbour, [club.address(*route) for route in theirs])
