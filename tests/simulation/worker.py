"""A process that plays seasons, each on a new database."""

import io
import os
import shutil
import tempfile
from collections import Counter
from contextlib import redirect_stdout
from typing import NamedTuple

import django


class Result(NamedTuple):
    seed: int
    rules: str
    nights: int
    reached: Counter
    chores_done: Counter
    steps: list
    faults: list


def set_up(scratch):
    os.environ["BABYLON_DATA_DIR"] = tempfile.mkdtemp(dir=scratch)
    django.setup()


def make_empty_database(path):
    from django.db import connection

    from babylon.cli.upgrade import upgrade_database
    from babylon.installation import environment

    upgrade_database()
    connection.close()
    shutil.copyfile(environment.data_folder().database, path)


def play(seed, nights, empty_database, keep_going):
    from tests.simulation.nights import Season

    season = Season(seed, empty_database, keep_going)
    # What the desk prints in its window would be mixed into the report.
    with redirect_stdout(io.StringIO()):
        season.play(nights)
    network = season.network
    return Result(
        seed, season.rules, season.night, network.reached, network.chores_done, network.steps, season.faults
    )


def never_reached(reached):
    """The routes, and the actions of any rule set, that nobody used."""
    from django.urls import get_resolver

    from resolution.systems import SYSTEMS

    def names(patterns, prefix=""):
        for each in patterns:
            if hasattr(each, "url_patterns"):
                yield from names(
                    each.url_patterns, f"{prefix}{each.namespace}:" if each.namespace else prefix
                )
            elif each.name:
                yield prefix + each.name

    used = [route.partition(" ") for _method, route in reached]
    entered = {route.partition(" ")[2] for method, route in reached if method == "POST"}
    actions = {slug for system in SYSTEMS.values() for slug in system.actions}
    return sorted(set(names(get_resolver().url_patterns)) - {name for name, _, _ in used}), sorted(
        actions - entered
    )
