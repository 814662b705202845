"""The simulation notices what it claims to. `.ci/run` plays its fixed seeds."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


def play(*options, **environment):
    command = [sys.executable, "-m", "tests.simulation", "--nights", "1", "--jobs", "1", *options]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("crash", "That gave a 500."),
        ("leak", "which is only for ['gm']"),
        ("early_answer", "which is only for ['gm']"),
        ("loss", "No edit says why"),
        ("repetition", "That was a repeat, but it changed something."),
        ("forgetfulness", "After a restart, that page differs"),
        ("late_write", "The campaign is read-only, but that changed"),
        ("own_language", "In one language that would store"),
        ("forgotten_ids", "After the trip, player should hold"),
    ],
)
def test_it_stops_at_a_planted_fault_and_says_how_to_play_it_again(fault, words):
    played = play("--seed", "7", "--settings", "tests.simulation.planted", PLANTED=fault)
    assert (played.returncode, words in played.stdout) == (1, True), played.stdout + played.stderr
    assert "--nights 1 --seed 7" in played.stdout


def test_a_seed_plays_the_same_steps_again():
    options = ("--steps", "1000", "--settings", "tests.simulation.planted")
    first, second = (play(*options, PLANTED="forgetfulness").stdout.split("BROKEN")[0] for _twice in range(2))
    assert (first == second, first.count("\n") > 300) == (True, True)
