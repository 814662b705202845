import pytest
from django.core.cache import cache

from tests.resolution.support.club import Club
from tests.resolution.support.evening import SHIP, STATION, Evening
from tests.resolution.support.month import Month


@pytest.fixture
def evening(db):
    return Evening(STATION)


@pytest.fixture
def ship(db):
    return Evening(SHIP)


@pytest.fixture
def club(db):
    cache.clear()
    return Club()


@pytest.fixture
def month(db):
    return Month()
