"""Phones that do what live.js does: hold a stream, and refetch when it opens or tells of a change."""

import asyncio
from contextlib import asynccontextmanager
from itertools import cycle, islice

from tests.benchmarks.wire import FRAGMENT, PATIENCE, Connection


class Stream(Connection):
    def on_body(self, part):
        self.hear(part)


class Phone:
    def __init__(self, game, who):
        self.game, self.who = game, who
        self.changes = 0
        self.pulsed = asyncio.Event()
        self.fetching = None
        self.behind = False

    async def connect(self, port):
        headers = self.game.as_player(self.who)
        self.page, self.stream = await Connection.open(port, headers), await Stream.open(port, headers)
        self.stream.hear = self.hear
        self.stream.send("GET", f"{self.game.phone}live/", {})
        await asyncio.wait_for(self.pulsed.wait(), PATIENCE)
        self.refetch()

    def hear(self, events):
        if b"event: pulse" in events:
            self.pulsed.set()
        if changes := events.count(b"event: changed"):
            self.changes += changes
            self.refetch()

    def refetch(self):
        self.behind = True
        if not self.fetching or self.fetching.done():
            self.fetching = asyncio.create_task(self._catch_up())

    async def _catch_up(self):
        while self.behind:
            self.behind = False
            await self.page.get(f"{self.game.phone}?since=0", FRAGMENT)


async def settled(phones):
    """Until every phone has had a further pulse, so all that was sent before it, and has caught up."""
    for phone in phones:
        phone.pulsed.clear()
    await asyncio.wait_for(asyncio.gather(*(phone.pulsed.wait() for phone in phones)), PATIENCE)
    await asyncio.gather(*(phone.fetching for phone in phones))


@asynccontextmanager
async def connected(port, game, count, characters):
    """With more phones than characters, a character has several."""
    phones = [Phone(game, who) for who in islice(cycle(characters), count)]
    await asyncio.gather(*(phone.connect(port) for phone in phones))
    await settled(phones)
    try:
        yield phones
    finally:
        for phone in phones:
            phone.fetching.cancel()
            phone.page.close()
            phone.stream.close()
