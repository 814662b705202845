"""A real server, with the address and PORT as its only settings, behind a proxy at another address."""

import sys
from pathlib import Path

import pytest

from tests.support.proxy import Proxy
from tests.support.server import PASSWORD, Server, submit

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="needs several loopback addresses"),
]


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    with Proxy(source="127.0.0.2") as proxy:
        env = {"BABYLON_PUBLIC_ADDRESS": proxy.url, "PORT": "0"}
        with Server(tmp_path_factory.mktemp("data"), env=env) as proxy.server:
            yield proxy
            proxy.server.process.terminate()
            assert proxy.server.process.wait(10) == 0
            assert proxy.server.output.endswith("Babylon Desk has stopped.\n")


@pytest.fixture(scope="module")
def organiser(proxy):
    """The first account. Until it exists, the sign-in page has no form."""
    organiser = proxy.client()
    form = {"username": "organiser", "password1": PASSWORD, "password2": PASSWORD}
    assert "New campaign" in submit(organiser, proxy.server.links["Desk"], form).text
    return organiser


def test_the_logged_link_makes_the_first_account_with_secure_cookies(organiser):
    secure = {cookie.name: cookie.secure for cookie in organiser.cookies.jar}
    assert secure["sessionid"]
    assert all(secure.values())


@pytest.mark.parametrize("host", ["healthcheck.internal", "10.1.2.3:8080", "[fdaa::2]:8080", "desk_1"])
def test_only_the_health_check_answers_to_an_internal_name(proxy, host):
    direct = proxy.server.client()
    direct.follow_redirects = False
    direct.headers["Host"] = host
    assert direct.get("/health/").text == direct.get("/health").text == "ok\n"
    assert direct.get("/sign-in/").headers["Location"] == f"{proxy.url}/sign-in/"
    assert direct.get("/sign-in/", headers={"X-Forwarded-Proto": "https"}).status_code == 400


def test_a_lock_is_neither_shared_nor_escaped_by_a_header(proxy, organiser):
    def guess(source, claimed):
        headers = {"X-Forwarded-For": claimed, "X-Real-IP": claimed}
        form = {"username": "gm", "password": "no"}
        return submit(proxy.client(source), "/sign-in/", form, headers=headers).status_code

    assert [guess("127.0.0.5", f"127.0.1.{n}") for n in range(6)] == [200] * 4 + [429] * 2
    assert guess("127.0.0.6", "127.0.0.5") == 200


def test_the_log_warns_unless_the_data_is_on_a_volume(proxy):
    on_a_volume = proxy.server.data_dir.stat().st_dev != Path("/").stat().st_dev
    assert ("no volume is mounted" in proxy.server.output) != on_a_volume
