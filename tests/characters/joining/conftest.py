import pytest

from tests.characters.joining.helpers import opened


@pytest.fixture
def link(gm_client, campaign, priya):
    return opened(gm_client, campaign)
