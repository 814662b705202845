"""One ASGI request and its reply, handled whole, so that a slow client can't block a queue."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Receive, Send], Awaitable[None]]

MAX_BYTES = 16_000
MAX_LONG_TEXT_BYTES = 2_000_000


async def call_django(django: Application, scope: Any, body: bytes) -> list[Message]:
    """Collects Django's whole reply, with no network I/O."""
    reply: list[Message] = []
    request = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return request.pop() if request else await asyncio.Future[Message]()

    async def collect(message: Message) -> None:
        reply.append(message)

    await django(scope, replay, collect)
    return reply


async def read_body(receive: Receive, limit: int = MAX_BYTES) -> bytes | None:
    """None if it is over the limit, or never arrives whole."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            break
        if not message.get("more_body"):
            return bytes(body)
    return None


@contextmanager
def disconnection(receive: Receive) -> Iterator[asyncio.Task[None]]:
    async def until_disconnected() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    gone = asyncio.create_task(until_disconnected())
    try:
        yield gone
    finally:
        gone.cancel()


async def refuse(send: Send, status: int) -> None:
    await send({"type": "http.response.start", "status": status})
    await send({"type": "http.response.body"})
