"""Queues for phones' and props' requests, so that many of them can't delay a GM, or each other."""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any

from django.http import parse_cookie

from characters.accounts import audiences
from characters.accounts.audiences import Who
from characters.players.cookies import LINK_COOKIE, PHONE_COOKIE
from resolution.live.exchange import MAX_BYTES, MAX_LONG_TEXT_BYTES

PHONES_AT_ONCE = 2
# A phone may send this many taps at once, and then two a second. As many requests may wait.
AT_ONCE = 20
TAPS_A_SECOND = 2
CLIENTS_REMEMBERED = 10_000
# The same for a prop, but every request counts.
PROP_AT_ONCE = 200
PROP_A_SECOND = 10
# A refusal is held back this long, or a flooding client would simply ask again sooner.
REFUSAL_SECONDS = 1


class TooManyError(Exception):
    pass


@dataclass
class _Client:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0
    taps_left: float = math.inf
    counted_at: float = field(default_factory=time.monotonic)

    def count_tap(self, at_once: int = AT_ONCE, a_second: int = TAPS_A_SECOND) -> None:
        now = time.monotonic()
        self.taps_left = min(at_once, self.taps_left + (now - self.counted_at) * a_second)
        self.counted_at = now
        if self.taps_left < 1:
            raise TooManyError
        self.taps_left -= 1

    @contextmanager
    def open_request(self) -> Iterator[None]:
        if self.waiting >= AT_ONCE:
            raise TooManyError
        self.waiting += 1
        try:
            yield
        finally:
            self.waiting -= 1


def from_a_phone(scope: Any) -> bool:
    view = audiences.view_at(scope["path"])
    is_large = scope["method"] == "POST" and getattr(view, "large_posts", False)
    return bool(audiences.for_view(view) & (Who.PLAYER | Who.GUEST)) and not is_large


def body_limit(scope: Any) -> int:
    is_long = getattr(audiences.view_at(scope["path"]), "long_text", False)
    return MAX_LONG_TEXT_BYTES if is_long else MAX_BYTES


def from_a_prop(scope: Any) -> bool:
    return Who.PROP in audiences.for_path(scope["path"])


class RequestQueues:
    def __init__(self) -> None:
        self.places = asyncio.Semaphore(PHONES_AT_ONCE)
        # SQLite doesn't serve its writers in order, so two phones taking turns could keep a GM out.
        self._writing = asyncio.Lock()
        self.prop_place = asyncio.Lock()
        self._clients: OrderedDict[str, _Client] = OrderedDict()

    @asynccontextmanager
    async def turn(self, scope: Any) -> AsyncIterator[None]:
        """Waits until this request may be served. Raises `TooManyError`."""
        cookies = parse_cookie(dict(scope.get("headers", ())).get(b"cookie", b"").decode("latin-1"))
        token = (cookies.get(PHONE_COOKIE) or cookies.get(LINK_COOKIE, ""))[:64]
        tap = scope["method"] != "GET"
        async with (
            self._own_turn(token, tap=tap) if token else nullcontext(),
            self._writing if tap else nullcontext(),
            self.places,
        ):
            yield

    @contextmanager
    def admitting_prop(self, scope: Any) -> Iterator[None]:
        """For as long as the request is open, which may be a long wait. Raises `TooManyError`."""
        token = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1").rpartition(" ")[2]
        prop = self._known(f"prop {token[:64]}")
        with prop.open_request():
            prop.count_tap(PROP_AT_ONCE, PROP_A_SECOND)
            yield

    def _known(self, token: str) -> _Client:
        client = self._clients.setdefault(token, _Client())
        self._clients.move_to_end(token)
        if len(self._clients) > CLIENTS_REMEMBERED:
            self._clients.popitem(last=False)
        return client

    @asynccontextmanager
    async def _own_turn(self, token: str, *, tap: bool) -> AsyncIterator[None]:
        phone = self._known(token)
        with phone.open_request():
            if tap:
                phone.count_tap()
            async with phone.turn:
                yield
