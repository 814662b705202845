"""The commands, options and environment variables in the release's manual.

The `server` fixture has run `restore --yes`, `reset-password` and `serve` with its options.
"""

import json
import os
import subprocess
import sys
import time
from unittest.mock import Mock, patch
from urllib.parse import urlsplit

import pytest

from babylon import cli
from tests.babylon.cli.helpers import in_process
from tests.release import RECORDED
from tests.release.api import action_fields, api_client
from tests.support.server import PASSWORD, POSTGRES, TIMEOUT_SECONDS, Server, babylon, clean_environment

COMMANDS = ["demo", "serve", "backup", "restore", "import", "undo-import", "export", "reset-password"]
HOSTED = "https://desk.example.org"


def test_help_and_version():
    assert in_process("--version").stdout.startswith("Babylon Desk ")
    for command in COMMANDS:
        assert command in in_process("--help").stdout
        assert "--data-dir" in in_process(command, "--help").stdout


def test_a_failure_exits_with_1_and_a_mistyped_option_with_2(tmp_path):
    assert in_process("restore", tmp_path / "missing.zip", "--data-dir", tmp_path).returncode == 1
    assert in_process("serve", "--prot", 8000).returncode == 2


@pytest.mark.skipif(sys.platform != "linux", reason="the folders are Linux's")
def test_the_defaults(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_DATA_HOME", "BABYLON_DATA_DIR"):
        monkeypatch.delenv(name, raising=False)
    serve = cli.parser().parse_args(["serve"])
    monkeypatch.setenv("BABYLON_DATA_DIR", "ignored by the demo")
    demo = cli.parser().parse_args(["demo"])
    assert (serve.workers, serve.data_dir) == (1, tmp_path / ".local/share/babylon-desk")
    assert (demo.rules, demo.data_dir) == ("babylon", tmp_path / ".local/share/babylon-desk-demo")
    monkeypatch.setattr(cli.serve, "listen", listen := Mock())
    with patch.dict(os.environ, clean_environment(), clear=True):
        for options in (serve, demo):
            cli.serve.open_ports(options)
    assert [call.args[1] for call in listen.call_args_list] == [8000, 8000]


@pytest.mark.slow
def test_serve_uses_its_environment_and_prints_its_addresses(server):
    assert (server.links["Desk"], server.links["Phones"]) == (f"{server.url}/", "http://desk.lan/")
    assert server.client().get("/health/").text == "ok\n"
    assert not (server.data_dir / "secret-key").exists()
    assert (server.data_dir / "babylon.sqlite3").exists() == (not POSTGRES)


@pytest.mark.slow
def test_automatic_backups_are_copied(server):
    # The fixture's new password is backed up within ten seconds of the start.
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (copies := list(server.stick.glob("*.zip"))):
        assert time.monotonic() < deadline, server.output
        time.sleep(0.1)
    assert (server.data_dir / "backups" / copies[0].name).exists()


@pytest.mark.slow
def test_backup_and_reset_password_work_beside_a_server(server, tmp_path):
    by_variable = server.env | {"BABYLON_DATA_DIR": str(server.data_dir)}
    assert babylon("backup", tmp_path, env=by_variable).returncode == 0
    [file] = tmp_path.iterdir()
    assert server.run("backup", file).returncode == 0
    assert server.run("restore", file).returncode == 1
    assert server.run("reset-password", "demo", stdin=f"{PASSWORD}\n").returncode == 0


@pytest.fixture(scope="module")
def demo_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("demo")


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["babylon", "d20", "2d6", "foam", "traveller"])
def test_a_demo_ignores_the_environment_prints_its_links_and_has_its_actions(demo_folder, rules):
    unusable = dict.fromkeys(["BABYLON_PUBLIC_ADDRESS", "DATABASE_URL", "BABYLON_SECRET_KEY"], "unusable")
    with Server(demo_folder, "demo", "--rules", rules, env=unusable) as demo:
        assert (demo_folder / "secret-key").exists()
        desk = demo.client().get(demo.links["Desk"]).raise_for_status().url.path
        assert demo.client().get(demo.links["Player"]).raise_for_status().url.path == f"{desk}phone/"
        api = api_client(demo.links["API"], demo.links["Token"])
        assert api.get("characters").raise_for_status().json()
        if old := json.loads((RECORDED / "actions.json").read_text("utf-8")).get(rules):
            new = action_fields(api)
            assert [route for route in old if route not in new or not {*old[route]} <= {*new[route]}] == []


@pytest.mark.slow
@pytest.mark.parametrize(("proxy", "status"), [({}, 200), ({"FORWARDED_ALLOW_IPS": "127.0.0.2"}, 301)])
def test_a_hosted_desk_believes_only_its_proxy(tmp_path, proxy, status):
    with Server(tmp_path, env={"BABYLON_PUBLIC_ADDRESS": HOSTED, **proxy}) as server:
        assert server.links["Desk"].startswith(f"{HOSTED}/first-run/")
        headers = {"Host": "desk.example.org", "X-Forwarded-Proto": "https"}
        path = urlsplit(server.links["Desk"]).path
        reply = server.client().get(path, headers=headers, follow_redirects=False)
        assert reply.status_code == status
        assert ("max-age=2592000" in reply.headers.get("Strict-Transport-Security", "")) == (status == 200)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "printed"), [(["runserver"], "babylon serve"), (["check", "--deploy"], "no issues")]
)
def test_manage_py(tmp_path, arguments, printed):
    environment = clean_environment(BABYLON_DATA_DIR=str(tmp_path), BABYLON_PUBLIC_ADDRESS=HOSTED)
    command = [sys.executable, "manage.py", *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    assert printed in done.stdout + done.stderr
