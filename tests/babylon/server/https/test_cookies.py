import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from tests.support.clients import signed_in

PASSWORD = "seven red doors"
PHONE = {"secure": True, "REMOTE_ADDR": "192.168.1.31"}


@pytest.fixture(autouse=True)
def _own_https(settings, gm):
    settings.HTTP_PORT, settings.HTTPS_PORT = 8000, 8443
    gm.set_password(PASSWORD)
    gm.save()


def sign_in(client, **place):
    return client.post("/sign-in/", {"username": "gm", "password": PASSWORD}, **place)


@pytest.mark.parametrize(("place", "secure"), [(PHONE, True), ({}, False)])
def test_cookies_are_secure_over_https_and_the_laptop_still_signs_in(place, secure):
    reply = sign_in(client := Client(), **place)
    marked = {name: bool(cookie["secure"]) for name, cookie in reply.cookies.items()}
    assert marked == {"sessionid": secure, "csrftoken": secure}
    assert "Strict-Transport-Security" not in reply
    assert client.get("/campaigns/", **place).status_code == 200


def test_a_sign_in_from_before_https_works_on_the_laptop_and_ends_if_the_network_shows_it(gm):
    client = signed_in(gm)
    assert client.get("/campaigns/").status_code == 200
    assert client.get("/campaigns/", **PHONE).url.startswith("/sign-in/")
    assert not Session.objects.exists()


def test_signing_in_again_does_not_revive_the_old_cookie(gm):
    client = signed_in(gm)
    old = client.cookies["sessionid"].value
    assert sign_in(client, **PHONE).cookies["sessionid"].value not in ("", old)


def test_behind_a_proxy_every_sign_in_stands(gm, settings):
    settings.HTTPS_PORT = None
    assert signed_in(gm).get("/campaigns/", **PHONE).status_code == 200
