from django.urls import reverse

from characters.sheets import history
from characters.xp import ledger, purchases
from tests.characters.helpers import character_url, last_message, open_part, unsaved_purchase
from tests.support.factories import CharacterFactory


def test_a_character_needs_only_a_name(gm_client, campaign):
    response = gm_client.post(reverse("new-character", args=[campaign.public_id]), {"name": "Holt"})
    holt = campaign.characters.get()
    assert response.url == character_url("character", holt)
    assert (holt.kind, holt.in_creation, holt.player, ledger.balance(holt)) == ("pc", False, None, 0)


def test_a_known_name_is_the_same_player(gm_client, campaign, priya):
    form = {"name": "Understudy", "player_name": "robin VALE", "is_npc": "on"}
    gm_client.post(reverse("new-character", args=[campaign.public_id]), form)
    assert list(priya.player.characters.values_list("kind", flat=True)) == ["pc", "npc"]


def test_only_one_who_never_played_can_be_deleted(gm_client, campaign, priya, gm):
    purchases.buy(unsaved_purchase(priya, "Tough"), 4, gm)
    veteran = CharacterFactory(campaign=campaign)
    veteran.save_after_session(veteran.sheet())
    assert "retired but not deleted" in last_message(
        gm_client.post(character_url("delete-character", veteran))
    )
    gm_client.post(character_url("delete-character", priya))
    assert list(campaign.characters.all()) == [veteran]


def test_a_built_character_starts_in_creation_with_xp(gm_client, campaign):
    form = {"name": "Holt", "player_name": "Alex", "spend_xp": ""}
    response = gm_client.post(reverse("new-character", args=[campaign.public_id]), form)
    again = gm_client.post(reverse("new-character", args=[campaign.public_id]), form | {"player_name": "Bo"})
    holt = campaign.characters.get()
    assert response.url == character_url("spend-xp", holt)
    assert (holt.in_creation, ledger.balance(holt), campaign.players.get().name) == (True, 20, "Alex")
    assert "already has a character called Holt" in again.text
    gm_client.post(character_url("creation", holt))
    assert not campaign.characters.get().in_creation


def test_a_player_is_given_a_new_character(gm_client, campaign, priya):
    address = reverse("next-character", args=[campaign.public_id, priya.player_id])
    gm_client.post(address, {"name": "Noor", "replaces": [priya.pk]})
    assert list(priya.player.characters.values_list("name", "retired")) == [("Priya", True), ("Noor", False)]
    gm_client.post(character_url("retire", priya))
    assert campaign.characters.active().count() == 2


def test_a_copy_has_the_sheet_but_is_alive(gm_client, campaign, priya):
    raider = CharacterFactory(
        campaign=campaign,
        name="Raider 1",
        kind="npc",
        dead=True,
        health=2,
        skills={"Melee": 1},
        weapons=campaign.weapons.filter(name="Knife"),
        merits=campaign.merits.filter(name="Tough"),
    )
    name = open_part(gm_client, raider, "copy")["name"]
    for _ in range(2):
        gm_client.post(character_url("copy-npc", raider), {"name": name})
    twin = campaign.characters.last().sheet()
    assert (twin.name, twin.number, twin.dead, twin.max_health.value) == ("Raider 2", 3, False, 3)
    assert (twin.levels, twin.weapons) == (raider.sheet().levels, raider.sheet().weapons)
    assert (
        last_message(gm_client.post(character_url("copy-npc", priya), {"name": "Clone"}))
        == "Only an NPC can be copied."
    )


def test_a_death_is_reversed_with_a_reason(gm_client, campaign, priya):
    address = character_url("death-between-sessions", priya)
    gm_client.post(address, {"dead": "on", "reason": "Old age"})
    assert 'name="reason"' in gm_client.post(address, {"reason": " "}, follow=True).text
    assert campaign.characters.get().dead
    gm_client.post(address, {"reason": "It was her twin"})
    line = history.changes(priya)[-1]
    assert (line.changes, line.reason) == (("The death was reversed.",), "It was her twin")


def test_a_death_is_not_recorded_here_during_a_session(gm_client, campaign, priya, in_session):
    campaign.characters.update(dead=True)
    assert "session is running" in last_message(
        gm_client.post(character_url("death-between-sessions", priya), {"reason": "x"})
    )
    assert campaign.characters.get().dead
