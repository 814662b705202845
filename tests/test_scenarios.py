import tomllib

import pytest
from django.utils import timezone

from resolution.journal import journal
from tests.scenarios.runner import Runner


def pytest_generate_tests(metafunc):
    if "path" in metafunc.fixturenames:
        folder = metafunc.config.getoption("--scenarios")
        paths = sorted(folder.rglob("*.toml"))
        if not paths:
            raise pytest.UsageError(f"There is no *.toml below {folder}.")
        metafunc.parametrize("path", paths, ids=[path.relative_to(folder).as_posix() for path in paths])


def play(text, monkeypatch):
    scenario = tomllib.loads(text)
    # Every scenario starts at the same time, and ids recur after a test's rollback.
    journal.clear_cache()
    runner = Runner(scenario)
    monkeypatch.setattr(timezone, "now", lambda: runner.now)
    runner.start()
    assert scenario.get("steps"), "the file has no steps"
    for number, step in enumerate(scenario["steps"], start=1):
        try:
            runner.play(step)
        except AssertionError as failure:
            raise AssertionError(f"step {number} ({step.get('do')}): {failure}") from None
    live = runner.timeline
    journal.clear_cache()
    assert runner.timeline.state == live.state, "a restart would change how the session stands"


def test_scenario(path, db, monkeypatch):
    play(path.read_text(encoding="utf-8"), monkeypatch)
