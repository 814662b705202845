import re

import pytest
from django.test import Client
from django.urls import reverse

from characters.joining import applicant_views, applications
from characters.players import player_links
from characters.xp import ledger
from tests.characters.joining.helpers import answer, choosing, opened
from tests.characters.spreadsheets.helpers import details, levels
from tests.support.factories import CharacterFactory


def test_from_the_link_to_a_sheet(client, gm_client, campaign, link):
    contact = campaign.details.create(name="Emergency contact", about="player", always_asked=True)
    language = campaign.merits.get(name="Language")
    form = choosing(campaign, Piloting=3, AcePilot="on", Language=language.tiers.first().pk)
    form |= {f"merit_{language.pk}_0_subject": "Narn", f"detail_{contact.pk}": "Kit"}
    assert "1 XP" in client.post(link, form, headers={"HX-Request": "true"}).text
    assert not campaign.applications.exists()
    [page] = {client.post(link, form).url for _twice in range(2)}
    assert "waiting for a GM" in client.get(page).text
    assert (campaign.applications.count(), campaign.characters.count(), campaign.players.count()) == (1, 1, 1)
    assert "Piloting 3" in gm_client.get(reverse("applications", args=[campaign.public_id])).text

    assert "Sam has joined" in answer(gm_client, campaign)
    assert "answered already" in answer(gm_client, campaign)
    cy = campaign.characters.get(name="Cy")
    assert (levels(campaign, "Cy"), ledger.balance(cy), cy.held_merits.count()) == ({"Piloting": 3}, 1, 2)
    assert (details(cy.player), campaign.applications.get().answers) == ({"Emergency contact": "Kit"}, {})
    assert cy.player.token in client.get(page).text
    player_links.replace_link(cy.player)
    assert "/p/" not in client.get(page).text


def test_it_shows_nothing_but_the_name_and_the_catalogue(client, campaign, link):
    campaign.details.create(name="Zyx allegiance")
    CharacterFactory(campaign=campaign, name="Zyx", faction="Zyx", species="Zyx")
    page = client.get(link).text
    assert not [word for word in ("Zyx", "Priya", "Robin", campaign.public_id) if word in page]
    assert client.post(link, choosing(campaign, name="Priya", player_name="Robin Vale")).status_code == 302


def test_applying_under_a_players_name_never_gives_their_link(client, gm_client, campaign, priya, link):
    page = client.post(link, choosing(campaign)).url
    assert "already a player" in answer(gm_client, campaign, player_name="robin vale")
    assert "already has a character" in answer(gm_client, campaign, name="priya")
    assert campaign.players.count() == 1
    assert "/p/" not in client.get(page).text


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"Piloting": 4, "Melee": 1}, "2 XP too much"),
        ({"AcePilot": "on"}, "Needs Piloting 3"),
        ({"Contact": "on"}, "Say who or what"),
        ({"Piloting": 9}, "no longer one of the choices"),
        ({"name": " "}, "Their name"),
    ],
)
def test_the_rules_for_spending_xp_hold(client, campaign, link, choices, cause):
    reply = client.post(link, choosing(campaign, **choices))
    assert (reply.status_code, cause in reply.text, campaign.applications.count()) == (422, True, 0)


def test_they_are_checked_again_at_approval(client, gm_client, campaign, link):
    page = client.post(link, choosing(campaign, Piloting=4)).url
    campaign.skills.filter(name="Piloting").update(archived=True)
    assert "no longer offered" in answer(gm_client, campaign)
    answer(gm_client, campaign, "decline", note="Choose again")
    assert "Choose again" in client.get(page).text
    assert campaign.applications.get().answers == {}


def test_a_revoked_link_leads_nowhere(client, gm_client, campaign, link):
    gm_client.post(reverse("set-join-link", args=[campaign.public_id]))
    assert client.post(link, choosing(campaign)).status_code == 404
    assert opened(gm_client, campaign) != link


def test_the_limits(campaign, link, monkeypatch):
    monkeypatch.setattr(applications, "MAX_FROM_ONE_ADDRESS", 2)
    monkeypatch.setattr(applications, "MAX_WAITING", 3)
    replies = [Client(REMOTE_ADDR=f"10.0.0.{n}").post(link, choosing(campaign)) for n in (1, 1, 1, 2, 3)]
    assert [reply.status_code for reply in replies] == [302, 302, 429, 302, 429]


def test_a_traveller(client, gm_client, ship):
    client.post(opened(gm_client, ship), choosing(ship, upp="7 7 7 11 7 7", Pilot=0, Medic=2))
    answer(gm_client, ship)
    assert (ship.characters.get().upp, levels(ship, "Cy")) == ("777B77", {"Pilot": 0, "Medic": 2})


def test_a_long_backstory_is_kept_whole_and_shown_in_paragraphs(client, gm_client, campaign, link):
    field = f"detail_{campaign.details.create(name='Backstory', long=True, seen_by='player').pk}"
    assert "maxlength" not in re.search("<textarea[^>]*>", client.get(link).text)[0]
    refused = client.post(link, choosing(campaign, **{field: "x" * 20_001}))
    assert (refused.status_code, "x" * 20_001 in refused.text) == (422, True)
    story = f"Born on <Mars>.\r\n\r\n\r\n{'Then war. ' * 1000}The end."
    page = client.post(link, choosing(campaign, **{field: story})).url
    for shown in (client.get(page), gm_client.get(reverse("applications", args=[campaign.public_id]))):
        assert "<p>Born on &lt;Mars&gt;.</p>\n\n<p>Then war." in shown.text
    answer(gm_client, campaign)
    assert details(campaign.characters.get(name="Cy")) == {"Backstory": story.replace("\r", "")}


def test_only_tidied_answers_are_stored(client, campaign, link):
    client.post(link, choosing(campaign, name="Cy" + " " * 2_000_000))
    assert campaign.applications.get().answers == {"player_name": "Sam", "name": "Cy"}


def test_sending_is_limited_and_what_was_typed_stays(client, campaign, link, monkeypatch):
    monkeypatch.setattr(applicant_views, "SENDS_A_MINUTE", 2)
    form = choosing(campaign)
    replies = [client.post(link, form | {"species": each}) for each in ("Human", "Narn", "Drazi")]
    assert ("too many changes" in replies[2].text, "Drazi" in replies[2].text) == (True, True)
    assert campaign.applications.get().answers["species"] == "Narn"
