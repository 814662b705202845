import pytest
from django.test import Client
from django.urls import reverse

from characters.common import tokens
from characters.joining import applications
from characters.players import player_links
from characters.xp import ledger
from tests.characters.helpers import last_message
from tests.characters.spreadsheets.helpers import details, levels
from tests.support.factories import CharacterFactory


def opened(gm_client, campaign):
    gm_client.post(reverse("set-join-link", args=[campaign.public_id]), {"open": ""})
    campaign.refresh_from_db()
    return reverse("apply", args=[campaign.join_token])


@pytest.fixture
def link(gm_client, campaign, priya):
    return opened(gm_client, campaign)


def choosing(campaign, **choices):
    fields = {skill.name: f"skill_{skill.pk}" for skill in campaign.skills.all()}
    fields |= {merit.name.replace(" ", ""): f"merit_{merit.pk}_0" for merit in campaign.merits.all()}
    return {"key": tokens.secret(), "player_name": "Sam", "name": "Cy"} | {
        fields.get(k, k): v for k, v in choices.items()
    }


def answer(gm_client, campaign, verb="approve", **fields):
    address = reverse(f"{verb}-application", args=[campaign.public_id, campaign.applications.last().pk])
    return last_message(gm_client.post(address, {"player_name": "Sam", "name": "Cy"} | fields))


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
def test_the_builders_rules_hold(client, campaign, link, choices, cause):
    reply = client.post(link, choosing(campaign, **choices))
    assert (reply.status_code, cause in reply.text, campaign.applications.count()) == (422, True, 0)


def test_they_are_checked_again_at_approval(client, gm_client, campaign, link):
    page = client.post(link, choosing(campaign, Piloting=4)).url
    campaign.skills.filter(name="Piloting").update(archived=True)
    assert "no longer offered" in answer(gm_client, campaign)
    answer(gm_client, campaign, "decline", answer="Choose again")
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
