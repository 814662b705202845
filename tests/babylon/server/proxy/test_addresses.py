"""A request as it passes uvicorn and then the middleware. No address here is connected to."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from unittest.mock import AsyncMock

import pytest
from django.core.handlers.asgi import ASGIRequest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from babylon.installation import environment
from babylon.installation.errors import UserError
from babylon.server.proxy import addresses
from babylon.server.proxy.middleware import find_client_address

CLIENT, FORGED, EDGE = "203.0.113.7", "203.0.113.66", "198.51.100.1"
PLATFORM = {environment.ON_PLATFORM: "1"}


@pytest.fixture
def seen(monkeypatch, settings):
    def request_seen(env, peer, forwarded_for, extra=()):
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        settings.CLIENT_ADDRESS_HEADER = environment.client_address_header()
        headers = {"x-forwarded-proto": "https", "x-forwarded-for": forwarded_for, **dict(extra)}
        scope = {"type": "http", "method": "GET", "path": "/", "scheme": "http", "client": (peer, 1)}
        scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
        uvicorn = ProxyHeadersMiddleware(AsyncMock(), addresses.trusted_proxies())
        # In a thread, because Playwright may have left an event loop running in this one.
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, uvicorn(scope, None, None)).result()
        request = find_client_address(lambda request: request)(ASGIRequest(scope, BytesIO()))
        return request.scheme, request.META["REMOTE_ADDR"]

    return request_seen


@pytest.mark.parametrize(
    "peer", ["127.0.0.2", "10.1.2.3", "172.16.0.2", "192.168.0.2", "100.64.0.2", "fdaa::2", "::ffff:10.1.2.3"]
)
def test_a_platforms_proxy_is_believed(seen, peer):
    assert seen(PLATFORM, peer, f"{FORGED}, {CLIENT}") == ("https", CLIENT)


@pytest.mark.parametrize(
    ("env", "peer"),
    [
        ({}, "192.168.0.2"),
        ({"RENDER": "true"}, "10.1.2.3"),
        (PLATFORM, EDGE),
        (PLATFORM | {"FORWARDED_ALLOW_IPS": "10.0.0.1"}, "10.0.0.2"),
        (PLATFORM | {"BABYLON_CLIENT_ADDRESS_HEADER": "True-Client-IP"}, EDGE),
    ],
)
def test_others_are_not_and_the_log_says_what_to_set(seen, caplog, env, peer):
    assert seen(env, peer, FORGED, {"true-client-ip": FORGED}) == ("http", peer)
    assert peer in caplog.text
    assert "FORWARDED_ALLOW_IPS" in caplog.text


@pytest.mark.parametrize(
    ("env", "forwarded_for", "client"),
    [
        ({}, f"{FORGED}, 192.168.0.31", "192.168.0.31"),
        ({}, f"{FORGED}, {CLIENT}, 127.0.0.1", CLIENT),
        ({"FORWARDED_ALLOW_IPS": f"127.0.0.1,{EDGE}"}, f"{FORGED}, {CLIENT}, {EDGE}", CLIENT),
        (PLATFORM, f"{FORGED},{CLIENT}, 10.0.0.9", CLIENT),
        (PLATFORM, f"not an address, {CLIENT}:4711", CLIENT),
        (PLATFORM, f"{FORGED}, [2001:db8::7]:4711", "2001:db8::7"),
        (PLATFORM, "192.168.0.31", "192.168.0.31"),
        (PLATFORM, "", "127.0.0.1"),
        (PLATFORM | {"FORWARDED_ALLOW_IPS": "*"}, f"{FORGED}, {CLIENT}", CLIENT),
    ],
)
def test_the_client_is_the_last_address_that_is_no_proxy(seen, env, forwarded_for, client):
    unasked = dict.fromkeys(["fly-client-ip", "true-client-ip", "x-real-ip", "x_forwarded_for"], FORGED)
    assert seen(env, "127.0.0.1", forwarded_for, unasked) == ("https", client)


@pytest.mark.parametrize(
    ("env", "header"),
    [
        ({"FLY_APP_NAME": "desk"}, "fly-client-ip"),
        ({"RENDER": "true"}, "true-client-ip"),
        ({"RAILWAY_ENVIRONMENT_ID": "1"}, "x-real-ip"),
        ({"FLY_APP_NAME": "desk", "BABYLON_CLIENT_ADDRESS_HEADER": "CF-Connecting-IP"}, "cf-connecting-ip"),
    ],
)
def test_a_platform_whose_own_address_comes_last(seen, env, header):
    headers = dict.fromkeys(["fly-client-ip", "true-client-ip", "x-real-ip"], FORGED) | {header: CLIENT}
    assert seen(PLATFORM | env, EDGE, f"{FORGED}, {CLIENT}, {EDGE}", headers) == ("https", CLIENT)


def test_a_mistyped_header_name(monkeypatch):
    monkeypatch.setenv("BABYLON_CLIENT_ADDRESS_HEADER", "X-Real-IP: 1")
    with pytest.raises(UserError, match="must look like"):
        environment.client_address_header()
