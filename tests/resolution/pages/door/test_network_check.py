import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from resolution.models import PhoneArrival

IPHONE = {"REMOTE_ADDR": "10.0.0.31", "HTTP_USER_AGENT": "iPhone; like Mac OS X"}


@pytest.fixture
def page(adapters, settings, tmp_path, gm_client, campaign):
    settings.ON_NETWORK, settings.DATA_DIR = True, tmp_path
    url = reverse("reach", args=[campaign.public_id])
    return lambda query=None, **more: gm_client.get(url, query, HTTP_HOST="127.0.0.1", **more)


def poll(page, shown):
    return page({"waiting": shown.context["check_id"]}, HTTP_HX_REQUEST="true")


def test_the_desk_sees_the_first_phone_that_scans_its_own_code(page):
    shown, other = page(), page()
    assert poll(page, shown).status_code == 204
    assertContains(Client().get(shown.context["link"].path, **IPHONE), "This phone can reach the desk")
    Client().get(shown.context["link"].path, REMOTE_ADDR="10.0.0.32")
    assertContains(poll(page, shown), "Reached from iPhone")
    assert poll(page, other).status_code == 204


def test_a_phone_of_unknown_make_has_a_sentence_of_its_own(page):
    shown = page()
    Client().get(shown.context["link"].path, REMOTE_ADDR="10.0.0.32")
    assertContains(poll(page, shown), "Reached from a phone at")


@pytest.mark.parametrize("own", ["127.0.0.1", "10.0.0.7"])
def test_the_laptop_itself_does_not_count(page, own):
    shown = page()
    assertContains(Client().get(shown.context["link"].path, REMOTE_ADDR=own), "own computer")
    assert poll(page, shown).status_code == 204


def test_a_made_up_link_stores_nothing(page):
    assert Client().get(reverse("reached", args=["a.b.c"]), **IPHONE).status_code == 404
    assert not PhoneArrival.objects.exists()


def test_choosing_an_address_changes_every_code(page, gm_client, campaign):
    choose = reverse("choose-address", args=[campaign.public_id])
    assert page().context["link"].hostname == "10.0.0.7"
    gm_client.post(choose, {"address": "172.17.0.1"})
    assertContains(
        gm_client.get(reverse("wall-link", args=[campaign.public_id])), "http://172.17.0.1:80/wall/"
    )
    assertContains(gm_client.post(choose, {"address": "example.org"}, follow=True), "no longer has")
    assert page().context["link"].hostname == "172.17.0.1"


def test_a_server_on_loopback_says_so_and_shows_no_code(page, settings):
    settings.ON_NETWORK = False
    assertContains(page(), "--host 127.0.0.1")
    assertNotContains(page(), "Waiting for the first phone")
