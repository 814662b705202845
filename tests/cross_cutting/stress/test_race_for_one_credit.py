"""Two phones and a GM race for one credit, against the real server. On PostgreSQL it has two workers."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.benchmarks.game import Game
from tests.support.server import POSTGRES, Server

ROUNDS = 8
ALLOW = """
from characters.models import Campaign, Item
Campaign.objects.update(self_service=True)
print(Item.objects.get(name="Credits").pk)
"""
COUNTS = """
from resolution.journal import journal
from resolution.models import GameSession
figures = journal.read(GameSession.objects.get()).state.figures.values()
print(*(figure.sheet.count({item}) for figure in figures))
"""


@pytest.mark.slow
def test_exactly_one_wins(tmp_path):
    with Server(tmp_path, "serve", "--workers", 2 if POSTGRES else 1) as server:
        game, item, together = Game.staged(server, "Bazaar", 4), int(server.python(ALLOW)), Barrier(3)
        owner, *others = game.free

        def post(path, headers, key, **values):
            with server.client() as client:
                if key.startswith("race"):
                    together.wait()
                return client.post(
                    path, data={"key": key, "item": item, **values}, headers=headers
                ).status_code

        assert post(f"{game.panel}item/", game.as_gm(), "all-are-taken", by=owner, count=500) == 200
        give, won = f"{game.phone}sessions/1/give/", [0, 0, 0]
        for n in range(ROUNDS):
            assert post(f"{game.panel}grant/", game.as_gm(), f"one-more-{n}", target=owner) == 200
            with ThreadPoolExecutor(3) as threads:
                racers = [
                    threads.submit(
                        post, give, game.as_player(owner), f"race-{n}-one", count=1, badge=2, to=others[0]
                    ),
                    threads.submit(
                        post, give, game.as_player(owner), f"race-{n}-two", count=1, badge=3, to=others[1]
                    ),
                    threads.submit(
                        post,
                        f"{game.panel}give-item/",
                        game.as_gm(),
                        f"race-{n}-gm",
                        by=owner,
                        target=others[2],
                    ),
                ]
            statuses = [racer.result() for racer in racers]
            assert sorted(statuses) == [200, 409, 409]
            won[statuses.index(200)] += 1
        assert list(map(int, server.python(COUNTS.format(item=item)).split())) == [0, *(500 + n for n in won)]
