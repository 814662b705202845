import pytest
from django.urls import reverse

from characters.players import erasure
from tests.characters.helpers import admin_list_url, admin_url, save_part, submit
from tests.resolution.support.stored_session import StoredSession, phone_of

VALUES = {
    ("character", "gms"): "Secretly a spy",
    ("character", "player"): "Born on Io",
    ("character", "card"): "Lieutenant",
    ("player", "gms"): "Kit, 01632 960001",
    ("player", "player"): "robin@example.org",
    ("player", "card"): "they/them",
}


@pytest.fixture
def filled_in(gm_client, campaign, priya):
    typed = {"character": {}, "player": {}}
    for (about, seen_by), value in VALUES.items():
        add = admin_list_url("detail", campaign, "add")
        assert (
            submit(gm_client, add, name=f"{about} {seen_by}", about=about, seen_by=seen_by).status_code == 302
        )
        typed[about][f"detail_{campaign.details.last().pk}"] = value
    assert save_part(gm_client, priya, "fields", **typed["character"]).status_code == 302
    assert submit(gm_client, admin_url(priya.player), **typed["player"]).status_code == 302


def audiences(page):
    return sorted(seen_by for (_about, seen_by), value in VALUES.items() if value in page.text)


def campaign_url(campaign, name, *more):
    return reverse(name, args=[campaign.public_id, *more])


pytestmark = pytest.mark.usefixtures("filled_in")


def test_each_is_seen_only_by_those_it_is_for(gm_client, campaign, priya, gm):
    StoredSession(campaign, gm)
    assert len(audiences(gm_client.get(campaign_url(campaign, "panel", 1), {"who": priya.pk}))) == 6
    assert audiences(phone_of(priya.player).get(campaign_url(campaign, "phone"))) == [
        "card",
        "card",
        "player",
        "player",
    ]
    assert audiences(gm_client.get(campaign_url(campaign, "print-pack"), {"parts": "cards"})) == [
        "card",
        "card",
    ]
    assert audiences(gm_client.get(campaign_url(campaign, "door-code", priya.pk))) == []


@pytest.mark.parametrize("word", ["lieutenant", "ROBIN@example"])
def test_they_can_be_searched(gm_client, campaign, gm, word):
    campaign.characters.create(name="Bo")
    rows = gm_client.get(campaign_url(campaign, "characters"), {"q": word}).context["rows"]
    assert [row.character.name for row in rows] == ["Priya"]
    assert "Priya" in gm_client.get(campaign_url(campaign, "search"), {"q": word}, follow=True).text
    StoredSession(campaign, gm)
    assert word.lower() in gm_client.get(campaign_url(campaign, "desk")).text


def test_erasing_a_player_wipes_theirs_wherever_it_was_copied(campaign, priya, gm):
    campaign.characters.update(gm_notes="Write to robin@example.org")
    erasure.erase(priya.player, gm, {})
    priya.refresh_from_db()
    assert (campaign.players.get().details, len(priya.details), priya.gm_notes) == ({}, 3, "Write to […]")


def test_deleting_one_deletes_its_values(gm_client, campaign):
    gm_client.post(admin_url(campaign.details.first(), "delete"), {"post": "yes"})
    assert sorted(campaign.characters.get().details.values()) == ["Born on Io", "Lieutenant"]


def test_it_cannot_have_the_name_of_a_column(gm_client, campaign):
    assert (
        "Every sheet already has that"
        in submit(gm_client, admin_list_url("detail", campaign, "add"), name="faction").text
    )


def test_the_mail_merge_has_links_and_addresses_alone(gm_client, campaign, priya):
    file = gm_client.get(campaign_url(campaign, "export-links")).content.decode("utf-8-sig")
    assert file.splitlines() == [
        "Player,player player,Characters,Link",
        f"Robin Vale,robin@example.org,Priya,http://testserver/p/{priya.player.token}/",
    ]
