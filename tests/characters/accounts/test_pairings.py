from datetime import timedelta
from unittest.mock import patch

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from tests.support.clients import signed_in


@pytest.fixture
def page(campaign):
    return reverse("pairings", args=[campaign.public_id])


@pytest.fixture
def code(gm, gm_client, page):
    gm_client.post(page)
    return gm.pairings.get()


@pytest.fixture
def phone():
    return Client(headers={"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)"})


def link(code):
    return reverse("pair", args=[code.token])


def test_a_code_signs_one_phone_in(gm_client, page, code, phone):
    assertContains(gm_client.get(page), link(code))
    phone.post(link(code))
    assertContains(phone.get(page), "This one")
    assertContains(gm_client.get(page), "iPhone")
    assertContains(Client().post(link(code)), "no longer works", status_code=404)


def test_a_preview_of_the_link_neither_signs_in_nor_uses_it(page, code, phone):
    assertContains(phone.get(link(code)), "Sign in as")
    assert phone.get(page).status_code == 302
    assert phone.post(link(code)).status_code == 302


def test_a_code_lasts_two_minutes(code, phone):
    code.made_at = timezone.now() - timedelta(minutes=2)
    code.save()
    assert phone.post(link(code)).status_code == 404


def test_a_new_code_replaces_the_last(gm_client, page, code, phone):
    gm_client.post(page)
    assert phone.post(link(code)).status_code == 404


def test_the_desk_learns_that_its_code_was_used(gm_client, page, code, phone):
    assert gm_client.get(page, {"waiting": code.pk}).status_code == 204
    phone.post(link(code))
    assert gm_client.get(page, {"waiting": code.pk})["HX-Refresh"] == "true"


def test_ending_a_pairing_signs_out_that_phone_alone(gm, gm_client, campaign, page, code, phone):
    phone.post(link(code))
    with patch("characters.play.live_pages") as live_pages:
        gm_client.post(reverse("end-pairing", args=[campaign.public_id, code.pk]))
    live_pages.disconnect.assert_called_once_with(gm)
    assert phone.get(page).status_code == 302
    assert gm_client.get(page).status_code == 200


def test_signing_out_ends_the_pairing(gm, code, phone):
    phone.post(link(code))
    phone.post(reverse("sign-out"))
    assert not gm.pairings.exists()


def test_a_colleague_neither_sees_nor_ends_it(colleague, campaign, page, code):
    client = signed_in(colleague)
    assert code.token not in client.get(page).text
    assert client.post(reverse("end-pairing", args=[campaign.public_id, code.pk])).status_code == 404
