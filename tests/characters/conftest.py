import pytest

from characters import play
from characters.campaigns.edits import after_edit
from characters.catalogue import samples
from tests.support.factories import CampaignFactory, CharacterFactory, MemberFactory, PlayerFactory


@pytest.fixture
def priya(campaign, gm):
    """A PC with Piloting 2 and 20 XP, in a campaign stocked with the samples."""
    samples.stock(campaign)
    player = PlayerFactory(campaign=campaign, name="Robin Vale")
    character = CharacterFactory(campaign=campaign, name="Priya", player=player, skills={"Piloting": 2})
    character.xp_lines.create(kind="opening", amount=20)
    after_edit(campaign, gm)
    return character


@pytest.fixture
def ship(gm):
    """A second campaign of the same GM's, under the other rules."""
    campaign = CampaignFactory(name="Far Trader", rules="traveller")
    MemberFactory(campaign=campaign, user=gm)
    samples.stock(campaign)
    return campaign


@pytest.fixture
def in_session(monkeypatch):
    monkeypatch.setattr(play.sessions, "is_running", lambda campaign: True)


@pytest.fixture
def disconnected(monkeypatch):
    calls = []
    monkeypatch.setattr(play.live_pages, "disconnect", lambda who: calls.append(who))
    return calls
