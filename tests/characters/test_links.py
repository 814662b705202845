import ifaddr
import pytest

from characters import links


@pytest.fixture
def adapters(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()],
    )
    return found


def link(rf, host):
    return links.for_phones(rf.get("/", HTTP_HOST=host, SERVER_PORT="8000"), "/x/")


def test_the_wi_fi_comes_before_a_containers_network(adapters):
    assert links.network_addresses() == ["10.0.0.7", "172.17.0.1"]


def test_a_desk_at_localhost_gives_phones_the_address_it_has_now(adapters, rf, settings):
    settings.ON_NETWORK = True
    assert link(rf, "localhost:8000") == "http://10.0.0.7:8000/x/"
    adapters["wlan0"] = "192.168.1.20"
    assert link(rf, "127.0.0.1:8000") == "http://192.168.1.20:8000/x/"


def test_an_address_that_already_works_is_kept(adapters, rf, settings):
    settings.ON_NETWORK = True
    assert link(rf, "desk.local:8000") == "http://desk.local:8000/x/"


def test_a_server_on_loopback_claims_no_other_address(adapters, rf):
    assert link(rf, "127.0.0.1:8000") == "http://127.0.0.1:8000/x/"


def test_the_public_address_wins(rf, settings):
    settings.PHONE_ADDRESS = "https://desk.example.org"
    assert link(rf, "localhost") == "https://desk.example.org/x/"
