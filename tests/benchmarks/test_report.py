import os
import subprocess
import sys

from tests.benchmarks.report import markdown, p95, ratio


def test_a_ratio_is_judged_against_the_median_beside_it():
    floor = [1, 2, 90]
    rows = [ratio("Tap", ms, floor, "floor", limit) for ms, limit in ((6, 3), (6.1, 3), (99, None))]
    assert [row.met for row in rows] == [True, False, None]
    assert ["MISSED" in line for line in markdown(rows).splitlines()[2:]] == [False, True, False]


def test_p95():
    assert p95(range(101)) == 95


def test_the_benchmark_starts_without_django_set_up():
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    started = subprocess.run(
        [sys.executable, "-m", "tests.benchmarks", "--help"], env=env, capture_output=True, text=True
    )
    assert "--quick" in started.stdout, started.stderr
