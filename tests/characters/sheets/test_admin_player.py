"""On a character's page, correcting the player's name and changing the player are two acts."""

import pytest

from tests.characters.helpers import admin_url, submit, untouched_values
from tests.support.factories import CharacterFactory, PlayerFactory


def cast(campaign):
    """Each player's link, name and characters."""
    return {p.token: (p.name, [each.name for each in p.characters.all()]) for p in campaign.players.all()}


@pytest.mark.parametrize("typed", ["Robin Vale-Ng", "Robyn Vale", "ROBIN VALE"])
def test_a_corrected_name_keeps_the_player_and_their_link(gm_client, campaign, priya, disconnected, typed):
    CharacterFactory(campaign=campaign, name="Second", player=priya.player)
    submit(gm_client, admin_url(priya), player_name=typed)
    assert (cast(campaign), disconnected) == ({priya.player.token: (typed, ["Priya", "Second"])}, [])


def test_a_wholly_different_name_is_asked_about_first(gm_client, campaign, priya):
    before = cast(campaign)
    asked = submit(gm_client, admin_url(priya), player_name="Tom")
    assert "Is Tom the same person as Robin Vale?" in asked.text
    assert cast(campaign) == before
    gm_client.post(admin_url(priya), untouched_values(asked))
    assert cast(campaign) == {priya.player.token: ("Tom", ["Priya"])}


@pytest.mark.parametrize(
    "fields", [{"player_name": "robin dale"}, {"player_name": "Robin V", "give_to": "Tom"}]
)
def test_what_could_be_either_act_saves_nothing(gm_client, campaign, priya, fields):
    PlayerFactory(campaign=campaign, name="Robin Dale")
    before = cast(campaign)
    assert "player_name" in submit(gm_client, admin_url(priya), **fields).context["adminform"].form.errors
    assert cast(campaign) == before


@pytest.mark.parametrize(
    ("fields", "plays"),
    [
        ({"give_to": "Robin Vail"}, {"Robin Vail": ["Priya"], "Tom": []}),
        ({"give_to": "tom"}, {"Tom": ["Priya"]}),
        ({"give_to": "Tom", "player_name": "Tom"}, {"Tom": ["Priya"]}),
        ({"player_name": ""}, {"Tom": []}),
    ],
)
def test_the_character_can_be_given_away(gm_client, campaign, priya, fields, plays):
    PlayerFactory(campaign=campaign, name="Tom")
    submit(gm_client, admin_url(priya), **fields)
    now = cast(campaign)
    assert now.pop(priya.player.token) == ("Robin Vale", [])
    assert dict(now.values()) == plays
