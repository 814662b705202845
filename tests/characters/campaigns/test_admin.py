import pytest

from characters.models import Campaign
from characters.xp import purchases
from tests.characters.helpers import admin_url, submit, unsaved_purchase
from tests.support.clients import signed_in


def test_the_rules_cannot_change(gm_client, campaign):
    submit(gm_client, admin_url(campaign), rules="traveller", time_zone="Australia/Melbourne")
    campaign.refresh_from_db()
    assert (campaign.rules, campaign.time_zone) == ("babylon", "Australia/Melbourne")


@pytest.mark.parametrize(
    ("typed", "prices"), [("1,3 5", [1, 3, 5]), ("2, x", [2, 4, 6, 8]), ("", [2, 4, 6, 8])]
)
def test_skill_prices_are_whole_numbers(gm_client, campaign, typed, prices):
    submit(gm_client, admin_url(campaign), skill_prices=typed)
    assert list(Campaign.objects.get().level_prices.values()) == prices


def test_only_the_administrator_deletes_a_campaign(gm_client, gm, administrator, campaign, priya):
    purchases.buy(unsaved_purchase(priya, "Language", tier="Fluent", subject="Trade"), 4, gm)
    assert gm_client.post(admin_url(campaign, "delete"), {"post": "yes"}).status_code == 403
    client = signed_in(administrator)
    assert "Characters: 1" in client.get(admin_url(campaign, "delete")).text
    client.post(admin_url(campaign, "delete"), {"post": "yes"})
    assert not Campaign.objects.exists()
