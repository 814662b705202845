"""What is done for a prop before and after Django: waiting, and CORS."""

import asyncio

import pytest

from resolution import live
from resolution.live import exchange
from resolution.live.hub import Signal


async def request(django, method="GET", path="/api/v1/entries", body=b""):
    received, sent = asyncio.Queue(), asyncio.Queue()
    received.put_nowait({"type": "http.request", "body": body})
    scope = {"type": "http", "method": method, "path": path, "headers": []}
    await live.Streams(django)(scope, received.get, sent.put)
    start = sent.get_nowait()
    return start["status"], dict(start["headers"])


async def answer(scope, receive, send):
    await send({"type": "http.response.start", "status": 200, "headers": []})


def test_a_wait_lasts_until_the_version_changes():
    versions = ["old", "old", "old", "new", "never read"]

    async def django(scope, receive, send):
        headers = [(b"live-wait", f"5 desk:1 {versions.pop(0)}".encode())]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        live.hub._deliver(Signal.CHANGED, ["desk:1"])

    status, headers = asyncio.run(request(django))
    assert (status, versions, b"live-wait" in headers) == (200, ["never read"], False)


@pytest.mark.parametrize(
    ("method", "body", "status"),
    [("OPTIONS", b"", 204), ("GET", b"", 200), ("POST", b"x" * (exchange.MAX_BYTES + 1), 413)],
    ids=["preflight", "reply", "refusal"],
)
def test_any_web_page_may_use_a_token_but_no_cookie(method, body, status):
    found, headers = asyncio.run(request(answer, method, body=body))
    assert (found, headers[b"access-control-allow-origin"]) == (status, b"*")
    assert b"access-control-allow-credentials" not in headers
    assert asyncio.run(request(answer, method, "/c/x/")) == (200, {})
