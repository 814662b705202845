"""Serves the API's requests one at a time, and holds those that wait for an entry, without a thread."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from django.http import HttpResponse

from resolution.live import exchange
from resolution.live.exchange import Application, Message, Receive, Send
from resolution.live.hub import Listener, Signal, hub
from resolution.live.queues import REFUSAL_SECONDS, RequestQueues, TooManyError

WAIT_HEADER = "live-wait"
# For a prop that is a web page. The API reads no cookie, and with `*` a browser shows no reply to one.
CORS_HEADERS = [(b"access-control-allow-origin", b"*"), (b"access-control-expose-headers", b"Retry-After")]
PREFLIGHT_HEADERS = [
    (b"access-control-allow-methods", b"GET, POST"),
    (b"access-control-allow-headers", b"Authorization, Content-Type, Idempotency-Key"),
    (b"access-control-max-age", b"7200"),
]


def wait_for_change(response: HttpResponse, topic: str, seconds: int, version: str) -> None:
    """`answer` then keeps this reply back, and runs the view again each time that the topic changes.

    It stops when the view no longer asks for that, or gives another version.
    """
    response[WAIT_HEADER] = f"{seconds} {topic} {version}"


async def answer(
    django: Application, queues: RequestQueues, scope: Any, receive: Receive, send: Send
) -> None:
    send = _with_cors(send)
    # A preflight has no token, so it must not use up the allowance that all such requests share.
    if scope["method"] == "OPTIONS":
        await send({"type": "http.response.start", "status": 204, "headers": PREFLIGHT_HEADERS})
        await send({"type": "http.response.body"})
        return
    try:
        with queues.admitting_prop(scope):
            await _answer(django, queues, scope, receive, send)
    except TooManyError:
        await asyncio.sleep(REFUSAL_SECONDS)
        await _refuse(send, 429, "too_many", "This token is making too many requests.")


def _with_cors(send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            message = {**message, "headers": [*message["headers"], *CORS_HEADERS]}
        await send(message)

    return sending


async def _answer(
    django: Application, queues: RequestQueues, scope: Any, receive: Receive, send: Send
) -> None:
    if (body := await exchange.read_body(receive)) is None:
        await _refuse(send, 413, "too_large", f"A body can be up to {exchange.MAX_BYTES} bytes.")
        return

    async def in_turn() -> list[Message]:
        async with queues.prop_place:
            return await exchange.call_django(django, scope, body)

    reply = await in_turn()
    if wait := _take_wait(reply):
        seconds, topic, _version = wait.split()
        deadline = asyncio.get_running_loop().time() + int(seconds)
        with exchange.disconnection(receive) as gone, hub.listening([topic]) as listener:
            gone.add_done_callback(lambda _: listener.tell(Signal.BYE))
            # Asked once more at first, because an entry may have come before we listened.
            while _take_wait(reply := await in_turn()) == wait and await _changes(listener, deadline):
                pass
    for message in reply:
        await send(message)


async def _refuse(send: Send, status: int, code: str, message: str) -> None:
    headers = [(b"content-type", b"application/json"), *[(b"retry-after", b"1")] * (status == 429)]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    body = json.dumps({"code": code, "message": message}).encode()
    await send({"type": "http.response.body", "body": body})


def _take_wait(reply: list[Message]) -> str:
    """Removes the header that `wait_for_change` sets, and returns its value."""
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
