from django.urls import reverse

from characters.xp import ledger
from tests.support.factories import CharacterFactory


def test_several_are_awarded_once_and_no_other_campaigns_character(
    gm_client, campaign, priya, other_campaign
):
    crew, other, foreign = (CharacterFactory(campaign=each) for each in (campaign, campaign, other_campaign))
    address = reverse("award-many", args=[campaign.public_id])
    form = {"key": "k", "amount": 3, "reason": "Crewing", "characters": [priya.pk, crew.pk]}
    assert gm_client.post(address, form | {"characters": [foreign.pk]}).context["form"].errors
    for _twice in range(2):
        gm_client.post(address, form)
    assert [ledger.balance(each) for each in (priya, crew, other, foreign)] == [23, 3, 0, 0]
