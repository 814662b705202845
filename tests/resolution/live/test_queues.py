"""The queue and the limits that phones' requests meet before Django."""

import asyncio
from types import SimpleNamespace

import pytest

from resolution import live
from resolution.live import exchange, queues
from resolution.live.queues import AT_ONCE, TAPS_A_SECOND

TAP = "/c/x/phone/sessions/1/call/"


class Hall:
    def __init__(self):
        self.streams, self.let, self.served = live.Streams(self.django), asyncio.Event(), []

    async def django(self, scope, receive, send):
        self.served.append((await receive())["body"])
        await self.let.wait()
        await send({"type": "http.response.start", "status": 200, "headers": []})

    def post(self, who, *parts, path=TAP):
        async def request():
            received, sent = asyncio.Queue(), asyncio.Queue()
            for part in parts:
                received.put_nowait({"type": "http.request", "body": part, "more_body": True})
            received.put_nowait({"type": "http.request", "body": who})
            scope = {
                "type": "http",
                "method": "POST",
                "path": path,
                "headers": [(b"cookie", b"phone=" + who)],
            }
            await self.streams(scope, received.get, sent.put)
            return sent.get_nowait()["status"]

        return asyncio.create_task(request())


@pytest.fixture(autouse=True)
def _no_delay(monkeypatch):
    monkeypatch.setattr(queues, "REFUSAL_SECONDS", 0)


def test_a_flood_is_refused_without_django_and_delays_others_by_one_tap():
    async def run():
        hall = Hall()
        requests = [
            *(hall.post(b"flood") for _ in range(50)),
            hall.post(b"honest"),
            hall.post(b"gm", path="/c/x/"),
        ]
        for _ in range(20):
            await asyncio.sleep(0)
        hall.let.set()
        return await asyncio.gather(*requests), hall.served

    statuses, served = asyncio.run(run())
    assert statuses == [200] * AT_ONCE + [429] * (50 - AT_ONCE) + [200, 200]
    assert served[:3] == [b"flood", b"gm", b"honest"]
    assert len(served) == AT_ONCE + 2


def test_the_allowance_comes_back_at_the_stated_rate(monkeypatch):
    async def run():
        hall = Hall()
        hall.let.set()
        assert await hall.post(b"a") == 200
        now = queues.time.monotonic()
        monkeypatch.setattr(queues, "time", SimpleNamespace(monotonic=lambda: now))
        while await hall.post(b"a") == 200:
            pass
        now += 3
        return [await hall.post(b"a") for _ in range(10)].count(200)

    assert asyncio.run(run()) == 3 * TAPS_A_SECOND


def test_a_body_is_joined_up_to_the_limit():
    async def run():
        hall = Hall()
        hall.let.set()
        assert await hall.post(b"c", b"a", b"b") == 200
        assert await hall.post(b"c", bytes(exchange.MAX_BYTES)) == 413
        return hall.served

    assert asyncio.run(run()) == [b"abc"]
