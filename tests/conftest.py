"""Fixtures for every test: a campaign's GM and colleague, the administrator, and another campaign's GM."""

import gc
from pathlib import Path

import ifaddr
import pytest
from django.core.cache.backends.dummy import DummyCache
from django.test import modify_settings
from django.utils import translation
from hypothesis import settings

from babylon.installation.status import server_status
from tests.support.clients import signed_in
from tests.support.factories import CampaignFactory, MemberFactory, UserFactory

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--scenarios",
        type=Path,
        default=Path(__file__).parent / "scenarios",
        metavar="DIR",
        help="play every *.toml below DIR in place of the project's own scenarios",
    )


def pytest_collection_finish():
    """As the server does. Otherwise the collector keeps walking every module and every collected test."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture
def campaign(db):
    return CampaignFactory(name="Meridian Station")


@pytest.fixture
def gm(campaign):
    return MemberFactory(campaign=campaign, user__username="gm").user


@pytest.fixture
def colleague(campaign):
    return MemberFactory(campaign=campaign, user__username="colleague").user


@pytest.fixture
def administrator(db):
    return UserFactory(username="administrator", is_superuser=True, is_staff=True)


@pytest.fixture
def other_campaign(db):
    return CampaignFactory(name="Elsewhere")


@pytest.fixture
def outsider(other_campaign):
    return MemberFactory(campaign=other_campaign, user__username="outsider").user


@pytest.fixture
def gm_client(gm):
    return signed_in(gm)


@pytest.fixture(autouse=True)
def _back_to_english():
    """The middleware leaves a request's language active in this thread."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _reset_server_status():
    """It is global, so one test's alerts would show in the next."""
    yield
    server_status.damaged = server_status.may_sleep = False


@pytest.fixture(scope="session", autouse=True)
def _watch_for_unlocked_writes():
    with modify_settings(MIDDLEWARE={"prepend": "tests.support.unlocked_writes.middleware"}):
        yield


@pytest.fixture
def adapters(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()],
    )
    monkeypatch.setattr("psutil.net_if_stats", dict)
    monkeypatch.setattr("characters.common.links.cache", DummyCache("", {}))
    return found
