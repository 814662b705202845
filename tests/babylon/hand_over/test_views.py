from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from babylon import cli
from babylon.hand_over import moves
from babylon.server.first_run import link
from characters.accounts import members
from characters.models import Campaign, Pairing
from tests.babylon.cli.helpers import in_process
from tests.babylon.hand_over.computers import here
from tests.resolution.support.stored_session import key
from tests.support import factories
from tests.support.clients import signed_in


def url(route, campaign, *arguments):
    return reverse(route, args=[campaign.public_id, *arguments])


def press(client, route, campaign, version=None):
    trip = here(campaign).last_trip
    shown = (trip.version if trip else "") if version is None else version
    return client.post(url(route, campaign), {"version": shown, "key": key()}, follow=True)


def upload(client, address, content):
    return client.post(address, {"file": SimpleUploadedFile("club.babylon", content)}, follow=True)


@pytest.fixture
def opener(computers, campaign, gm, colleague):
    """The administrator of a laptop that has the campaign."""
    computers.move(campaign, "laptop", gm)
    return signed_in(factories.UserFactory(username="owner", is_superuser=True, is_staff=True))


def test_a_double_press_makes_one_trip_and_the_download_can_be_repeated(computers, campaign, gm_client):
    assert gm_client.get(url("hand-over-file", campaign)).status_code == 302
    replies = [press(gm_client, "leave", campaign, "") for _ in range(2)]
    assert [reply.redirect_chain[0][0][-11:] for reply in replies] == ["?download=1"] * 2
    first, second = (gm_client.get(url("hand-over-file", campaign)) for _ in range(2))
    assert "Meridian Station, to the hall" in first["Content-Disposition"]
    computers.use("laptop")
    assert computers.take_over(second.content).name == "Meridian Station"


def test_a_second_gm_is_told_that_it_has_gone(computers, campaign, gm_client, colleague):
    press(gm_client, "leave", campaign, "")
    reply = press(signed_in(colleague), "leave", campaign, "")
    assert "has moved since" in reply.text
    assert "download" not in reply.redirect_chain[0][0]


def test_a_stale_page_cannot_take_back_a_later_trip(computers, campaign, gm_client):
    press(gm_client, "leave", campaign)
    first = here(campaign).trip.version
    press(gm_client, "take-campaign-back", campaign)
    assert not here(campaign).is_read_only
    press(gm_client, "leave", campaign)
    assert "has moved since" in press(gm_client, "take-campaign-back", campaign, first).text
    assert here(campaign).is_read_only


def test_whoever_downloads_it_has_seen_every_link(computers, campaign, gm, gm_client):
    factories.PlayerFactory(campaign=campaign)
    press(gm_client, "leave", campaign)
    gm_client.get(url("hand-over-file", campaign))
    press(gm_client, "take-campaign-back", campaign)
    assert members.remove(gm.memberships.get())[:2] == (1, True)


def test_a_gm_brings_home_only_their_own_campaign(computers, campaign, other_campaign, gm, gm_client):
    for_hall = computers.hand_over(campaign)
    others = computers.hand_over(computers.move(other_campaign, "laptop"))
    own = computers.hand_over(computers.take_over(for_hall))
    computers.use("home")
    client, address = signed_in(gm), url("take-over", campaign)
    assert "another campaign" in upload(client, address, others).text
    assert "is home" in upload(client, address, own).text
    assert "opened here already" in upload(client, address, own).text
    assert "not a campaign’s" in upload(client, address, b"Name,Skill").text
    assert (here(campaign).is_read_only, here(other_campaign).is_read_only) == (False, True)


def test_the_first_page_opens_a_file_and_its_gm_keeps_their_name(computers, campaign, gm, colleague):
    content = computers.hand_over(campaign, gm)
    computers.use("laptop")
    client = Client()
    assert "colleague, gm" in upload(client, reverse("first-run-open", args=[link.token()]), content).text
    form = {"username": "GM", "password1": "x7 tulip 91", "password2": "x7 tulip 91"}
    assert "Sign in the crew" in client.post(link.path(), form, follow=True).text
    accounts = User.objects.order_by("username").values_list("username", "is_active", "is_superuser")
    assert list(accounts) == [("colleague", False, False), ("gm", True, True)]
    assert Client().get(reverse("first-run-open", args=[link.token()])).status_code == 404


def test_a_code_signs_one_of_the_crew_in_under_their_own_name(opener, campaign):
    address = url("crew-code", campaign, here(campaign).members.get(user__username="colleague").pk)
    assert "A code for" in opener.post(address, follow=True).text
    phone = Client()
    reply = phone.post(reverse("pair", args=[Pairing.objects.get().token]), follow=True)
    assert (reply.status_code, reply.context["user"].username) == (200, "colleague")
    assert opener.get(address, follow=True).text.count("Signed in") == 1
    assert phone.post(address).status_code == 403


def test_there_is_no_code_for_an_account_that_did_not_come_with_the_campaign(opener, computers, campaign):
    local = factories.MemberFactory(campaign=here(campaign))
    assert opener.post(url("crew-code", campaign, local.pk)).status_code == 404
    computers.move(campaign, "home")
    client = signed_in(factories.UserFactory(is_superuser=True))
    assert client.post(url("crew-code", campaign, campaign.members.first().pk)).status_code == 404


def test_the_crew_still_get_codes_and_can_be_given_passwords_once_the_laptop_is_the_home(
    opener, campaign, monkeypatch
):
    page = press(opener, "make-home", campaign)
    assert (here(campaign).last_trip, page.text.count("Show a code")) == (None, 2)
    monkeypatch.setattr(cli.data, "open_data", lambda path: None)
    monkeypatch.setattr(cli.passwords, "_ask", lambda name: "x7 tulip 91")
    assert in_process("reset-password", "gm").returncode == 0
    assert Client().post(reverse("sign-in"), {"username": "gm", "password": "x7 tulip 91"}).status_code == 302


def test_a_phone_that_was_signed_in_by_a_code_cannot_set_a_password(opener, campaign):
    opener.post(url("crew-code", campaign, here(campaign).members.get(user__username="gm").pk))
    phone = Client()
    phone.post(reverse("pair", args=[Pairing.objects.get().token]))
    phone.post(reverse("change-password"), dict.fromkeys(("new_password1", "new_password2"), "x7 tulip 91"))
    assert not User.objects.get(username="gm").has_usable_password()


def test_a_second_press_of_delete_finds_it_gone(opener, campaign):
    press(opener, "leave", campaign)
    first, second = here(campaign), here(campaign)
    for each, version in [(each, each.trip.version) for each in (first, second)]:
        moves.delete_copy(each, version)
    assert not Campaign.objects.exists()


def test_leaving_warns_of_a_downtime_that_is_open(campaign, gm_client):
    campaign.downtime_periods.create(title="March", deadline=timezone.now() + timedelta(days=2))
    assert "“<bdi>March</bdi>” is open until" in gm_client.get(url("hand-over", campaign)).text


def test_only_a_copy_that_was_sent_home_can_be_deleted_there(opener, campaign):
    own = factories.CharacterFactory()
    factories.CharacterFactory(campaign=here(campaign), skills={"Melee": 1})
    assert "Only a copy" in press(opener, "delete-copy", campaign).text
    press(opener, "leave", campaign)
    press(opener, "delete-copy", campaign)
    assert [each.characters.get() for each in Campaign.objects.all()] == [own]


def test_a_campaign_that_is_in_the_hall_cannot_be_deleted_at_home(computers, campaign, administrator):
    computers.hand_over(campaign)
    assert "Only a copy" in press(signed_in(administrator), "delete-copy", campaign).text
    assert Campaign.objects.exists()


def test_home_offers_the_hall_only_where_it_is_hosted(campaign, gm, settings):
    factories.CharacterFactory(campaign=campaign, skills={"Melee": 1})
    assert "Take it to the hall" not in signed_in(gm).get(url("desk", campaign)).text
    settings.HOSTED = True
    assert "Take it to the hall" in signed_in(gm).get(url("desk", campaign)).text
