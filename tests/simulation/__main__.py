import argparse
import multiprocessing
import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

from tests.simulation import worker
from tests.simulation.chores import CHORES

NIGHTS_IN_A_SEASON = 3


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description="Plays whole nights.")
    parser.add_argument("--nights", type=int, default=NIGHTS_IN_A_SEASON)
    parser.add_argument(
        "--seed", type=int, default=0, help="each three nights are a new club, with the next seed"
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many clubs play at once")
    parser.add_argument(
        "--steps", type=int, default=40, help="how many of the last steps to print for a fault"
    )
    parser.add_argument("--keep-going", action="store_true", help="play on after a fault")
    parser.add_argument("--settings", default="tests.simulation.settings")
    options = parser.parse_args()

    for name in [name for name in os.environ if name.startswith("BABYLON_") or name == "DATABASE_URL"]:
        del os.environ[name]
    os.environ |= {
        "DJANGO_SETTINGS_MODULE": options.settings,
        "BABYLON_SECRET_KEY": "simulated",
        "PYTHONHASHSEED": "0",
    }
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    lengths = [
        min(NIGHTS_IN_A_SEASON, options.nights - first)
        for first in range(0, options.nights, NIGHTS_IN_A_SEASON)
    ]
    with (
        tempfile.TemporaryDirectory(prefix="babylon-simulation-") as scratch,
        ProcessPoolExecutor(
            options.jobs, multiprocessing.get_context("spawn"), worker.set_up, [scratch]
        ) as pool,
    ):
        empty = Path(scratch, "empty.sqlite3")
        pool.submit(worker.make_empty_database, empty).result()
        play = partial(worker.play, empty_database=empty, keep_going=options.keep_going)
        results = []
        for result in pool.map(play, count(options.seed), lengths):
            report(result, options.steps)
            results.append(result)
            if result.faults and not options.keep_going:
                for busy in multiprocessing.active_children():
                    busy.kill()
                return 1
        routes, actions = pool.submit(
            worker.never_reached, sum((r.reached for r in results), Counter())
        ).result()
    steps, faults = sum(len(r.steps) for r in results), sum(len(r.faults) for r in results)
    print(f"\n{sum(r.nights for r in results)} nights, {steps} steps, {faults} broken.")
    print(f"Routes never reached: {', '.join(routes) or 'none'}")
    print(f"Actions never entered: {', '.join(actions) or 'none'}")
    undone = [name for name in CHORES if not any(r.chores_done[name] for r in results)]
    print(f"Chores never done: {', '.join(undone) or 'none'}")
    return 1 if faults else 0


def report(result, how_many_steps):
    heading = f"Seed {result.seed}, {result.rules}"
    if not result.faults:
        print(f"{heading}: {result.nights} nights passed.", flush=True)
    for fault in result.faults:
        print(f"\n{heading}: broken on night {fault.night}, at step {fault.step}.")
        print(*result.steps[: fault.step][-how_many_steps:], sep="\n")
        print(f"BROKEN: {fault.words}", flush=True)
    if result.faults:
        again = f"--nights {result.faults[0].night} --seed {result.seed}"
        print(f"To play it again: python -m tests.simulation {again}\n", flush=True)


if __name__ == "__main__":
    sys.exit(main())
