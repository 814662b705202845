"""The short cuts into a campaign's first session."""

from uuid import uuid4

import pytest
from django.urls import reverse

from characters.catalogue import samples
from tests.resolution.support.evening import words
from tests.support.clients import signed_in
from tests.support.factories import CharacterFactory, MemberFactory


@pytest.fixture
def url(campaign):
    samples.stock(campaign)
    CharacterFactory(campaign=campaign, name="Ana")
    CharacterFactory(campaign=campaign, name="Thug", kind="npc")
    return lambda route, *more: reverse(route, args=[campaign.public_id, *more])


def start(client, url):
    return client.post(url("start-session"), {"everyone": "", "key": uuid4().hex}, follow=True)


def test_only_the_first_session_starts_from_where_characters_are_added(gm_client, url, settings):
    def is_offered():
        return "Start a session with 2" in words(gm_client.get(url("new-character"), {"several": ""}))

    assert is_offered()
    settings.HOSTED = True
    assert not is_offered()
    settings.HOSTED = False
    start(gm_client, url)
    assert not is_offered()


def test_the_desk_offers_players_codes_until_play_begins(gm_client, url):
    [ana] = start(gm_client, url).context["first_players"]
    assert ana.name == "Ana"
    gm_client.post(url("panel", 1) + "note/", {"text": "Lights down", "key": uuid4().hex})
    assert "Players’ phones" not in words(gm_client.get(url("desk")))


def test_a_later_session_does_not_offer_them(gm_client, url):
    start(gm_client, url)
    gm_client.post(url("end-session", 1), {"key": uuid4().hex})
    desk = words(start(gm_client, url))
    assert ("Session 2" in desk, "Players’ phones" in desk) == (True, False)


@pytest.mark.parametrize(("role", "runs_play"), [("gm", True), ("door", False)])
def test_a_gm_goes_from_a_code_to_the_desk_and_has_fewer_tabs(gm_client, campaign, url, role, runs_play):
    start(gm_client, url)
    client = signed_in(MemberFactory(campaign=campaign, role=role).user)
    code = client.post(url("check-in"), {"character": campaign.characters.get(name="Ana").pk}, follow=True)
    assert ("Back to the desk" in words(code)) == runs_play
    assert ("On the night" in words(client.get(url("door")))) == runs_play
