"""The guard of the plain port, in front of an application that only notes what reaches it."""

import asyncio
import json
import re

import httpx
import pytest
from django.http import parse_cookie
from django.urls import get_resolver, reverse

from babylon.server.https import first_step, plain_http
from characters.accounts import audiences
from characters.accounts.audiences import Who
from characters.common import links
from tests.cross_cutting.access.routes import ROUTES

PHONE, DESK = "192.168.1.31", "http://192.168.1.20:8000"
SHEET = "/c/abc/phone/"


@pytest.fixture(autouse=True)
def _own_https(settings):
    settings.HTTP_PORT, settings.HTTPS_PORT = 8000, 8443


async def application(scope, receive, send):
    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode())
    headers = [(b"Set-Cookie", b"phone=new"), (b"Set-Cookie", b'player=""; Max-Age=0')]
    await send({"type": "http.response.start", "status": 218, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps(cookies).encode()})


def ask(path, method="GET", peer=PHONE, desk=DESK, **headers):
    async def request():
        transport = httpx.ASGITransport(plain_http.restrict_plain_http(application), client=(peer, 50_000))
        async with httpx.AsyncClient(transport=transport) as client:
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            return await client.request(method, desk + path, headers=named)

    return asyncio.run(request())


def gets_through(*arguments, **more):
    return ask(*arguments, **more).status_code == 218


@pytest.mark.parametrize("peer", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def test_the_laptops_own_browser_gets_everything(peer):
    assert gets_through("/sign-in/", "POST", peer)


def test_https_gets_everything():
    assert gets_through("/sign-in/", "POST", desk="https://192.168.1.20:8443")


def test_no_header_makes_a_phone_the_laptop():
    claims = {"Host": "127.0.0.1:8000", "X_Forwarded_For": "127.0.0.1", "X_Forwarded_Proto": "https"}
    assert not gets_through("/sign-in/", **claims)
    assert not gets_through("/sign-in/", peer="::ffff:192.168.1.31")


def test_a_plain_proxy_on_the_laptop_is_the_network(settings):
    settings.PHONE_ADDRESS = "http://desk.lan"
    assert 'data-origin="https://desk.lan:8443"' in ask("/", peer="127.0.0.1", desk="http://desk.lan").text
    assert gets_through("/", peer="127.0.0.1", desk="http://127.0.0.1:8000")


def test_the_network_gets_only_the_first_step_which_loads_nothing_and_repeats_no_secret(settings):
    for path in "/", "/go/", "/p/SECRET/", f"{SHEET}live/", "/health/", f"{settings.STATIC_URL}icon.svg":
        reply = ask(path)
        assert (reply.status_code, reply.headers["Cache-Control"]) == (200, "no-store")
        assert "One step, and you’re in" in reply.text
        assert "SECRET" not in reply.text
        assert re.findall(r'(?:src|href)="([^"]*)"', reply.text) == ["data:,", "https://192.168.1.20:8443/"]


def test_what_is_sent_is_refused_in_words():
    reply = ask("/sign-in/", "POST")
    assert reply.status_code == 403
    assert "Nothing was entered" in reply.text


def test_a_page_that_was_left_open_is_made_to_reload():
    assert ask(SHEET, HX_Request="true").status_code == 403


def test_a_prop_is_told_what_to_do():
    reply = ask("/api/v1/characters")
    assert (reply.status_code, reply.json()["code"]) == (403, "https_required")
    assert "https://192.168.1.20:8443/api/v1/characters" in reply.json()["message"]


def test_a_host_that_is_no_name_is_not_repeated():
    assert "elsewhere" not in ask("/", Host="desk@elsewhere/").text


def test_the_option_opens_players_the_wall_and_props_and_nothing_else(settings):
    settings.PLAYERS_OVER_HTTP = True
    for path in "/p/x/", "/code", SHEET, "/wall/x/", "/api/v1/characters", f"{settings.STATIC_URL}icon.svg":
        assert gets_through(path), path
    for path in "/", "/sign-in/", "/join/x/", "/pair/x/", "/first-run/x/", "/c/abc/", "/backups/", "/none/":
        assert not gets_through(path), path


def test_no_view_is_both_for_plain_http_and_for_someone_signed_in():
    plain = Who.GUEST | Who.PLAYER | Who.WALL | Who.PROP
    for route in audiences.all_routes(get_resolver().url_patterns):
        audience = audiences.for_view(route.callback)
        assert not (audience & plain and audience & ~plain), route


def test_the_first_step_knows_which_paths_the_option_opens():
    for name, parameters in ROUTES:
        path = reverse(name, kwargs=dict.fromkeys(parameters, 1))
        is_plain = bool(audiences.for_path(path) & links.PLAIN_HTTP_AUDIENCE)
        assert bool(re.match(first_step.PLAIN_PATHS, path)) == is_plain, path


def test_plain_http_has_cookies_of_its_own_and_never_a_sign_in(settings):
    settings.PLAYERS_OVER_HTTP = True
    sent = r'plain-player=b; player=a; sessionid=c; plain-sessionid=d; x="\073 sessionid=e"'
    reply = ask(SHEET, Cookie=sent)
    assert reply.json() == {"player": "b", "x": "; sessionid=e"}
    assert reply.headers.get_list("Set-Cookie") == [
        "plain-phone=new",
        'plain-player=""; Max-Age=0',
        'player=""; Max-Age=0',
    ]


IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 {} Safari/604.1"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 {} Mobile Safari/537.36"


@pytest.mark.parametrize(
    ("user_agent", "words"),
    [
        (IPHONE.format("Version/17.5"), "visit this website"),
        (IPHONE.format("CriOS/126.0"), "Proceed to 192.168.1.20 (unsafe)"),
        (IPHONE.format("FxiOS/127.0"), "Visit site anyway"),
        (ANDROID.format("Chrome/126.0"), "Proceed to 192.168.1.20 (unsafe)"),
        (ANDROID.format("Chrome/126.0 EdgA/126.0"), "Continue to 192.168.1.20 (unsafe)"),
        ("Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0", "Accept the Risk"),
        (ANDROID.format("SamsungBrowser/25.0 Chrome/121.0"), "Technical information"),
    ],
)
def test_each_browser_is_told_its_own_buttons(user_agent, words):
    assert words in ask("/go/", User_Agent=user_agent).text
