import pytest

from tests.characters.spreadsheets.helpers import imported, sample, sample_campaign


@pytest.fixture
def station(db):
    return sample_campaign()


@pytest.fixture
def with_roster(station):
    imported(station, sample("roster"))
    return station


@pytest.fixture
def ship(db):
    return sample_campaign(rules="traveller")
