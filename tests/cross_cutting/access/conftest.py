import pytest

from characters import models
from tests.cross_cutting.access.helpers import PRIVATE, FullCampaign


@pytest.fixture
def club(campaign, gm):
    models.Campaign.objects.filter(pk=campaign.pk).update(name=PRIVATE)
    return FullCampaign(campaign, gm, PRIVATE)


@pytest.fixture
def rivals(other_campaign, outsider):
    return FullCampaign(other_campaign, outsider, "Rival")
