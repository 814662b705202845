from django.apps import apps
from django.urls import reverse

from characters.campaigns.edits import after_edit
from characters.players import erasure, player_links
from characters.xp import ledger, purchases
from tests.characters.helpers import admin_list_url, admin_url, save_part, submit, unsaved_purchase
from tests.support.factories import CharacterFactory, PlayerFactory


def run_admin_action(client, name, player, **data):
    return client.post(reverse(name, args=[player.campaign.public_id, player.pk]), data)


def whole_database():
    return str([list(model._default_manager.values()) for model in apps.get_models()])


def test_the_page_shows_a_link_for_phones_and_revokes_it(gm_client, priya, settings, disconnected):
    settings.PHONE_ADDRESS = "http://192.168.1.20:8000"
    player = priya.player
    assert f"http://192.168.1.20:8000/p/{player.token}" in gm_client.get(admin_url(player)).text
    run_admin_action(gm_client, "revoke-player", player)
    page = gm_client.get(admin_url(player)).text
    assert player.token not in page
    assert player.code not in page
    assert disconnected == [player]


def test_a_player_made_at_the_door_keeps_their_link_when_named(gm_client, campaign):
    character = CharacterFactory(campaign=campaign)
    stale = campaign.characters.get()
    player = player_links.ensure_player(character)
    assert player_links.ensure_player(stale) == player
    save_part(gm_client, character, "player")
    save_part(gm_client, character, "player", player_name="Alex")
    assert list(campaign.players.values_list("name", "token")) == [("Alex", player.token)]


def test_erasing_leaves_the_name_nowhere_and_the_story_whole(gm_client, gm, campaign, priya, disconnected):
    submit(gm_client, admin_url(priya.player))
    save_part(gm_client, priya, "notes", gm_notes="Ask ROBIN VALE about the ship.")
    CharacterFactory(campaign=campaign, gm_notes="Played by Robin Vale’s friend")
    priya.conditions.create(name="Limp", note="Robin Vale’s idea")
    after_edit(campaign, gm, "Robin Vale asked")
    ledger.award([priya], 1, "x", "Robin Vale washed up", gm)
    purchases.buy(unsaved_purchase(priya, "Ace Pilot"), 5, gm, "Robin Vale asked")
    run_admin_action(gm_client, "erase-player", priya.player)
    assert "robin" not in whole_database().lower()
    assert priya.player.token not in whole_database()
    assert campaign.characters.first().gm_notes == "Ask […] about the ship."
    assert (ledger.balance(priya), disconnected) == (16, [priya.player])


def test_erasing_spares_longer_names_and_ordinary_words(gm_client, campaign, other_campaign):
    will = PlayerFactory(campaign=campaign, name="Will")
    notes = "Will Carter will thank Will, not Willa."
    CharacterFactory(campaign=campaign, name="Will Carter", gm_notes=notes)
    his = CharacterFactory(campaign=campaign, player=will, gm_notes="A spy. 07700 900123")
    CharacterFactory(campaign=other_campaign, gm_notes=notes)
    run_admin_action(gm_client, "erase-player", will, **{f"notes_{his.pk}": "A spy."})
    assert [c.gm_notes for c in campaign.characters.all()] == [
        "Will Carter will thank […], not Willa.",
        "A spy.",
    ]
    assert other_campaign.characters.get().gm_notes == notes


def test_part_of_the_name_goes_unless_it_is_ticked_as_about_something_else(gm_client, campaign):
    will = PlayerFactory(campaign=campaign, name="Will van Dyke")
    notes = ["Ask Will, who will know.", "Will you come?", "DYKE has the van.", "Ask Joy Dyke."]
    for text in notes:
        CharacterFactory(campaign=campaign, gm_notes=text)
    PlayerFactory(campaign=campaign, name="Joy Dyke")
    page = gm_client.get(reverse("erase-player", args=[campaign.public_id, will.pk]))
    field = page.context["form"].fields["kept"]
    keys = {excerpt: key for key, excerpt in field.choices}
    assert (keys.keys(), field.initial) == (set(notes[:3]), [keys["DYKE has the van."]])
    run_admin_action(gm_client, "erase-player", will, kept=[keys["Will you come?"]])
    assert set(campaign.characters.values_list("gm_notes", flat=True)) == {
        "Ask […], who will know.",
        "Will you come?",
        "[…] has the van.",
        "Ask Joy Dyke.",
    }


def test_the_admins_log_never_learns_a_name(gm_client, campaign):
    submit(gm_client, admin_list_url("player", campaign, "add"), name="Robin")
    submit(gm_client, admin_url(campaign.players.get()), name="Robin Vale")
    gm_client.post(admin_url(campaign.players.get(), "delete"), {"post": "yes"})
    assert "Robin" not in whole_database()


def test_another_campaigns_player_is_not_found(gm_client, campaign, other_campaign):
    theirs = PlayerFactory(campaign=other_campaign)
    for name in ("revoke-player", "erase-player", "next-character"):
        assert gm_client.post(reverse(name, args=[campaign.public_id, theirs.pk])).status_code == 404


def test_a_name_of_one_word_is_shown_for_the_gm_to_judge(campaign):
    will = PlayerFactory(campaign=campaign, name="Will")
    note = CharacterFactory(campaign=campaign, gm_notes="Will the envoy sign?")
    [mention] = erasure.mentions(will)
    erasure.erase(will, None, {}, [mention.key])
    note.refresh_from_db()
    assert note.gm_notes == "Will the envoy sign?"
