from django.urls import reverse

from characters.models import Campaign
from tests.support.clients import signed_in

NEW = {"name": "Far Trader", "rules": "traveller", "time_zone": "Europe/London", "sample": "on"}


def settings_page(client, campaign):
    return client.get(reverse("settings", args=[campaign.public_id]))


def test_only_the_administrator_creates_a_campaign_and_only_once(gm_client, administrator):
    assert gm_client.post(reverse("new-campaign"), NEW).status_code == 403
    for _ in range(2):
        signed_in(administrator).post(reverse("new-campaign"), NEW)
    assert Campaign.objects.get(name="Far Trader").skills.filter(name="Vacc Suit").exists()


def test_backups_are_the_administrators(gm_client, administrator, campaign):
    assert ">Backups<" not in settings_page(gm_client, campaign).text
    assert ">Backups<" in settings_page(signed_in(administrator), campaign).text


def test_lists_that_are_not_used_are_folded_away(gm_client, campaign, priya):
    campaign.items.create(name="Credits")
    shown = settings_page(gm_client, campaign).context
    assert [each.model_name for each in shown["unused_lists"]] == ["pool", "savedcondition"]
    assert ("item", "items", 1) in shown["lists"]
