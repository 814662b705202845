import json
from contextlib import closing

import pytest

from tests.release import RECORDED
from tests.release.api import api_client
from tests.support.server import PASSWORD, POSTGRES, Server, submit

ENVIRONMENT = {"BABYLON_PUBLIC_ADDRESS": "http://desk.lan", "BABYLON_SECRET_KEY": "the club's own key"}


@pytest.fixture(scope="session")
def links():
    return json.loads((RECORDED / "links.json").read_text("utf-8"))


@pytest.fixture(scope="package")
def server(tmp_path_factory, links):
    """`babylon serve` on the release's backup, in the middle of its session."""
    folder, stick = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("stick")
    options = ("--copy-backups-to", stick, "--despite-damage", "--workers", 2 if POSTGRES else 1)
    with closing(Server(folder, "serve", *options, env=ENVIRONMENT)) as server:
        assert "Restored." in server.run("restore", RECORDED / "backup.zip", "--yes").stdout
        assert server.run("reset-password", stdin=f"{PASSWORD}\n").returncode == 0
        server.start()
        server.stick = stick
        # Read now, because tests enter actions.
        routes = json.loads((RECORDED / "replies.json").read_text("utf-8"))
        with api_client(f"{server.url}/api/v1/", links["token"]) as api:
            server.first_replies = {route: api.get(route).json() for route in routes}
        yield server
        assert server.stop() == 0
        assert "Traceback" not in server.output


@pytest.fixture
def api(server, links):
    with api_client(f"{server.url}/api/v1/", links["token"]) as client:
        yield client


@pytest.fixture
def gm_browser(server):
    with closing(server.client()) as client:
        submit(client, "/sign-in/", {"username": "demo", "password": PASSWORD}).raise_for_status()
        yield client
