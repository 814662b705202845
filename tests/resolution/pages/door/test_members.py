"""What a member loses when they are removed, or given a lower role."""

import pytest
from django.test import Client
from django.urls import reverse

from characters.joining import applications
from characters.models import DoorCode, Member, Prop, Revocation
from tests.resolution.support.evening import words
from tests.support.clients import signed_in
from tests.support.factories import MemberFactory


def join(club, role):
    member = MemberFactory(campaign=club.campaign, role=role)
    return member, signed_in(member.user)


def links(club):
    club.campaign.refresh_from_db()
    players = dict(club.campaign.players.values_list("characters__name", "token"))
    return {**players, "wall": club.campaign.wall_token, "join": club.campaign.join_token}


def replaced_by(club, route, member, **data):
    before = links(club)
    club.post(route, member.pk, **data)
    return {name for name, token in links(club).items() if token != before[name]}


def player(club, name):
    return club.campaign.players.get(characters__name=name)


SHOWINGS = {
    "the door": (lambda club: club.url("door-code", club.rows["Bo"].pk), {"Bo"}),
    "one card": (lambda club: club.url("print-pack") + "?parts=cards&badges=1", {"Ana"}),
    "the pack": (lambda club: club.url("print-pack") + "?parts=cards", {"Ana", "Bo", "Cy"}),
    "the mail merge": (lambda club: club.url("export-links"), {"Ana", "Bo", "Cy"}),
    "a player's page": (
        lambda club: reverse("admin:characters_player_change", args=[player(club, "Cy").pk]),
        {"Cy"},
    ),
    "the wall": (lambda club: club.url("wall-link"), {"wall"}),
    "the join link": (lambda club: club.url("applications"), {"join"}),
    "no link": (lambda club: club.url("door"), set()),
}


@pytest.mark.parametrize("showing", SHOWINGS)
def test_removal_replaces_just_what_they_were_shown(club, showing):
    applications.set_open(club.campaign, True)
    member, client = join(club, "gm")
    address, shown = SHOWINGS[showing]
    assert client.get(address(club)).status_code == 200
    assert replaced_by(club, "remove-gm", member) == shown
    assert {phone.get(club.url("phone")).status_code for phone in club.phones.values()} == {200}


def test_the_cards_to_reprint_are_listed_until_they_are_printed(club):
    member, marshal = join(club, "marshal")
    marshal.get(club.url("print-pack"), {"parts": "cards", "badges": "1 2"})
    old = player(club, "Bo")
    page = words(club.client.post(club.url("remove-gm", member.pk), follow=True))
    assert ("seen 2 players’ codes" in page, "#1 Ana · #2 Bo Print these cards" in page) == (True, True)
    assert Client().get(f"/p/{old.token}/").status_code == 404
    assert Client().post("/code/", {"code": old.code}).status_code == 422
    club.page("print-pack", parts="cards")
    club.post("mark-printed", player=player(club, "Ana").pk)
    assert "sheets. #2 Bo Print these cards" in words(club.page("print"))


def test_a_removed_door_keeps_no_way_in(club):
    member, door = join(club, "door")
    for name in ("Bo", "Cy"):
        door.post(club.url("check-in"), {"character": club.rows[name].pk})
    used, kept = (f"/p/{code.token}/" for code in DoorCode.objects.order_by("pk"))
    assert door.get(used, follow=True).status_code == 200
    assert replaced_by(club, "remove-gm", member) == set()
    assert (door.get(club.url("phone")).status_code, Client().get(kept).status_code) == (404, 404)
    assert "Another phone" not in club.sheet("Bo")


def test_an_undo_doesnt_bring_back_a_link_that_a_removed_member_knows(club):
    member, marshal = join(club, "marshal")
    marshal.get(club.url("door-code", club.rows["Bo"].pk))
    old = player(club, "Bo")
    club.post("revoke-player", old.pk)
    revocation = Revocation.objects.get()
    club.post("remove-gm", member.pk)
    club.post("undo-revocation", old.pk, revocation.pk)
    assert player(club, "Bo").token != old.token


def test_an_approved_applicants_page_leads_to_the_new_link(club):
    bo = player(club, "Bo")
    club.campaign.applications.create(token="own", state="approved", player=bo, player_token=bo.token)
    member, marshal = join(club, "marshal")
    marshal.get(club.url("door-code", club.rows["Bo"].pk))
    assert replaced_by(club, "remove-gm", member) == {"Bo"}
    assert player(club, "Bo").token in Client().get(reverse("application", args=["own"])).text


def test_each_lower_role_takes_back_what_it_may_not_have(club):
    applications.set_open(club.campaign, True)
    member, client = join(club, "gm")
    for page in ("the door", "the wall", "the join link"):
        client.get(SHOWINGS[page][0](club))
    client.post(club.url("gms"), {"role": "gm"})
    Prop(campaign=club.campaign, name="Bot", made_by=member.user).issue()
    assert replaced_by(club, "change-role", member, role="marshal") == {"join"}
    assert (club.campaign.invitations.count(), club.campaign.props.count()) == (0, 0)
    assert (client.get(club.url("settings")).status_code, client.get(club.url("log")).status_code) == (
        403,
        200,
    )
    assert replaced_by(club, "change-role", member, role="door") == {"Bo", "wall"}
    assert replaced_by(club, "change-role", member, role="gm") == set()
    assert client.get(club.url("settings")).status_code == 200


def test_crew_who_also_play_keep_their_sheet_until_they_are_removed(club):
    member, door = join(club, "door")
    door.get(f"/p/{player(club, 'Bo').token}/", follow=True)
    club.post("change-role", member.pk, role="medic")
    assert door.get(club.url("phone")).status_code == 200
    pages = [words(club.client.post(club.url("remove-gm", member.pk), follow=True)) for _ in range(2)]
    assert ("these players’ sheets: Bo." in pages[0], "removed already" in pages[1]) == (True, True)


def test_a_role_that_doesnt_exist_changes_nothing(club):
    member, _client = join(club, "door")
    club.post("change-role", member.pk, role="king")
    assert Member.objects.get(pk=member.pk).role == "door"


def test_crew_are_spoken_to_as_crew(club):
    member, door = join(club, "door")
    invitation = club.campaign.invitations.create(made_by=club.gm)
    shut = words(door.get(club.url("log")))
    assert ("Your role in this campaign: Door." in shut, "administrator" in shut) == (True, False)
    assert "already have a role" in words(door.get(reverse("join", args=[invitation.token])))
    assert "no more access" in words(club.client.post(club.url("remove-gm", member.pk), follow=True))
