"""What the server prints when it listens on the whole network, without opening such a socket."""

import io
import sys
from types import SimpleNamespace

import pytest

from babylon.cli import serve
from babylon.server.process.sockets import ServerSockets


@pytest.fixture(autouse=True)
def _own_https(settings):
    settings.HTTPS_PORT = 8443


def printed(monkeypatch, addresses, encoding="utf-8"):
    monkeypatch.setattr("characters.common.links.network_addresses", lambda: addresses)
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), encoding))
    plain, https = (SimpleNamespace(getsockname=lambda port=port: ("0.0.0.0", port)) for port in (8000, 8443))
    serve._print_addresses(ServerSockets(plain, https), "/demo/a/", "/p/b/", "token")
    console.seek(0)
    return console.read()


@pytest.mark.parametrize(("encoding", "has_code"), [("utf-8", True), ("cp437", True), ("cp1252", False)])
def test_phones_get_the_networks_address_and_a_code_if_the_console_can_draw_it(
    monkeypatch, encoding, has_code
):
    text = printed(monkeypatch, ["192.168.1.20"], encoding)
    assert "Phones: http://192.168.1.20:8000/\n" in text
    assert "Desk: http://127.0.0.1:8000/demo/a/\n" in text
    assert "Player: http://192.168.1.20:8000/go/#/p/b/\n" in text
    assert "Player, on this computer: http://127.0.0.1:8000/p/b/\n" in text
    assert "API: https://192.168.1.20:8443/api/v1/\n" in text
    assert ("█" in text) == has_code


def test_with_no_network_it_says_so(monkeypatch):
    assert "on no network yet" in printed(monkeypatch, [])
