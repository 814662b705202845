"""On a character's page, correcting the player's name and changing the player are two acts."""

import pytest

from tests.characters.helpers import open_part, part_values, save_part
from tests.support.factories import CharacterFactory, PlayerFactory


def cast(campaign):
    """Each player's link, name and characters."""
    return {p.token: (p.name, [each.name for each in p.characters.all()]) for p in campaign.players.all()}


@pytest.mark.parametrize(
    ("typed", "person"), [("Robin Vale-Ng", "same"), ("Tom", "same"), ("ROBIN VALE", None)]
)
def test_a_corrected_name_keeps_the_player_and_their_link(
    gm_client, campaign, priya, disconnected, typed, person
):
    CharacterFactory(campaign=campaign, name="Second", player=priya.player)
    save_part(gm_client, priya, "player", player_name=typed, person=person)
    assert (cast(campaign), disconnected) == ({priya.player.token: (typed, ["Priya", "Second"])}, [])


def test_another_name_is_asked_about_first(gm_client, campaign, priya):
    before = cast(campaign)
    asked = save_part(gm_client, priya, "player", player_name="Tom")
    assert "Say whether this is the same person." in asked.text
    assert cast(campaign) == before
    save_part(gm_client, priya, "player", part_values(asked), person="same")
    assert cast(campaign) == {priya.player.token: ("Tom", ["Priya"])}


def test_a_correction_cannot_take_another_players_name(gm_client, campaign, priya):
    PlayerFactory(campaign=campaign, name="Robin Dale")
    before = cast(campaign)
    refused = save_part(gm_client, priya, "player", player_name="robin dale", person="same")
    assert ("player_name" in refused.context["form"].errors, cast(campaign)) == (True, before)


def test_a_correction_does_not_rename_a_player_who_has_taken_over_meanwhile(gm_client, campaign, priya):
    opened = open_part(gm_client, priya, "player")
    save_part(gm_client, priya, "player", player_name="Tom", person="other")
    before = cast(campaign)
    refused = save_part(gm_client, priya, "player", opened, player_name="Robyn Vale", person="same")
    assert ("it has become “Tom”" in refused.text, cast(campaign)) == (True, before)
    assert save_part(gm_client, priya, "player", part_values(refused)).status_code == 422


@pytest.mark.parametrize(
    ("typed", "plays"),
    [("Robin Vail", {"Robin Vail": ["Priya"], "Tom": []}), ("tom", {"Tom": ["Priya"]}), ("", {"Tom": []})],
)
def test_the_character_can_be_given_away(gm_client, campaign, priya, other_campaign, typed, plays):
    PlayerFactory(campaign=campaign, name="Tom")
    PlayerFactory(campaign=other_campaign, name="Robin Vail")
    save_part(gm_client, priya, "player", player_name=typed, person="other")
    now = cast(campaign)
    assert now.pop(priya.player.token) == ("Robin Vale", [])
    assert dict(now.values()) == plays
