import pytest
from django.urls import reverse

from characters.models import Campaign
from tests.support.clients import signed_in
from tests.support.factories import CharacterFactory

NEW = {"name": "Far Trader", "rules": "traveller", "time_zone": "Europe/London", "sample": "on"}


def overview(client, campaign, **query):
    return client.get(reverse("set-up", args=[campaign.public_id]), query)


def test_only_the_administrator_creates_a_campaign_and_only_once(gm_client, administrator):
    assert gm_client.post(reverse("new-campaign"), NEW).status_code == 403
    for _ in range(2):
        signed_in(administrator).post(reverse("new-campaign"), NEW)
    assert Campaign.objects.get(name="Far Trader").skills.filter(name="Vacc Suit").exists()


def test_the_checklist_ticks_itself_and_then_goes(administrator, campaign):
    client = signed_in(administrator)

    def undone():
        return [step.key for step in overview(client, campaign).context["steps"] if not step.done]

    assert undone() == ["catalogue", "characters", "gms", "cards", "session"]
    client.post(reverse("stock-samples", args=[campaign.public_id]))
    character = CharacterFactory(campaign=campaign)
    campaign.invitations.create(made_by=administrator)
    assert undone() == ["cards", "session"]
    client.post(reverse("tick-step", args=[campaign.public_id]), {"step": "cards"})
    character.save_after_session(character.sheet())
    assert "Before your first game" not in overview(client, campaign).text


@pytest.mark.parametrize(("query", "found"), [("pri", 1), ("vale", 1), ("1", 1), ("9" * 40, 0), ("\0x", 0)])
def test_characters_are_found_with_their_xp(gm_client, campaign, priya, query, found):
    CharacterFactory(campaign=campaign, name="Holt")
    priya.xp_lines.create(kind="award", amount=3)
    page = overview(gm_client, campaign, q=query).context["page"]
    assert [(character.name, character.xp) for character in page] == [("Priya", 23)] * found


def test_backups_are_the_administrators(gm_client, administrator, campaign):
    assert ">Backups<" not in overview(gm_client, campaign).text
    assert ">Backups<" in overview(signed_in(administrator), campaign).text


def test_a_missing_role_is_pointed_out(gm_client, campaign, priya):
    campaign.skills.filter(name="Medicine").update(role="")
    assert "No skill is used as Medicine," in overview(gm_client, campaign).text
