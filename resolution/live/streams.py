"""Server-sent events.

A stream's view is an ordinary one: it checks who is asking and names their topics in a header. `Streams`
lets Django finish and then holds the socket itself, so an open stream costs no thread and no connection.
"""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from threading import Event, Thread
from typing import Any

from django.http import HttpResponse

from resolution.live import relay
from resolution.live.hub import Listener, Signal, hub

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Receive, Send], Awaitable[None]]

TOPICS_HEADER = "live-topics"
STREAM_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
PHONE_PATH = re.compile(r"/c/[^/]+/phone/")
PHONES_AT_ONCE = 2


def stream(topics: Iterable[str]) -> HttpResponse:
    return HttpResponse(headers={TOPICS_HEADER: " ".join(topics)})


class Streams:
    def __init__(self, django: Application) -> None:
        self.django = django
        # When every phone refetches at once, the requests queue here, so a GM's tap doesn't wait for them.
        self.phones = asyncio.Semaphore(PHONES_AT_ONCE)

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send)
        elif _is_stream(scope) and not hub.open:
            await _try_later(send)
        elif _is_stream(scope) or _queues(scope):
            await self._answer(scope, receive, send)
        else:
            await self.django(scope, receive, send)

    async def _answer(self, scope: Any, receive: Receive, send: Send) -> None:
        with _watching(receive) as gone:
            async with self.phones if _queues(scope) else nullcontext():
                # A phone that times out sends a new request. Skip the old one, or a long queue never clears.
                if gone.done():
                    return
                hang_ups = hub.hang_ups
                reply = await self._ask_django(scope)
            topics = dict(reply[0]["headers"]).get(TOPICS_HEADER.encode())
            if topics is None:
                for message in reply:
                    await send(message)
            elif not hub.open or hub.hang_ups != hang_ups:
                # A hang-up sent while the view ran may be for this viewer, so check their access again.
                await _try_later(send)
            else:
                with hub.listening(topics.decode().split()) as listener:
                    gone.add_done_callback(lambda _: listener.tell(Signal.BYE))
                    await _hold(listener, send)

    async def _ask_django(self, scope: Any) -> list[Message]:
        """Collect Django's whole reply without network I/O, so that a slow phone can't block the queue."""
        reply: list[Message] = []
        request = [{"type": "http.request"}]

        async def bodiless() -> Message:
            return request.pop() if request else await asyncio.Future[Message]()

        async def collect(message: Message) -> None:
            reply.append(message)

        await self.django(scope, bodiless, collect)
        return reply


def _is_stream(scope: Any) -> bool:
    return bool(scope["path"].endswith("/live/"))


def _queues(scope: Any) -> bool:
    return bool(scope["method"] == "GET" and PHONE_PATH.match(scope["path"]))


@contextmanager
def _watching(receive: Receive) -> Iterator[asyncio.Task[None]]:
    async def until_disconnected() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    gone = asyncio.create_task(until_disconnected())
    try:
        yield gone
    finally:
        gone.cancel()


async def _try_later(send: Send) -> None:
    await send({"type": "http.response.start", "status": 503})
    await send({"type": "http.response.body"})


async def _hold(listener: Listener, send: Send) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": STREAM_HEADERS})
    signal = Signal.PULSE
    while signal is not Signal.BYE:
        # Each event carries the server's time, for the countdowns on the page.
        event = f"event: {signal}\ndata: {time.time() * 1000:.0f}\n\n"
        await send({"type": "http.response.body", "body": event.encode(), "more_body": True})
        signal = await listener.next()
    await send({"type": "http.response.body"})


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    stop = Event()
    hub.loop, hub.closed = asyncio.get_running_loop(), False
    Thread(target=relay.listen, args=[stop], name="live", daemon=True).start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stop.set()
    hub.loop = None
    await send({"type": "lifespan.shutdown.complete"})
