"""How long a forecast takes, and what it costs a GM who is tapping meanwhile."""

from itertools import count
from statistics import median

from tests.benchmarks.game import Game, backstage
from tests.benchmarks.measures import Gm
from tests.benchmarks.pressure import taps_until
from tests.benchmarks.report import p95, ratio
from tests.benchmarks.wire import FRAGMENT, Connection


async def forecasts(server, usual, tenfold, effort):
    gm, game, seeds = await Gm.at(server, usual), Game.staged(server, "Forecast", 80), count()
    wire = await Connection.open(server.port, game.as_gm())

    def new_fight(ours, theirs):
        """Each has other fighters, so that none is answered from the cache."""
        return backstage(server, "fight_to_forecast", game.id, ours, theirs, next(seeds))

    async def forecast(fight):
        reply = await wire.get(f"{game.desk}sessions/1/fights/{fight}/forecast/", FRAGMENT)
        assert b"Usual number of rounds" in reply.body
        return reply.ms

    rows, taps, floors = [], [], []
    for ours, theirs, limit in ((6, 10, 100), (30, 30, 500)):
        times, floor = [], []
        for _ in range(effort.previews):
            fight = new_fight(ours, theirs)
            floor += [await gm.floor() for _ in range(10)]
            times.append(await forecast(fight))
        rows.append(
            ratio(f"A forecast of {ours} against {theirs}, p50", median(times), floor, "floor", limit)
        )
    for _ in range(2 * effort.previews):
        _ms, more, floor = await taps_until(gm, forecast(new_fight(30, 30)))
        taps, floors = taps + more, floors + floor
    wire.close()
    return [*rows, ratio("A GM's tap during the larger forecast, p95, usual", p95(taps), floors, "floor", 40)]
