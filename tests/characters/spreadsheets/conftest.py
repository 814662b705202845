import pytest

from tests.characters.spreadsheets.helpers import imported, sample, stocked


@pytest.fixture
def station(db):
    return stocked()


@pytest.fixture
def peopled(station):
    imported(station, sample("roster"))
    return station


@pytest.fixture
def ship(db):
    return stocked(rules="traveller")
