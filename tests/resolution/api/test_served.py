"""The API of a real server: the manual's examples, waiting, and its limits."""

import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil
import pytest

from tests.support.server import HTTPX_OPTIONS, Server

pytestmark = pytest.mark.slow

MANUAL = Path(__file__).parents[3] / "docs" / "api.md"


@pytest.fixture
def demo(tmp_path):
    with Server(tmp_path / "data", "demo") as server:
        headers = {"Authorization": f"Bearer {server.links['Token']}"}
        server.api = httpx.Client(base_url=server.links["API"], headers=headers, timeout=60, **HTTPX_OPTIONS)
        yield server
        server.api.close()
        assert "Traceback" not in server.output


def run(demo, *command, **more):
    """In a folder that holds the downloaded certificate."""
    folder = demo.data_dir.parent
    (folder / "babylon-desk.pem").write_bytes(demo.client().get(demo.links["Certificate"]).content)
    environment = os.environ | {"API": demo.links["API"], "TOKEN": demo.links["Token"], "no_proxy": "*"}
    done = subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=300, cwd=folder, **more
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_manuals_examples_run(demo):
    examples = dict(re.findall(r"```(\w+)\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL))
    assert demo.links["API"].startswith("https://")
    assert len(examples["python"].splitlines()) <= 24
    assert "Radiation: 1 damage to Ysolde Marr." in run(demo, sys.executable, "-c", examples["python"], "1")
    ysolde = json.loads(run(demo, "sh", "-c", examples["sh"]))[0]
    assert (ysolde["name"], ysolde["health"]) == ("Ysolde Marr", 3)


def test_waiting_holds_no_thread_and_ends_with_an_entry_or_with_its_time(demo):
    api, process = demo.api, psutil.Process(demo.process.pid)
    after = api.get("entries").json()["next"]
    quiet = api.get("entries", params={"after": after, "wait": 1})
    assert (quiet.json()["entries"], quiet.elapsed.total_seconds() >= 1) == ([], True)
    assert "live-wait" not in quiet.headers
    threads = process.num_threads()
    with ThreadPoolExecutor(15) as pool:
        waits = [pool.submit(api.get, "entries", params={"after": after, "wait": 50}) for _ in range(15)]
        time.sleep(2)
        assert not any(each.done() for each in waits)
        assert process.num_threads() < threads + 5
        api.post("actions/note", json={"text": "Now"}).raise_for_status()
        assert {each.result().json()["entries"][0]["data"]["text"] for each in waits} == {"Now"}


def test_limits(demo):
    assert demo.api.post("actions/note", json={"text": "x" * 17_000}).json()["code"] == "too_large"
    after = demo.api.get("entries").json()["next"]
    with ThreadPoolExecutor(22) as pool:
        waits = [pool.submit(demo.api.get, "entries", params={"after": after, "wait": 5}) for _ in range(22)]
    assert sorted(each.result().status_code for each in waits) == [200] * 20 + [429] * 2
