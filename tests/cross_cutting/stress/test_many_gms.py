"""Eight GMs on a bad network, and a server that keeps dying."""

import json
import re
import time
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from random import Random
from threading import Event

import httpx
import pytest

from tests.benchmarks.game import Game
from tests.support.server import POSTGRES, TIMEOUT_SECONDS, Server

GMS, TAPS, KILLS = 8, 2000, 5
CHARACTERS = 20
OPENING_ENTRIES = 2
ENTERED, REFUSED = 200, 409

# In a process of its own, so from the database alone. It enters each command afresh, as it was first entered.
AUDIT = """
import json
from resolution.journal import journal, storage
from resolution.models import GameSession
from resolution.engine.replay.timeline import Timeline
from resolution.engine.replay.entries import DIGEST_SEPARATOR

session = GameSession.objects.get()
stored, fresh = storage.read_entries(session), Timeline()
for line in stored:
    fresh = fresh.with_command(line.command, line.at, line.author, line.key)
assert list(fresh.entries) == stored
assert session.entries.count() == session.revision == fresh.revision
assert journal.read(session).state == fresh.state
assert storage.final_state(session) == fresh.state
keys = [line.key.partition(DIGEST_SEPARATOR)[0] for line in stored]
print(json.dumps([(key, line.command.kind, line.author.name) for key, line in zip(keys, stored)]))
"""


@dataclass
class RetryingGm:
    """Sends each tap until it is answered, as outbox.js does."""

    server: Server
    game: Game
    number: int
    given_up: Event
    answers: dict = field(default_factory=dict)
    retries: int = 0
    revision: int = 1
    """The latest entry that they have seen, which is often someone else's."""

    def play(self):
        self.dice = dice = Random(self.number)
        headers = self.game.as_gm(self.number) | {"HX-Request": "true"}
        with self.server.client() as self.client, ThreadPoolExecutor(1) as echo:
            self.client.headers.update(headers)
            for count in range(TAPS // GMS):
                action, values = self.next_tap()
                key = f"gm-{self.number}-tap-{count}"
                tap = (f"{self.game.panel}{action}/", values | {"key": key})
                # A duplicate either races the original or follows it.
                racing = echo.submit(self.deliver, *tap) if dice.random() < 0.08 else None
                statuses = [self.deliver(*tap)]
                if racing:
                    statuses.append(racing.result())
                elif statuses == [ENTERED] and dice.random() < 0.08:
                    assert self.deliver(*tap) == ENTERED
                self.answers[key] = ENTERED in statuses

    def next_tap(self):
        """Everyone acts on the same few characters, so the order matters and some taps are refused."""
        dice, game = self.dice, self.game
        by, target = dice.sample(list(game.weapons), 2)
        die = dice.choice([*range(1, 11), "server", "server"])
        taps = [
            (25, "attack", {"by": by, "target": target, "weapon": game.weapons[by], "die": die}),
            (25, "test", {"by": by, "skill": dice.choice(game.skills), "die": die}),
            (25, "adjust", {"target": target, "amount": dice.choice([-1, 2, 3])}),
            (5, "hazard", {"victims": [by, target], "amount": 1}),
            (5, "first-aid", {"by": by, "target": target, "die": die}),
            (12, "note", {"text": "Overheard in the bar"}),
            (3, f"entries/{self.revision}/strike", {}),
        ]
        return dice.choices(taps, [weight for weight, *_ in taps])[0][1:]

    def deliver(self, path, values):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while time.monotonic() < deadline and not self.given_up.is_set():
            try:
                reply = self.client.post(path, data=values)
            except httpx.TransportError:
                self.retries += 1
                time.sleep(0.2)
                continue
            assert reply.status_code in (ENTERED, REFUSED), (path, values, reply.text)
            self.revision = int(re.search(r'data-revision="(\d+)"', reply.text)[1])
            return reply.status_code
        raise TimeoutError(values["key"])


@pytest.mark.slow
def test_every_acknowledged_tap_is_entered_once_though_the_server_is_killed(tmp_path):
    with Server(tmp_path, "serve", "--workers", 2 if POSTGRES else 1) as server:
        game, given_up = Game.staged(server, "Meridian Station", CHARACTERS), Event()
        gms = [RetryingGm(server, game, number, given_up) for number in range(GMS)]
        with ThreadPoolExecutor(GMS) as threads:
            playing = [threads.submit(gm.play) for gm in gms]
            try:
                for kill in range(1, KILLS + 1):
                    while sum(len(gm.answers) for gm in gms) < TAPS * kill / (KILLS + 1):
                        wait(playing, timeout=0.02, return_when=FIRST_EXCEPTION)
                        assert not [each.exception() for each in playing if each.done() and each.exception()]
                    assert "Traceback" not in server.output
                    server.restart()
                for each in playing:
                    each.result()
            finally:
                given_up.set()
        # Ending the session stores the state that the running server holds, for the audit to compare.
        with server.client() as client:
            ended = client.post(
                f"{game.desk}sessions/1/end/",
                data={"key": "the-last-tap"},
                headers=game.as_gm(),
                follow_redirects=False,
            )
        assert ended.status_code == 302
        assert "Traceback" not in server.output
        server.kill()
        entries = json.loads(server.python(AUDIT))[OPENING_ENTRIES:-1]

    answers = {key: entered for gm in gms for key, entered in gm.answers.items()}
    acknowledged = [key for key, entered in answers.items() if entered]
    assert len(answers) == TAPS
    assert Counter(key for key, _, _ in entries) == Counter(acknowledged)
    for gm in gms:
        own = [key for key, _, author in entries if author.endswith(f"-{gm.number}")]
        assert own == [key for key, entered in gm.answers.items() if entered]
    # And the evening was as rough as it was meant to be.
    assert TAPS / 2 < len(acknowledged) < TAPS
    assert sum(gm.retries for gm in gms) >= KILLS
    assert "correction" in {kind for _, kind, _ in entries}
