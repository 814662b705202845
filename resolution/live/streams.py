"""Server-sent events.

A stream's view is an ordinary one: it checks who is asking and names their topics in a header. `Streams`
lets Django finish and then holds the socket itself, so an open stream costs no thread and no connection.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from threading import Event, Thread
from typing import Any

from django.http import HttpResponse

from resolution import clock
from resolution.live import crowd, relay
from resolution.live.crowd import Crowd, TooManyError, from_a_phone, from_a_prop
from resolution.live.hub import Listener, Signal, hub

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Receive, Send], Awaitable[None]]

TOPICS_HEADER = "live-topics"
WAIT_HEADER = "live-wait"
STREAM_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
MAX_PHONE_BYTES = 16_000
# A refusal is held back this long, or a flooding phone would simply ask again sooner.
REFUSAL_SECONDS = 1
# Desks and walls hear of a change this much later, so that their refetches don't slow the player's.
PLAYERS_FIRST_SECONDS = 0.06


def stream(topics: Iterable[str]) -> HttpResponse:
    return HttpResponse(headers={TOPICS_HEADER: " ".join(topics)})


def ask_again(response: HttpResponse, topic: str, seconds: int) -> None:
    """`Streams` then keeps this reply back, and runs the view again each time that the topic changes."""
    response[WAIT_HEADER] = f"{seconds} {topic}"


class Streams:
    def __init__(self, django: Application) -> None:
        self.django = django
        self.crowd = Crowd()
        self.phones = self.crowd.places

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send)
        elif _is_stream(scope) and not hub.open:
            await _refuse(send, 503)
        elif _is_stream(scope) or from_a_phone(scope):
            try:
                await self._answer(scope, receive, send)
            except TooManyError:
                await asyncio.sleep(REFUSAL_SECONDS)
                await _refuse(send, 429)
        elif from_a_prop(scope):
            try:
                with self.crowd.admitting_prop(scope):
                    await self._answer_prop(scope, receive, send)
            except TooManyError:
                await asyncio.sleep(REFUSAL_SECONDS)
                await _refuse_prop(send, 429, "too_many", "This token is making too many requests.")
        else:
            await self.django(scope, receive, send)

    async def _answer_prop(self, scope: Any, receive: Receive, send: Send) -> None:
        if (body := await _body(receive)) is None:
            await _refuse_prop(send, 413, "too_large", f"A body can be up to {MAX_PHONE_BYTES} bytes.")
            return

        async def ask() -> list[Message]:
            async with self.crowd.prop_place:
                return await self._ask_django(scope, body)

        reply = await ask()
        if wait := _take_wait(reply):
            seconds, topic = wait.split()
            deadline = asyncio.get_running_loop().time() + int(seconds)
            with _watching(receive) as gone, hub.listening([topic]) as listener:
                gone.add_done_callback(lambda _: listener.tell(Signal.BYE))
                # Asked once more at first, because an entry may have come before we listened.
                while _take_wait(reply := await ask()) and await _changes(listener, deadline):
                    pass
        for message in reply:
            await send(message)

    async def _answer(self, scope: Any, receive: Receive, send: Send) -> None:
        # Read before it queues, so that a slow phone can't block the queue.
        body = b"" if scope["method"] == "GET" else await _body(receive)
        if body is None:
            await _refuse(send, 413)
            return
        with _watching(receive) as gone:
            async with self.crowd.turn(scope) if from_a_phone(scope) else nullcontext():
                # A phone that times out sends a new request. Skip the old one, or a long queue never clears.
                if gone.done():
                    return
                hang_ups = hub.hang_ups
                reply = await self._ask_django(scope, body)
            topics = dict(reply[0]["headers"]).get(TOPICS_HEADER.encode())
            if topics is None:
                for message in reply:
                    await send(message)
            elif not hub.open or hub.hang_ups != hang_ups:
                # A hang-up sent while the view ran may be for this viewer, so check their access again.
                await _refuse(send, 503)
            else:
                with hub.listening(topics.decode().split()) as listener:
                    gone.add_done_callback(lambda _: listener.tell(Signal.BYE))
                    await _hold(listener, send, 0 if from_a_phone(scope) else PLAYERS_FIRST_SECONDS)

    async def _ask_django(self, scope: Any, body: bytes) -> list[Message]:
        """Collect Django's whole reply without network I/O, so that a slow phone can't block the queue."""
        reply: list[Message] = []
        request = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return request.pop() if request else await asyncio.Future[Message]()

        async def collect(message: Message) -> None:
            reply.append(message)

        await self.django(scope, replay, collect)
        return reply


def _is_stream(scope: Any) -> bool:
    return bool(scope["path"].endswith("/live/")) and not from_a_prop(scope)


async def _body(receive: Receive) -> bytes | None:
    """None if it is over the limit, or never arrives whole."""
    body = b""
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > MAX_PHONE_BYTES:
            break
        if not message.get("more_body"):
            return bytes(body)
    return None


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


async def _refuse(send: Send, status: int) -> None:
    await send({"type": "http.response.start", "status": status})
    await send({"type": "http.response.body"})


async def _refuse_prop(send: Send, status: int, code: str, message: str) -> None:
    headers = [(b"content-type", b"application/json"), *[(b"retry-after", b"1")] * (status == 429)]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send(
        {"type": "http.response.body", "body": json.dumps({"code": code, "message": message}).encode()}
    )


def _take_wait(reply: list[Message]) -> str:
    """Removes the header that `ask_again` sets, and returns its value."""
    headers = reply[0]["headers"]
    wait = dict(headers).get(WAIT_HEADER.encode(), b"")
    reply[0] = {**reply[0], "headers": [each for each in headers if each[0] != WAIT_HEADER.encode()]}
    return str(wait.decode())


async def _changes(listener: Listener, deadline: float) -> bool:
    """False if the time runs out first, or the socket or the server closes."""
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            while (signal := await listener.next()) is Signal.PULSE:
                pass
            return signal is Signal.CHANGED
    return False


async def _hold(listener: Listener, send: Send, lag: float) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": STREAM_HEADERS})
    signal = Signal.PULSE
    while signal is not Signal.BYE:
        # Each event carries the server's time, for the countdowns on the page.
        event = f"event: {signal}\ndata: {clock.now().timestamp() * 1000:.0f}\n\n"
        await send({"type": "http.response.body", "body": event.encode(), "more_body": True})
        if (signal := await listener.next()) is Signal.CHANGED:
            await asyncio.sleep(lag)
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


# Released names, kept for programs that use them.
PHONE_PATH, PHONES_AT_ONCE = crowd.PHONE_PATH, crowd.PHONES_AT_ONCE
