from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.clients import signed_in
from tests.support.factories import PASSWORD, MemberFactory


def sign_in(name="gm", password=PASSWORD, address="127.0.0.1", **more):
    form = {"username": name, "password": password, **more}
    return Client().post(reverse("sign-in"), form, REMOTE_ADDR=address)


def is_signed_in(client):
    return client.get(reverse("campaigns")).status_code == 200


@pytest.mark.parametrize("name", ["gm", "GM", " Gm "])
def test_a_name_signs_in_however_a_phone_capitalises_it(gm, name):
    assert is_signed_in(sign_in(name).client)


def test_a_wrong_password_says_so(gm):
    response = sign_in(password="wrong")
    assertContains(response, "don’t match")
    assert not is_signed_in(response.client)


def test_signing_in_never_leads_to_another_site(gm):
    assert sign_in(next="https://elsewhere.invalid/").url == "/"


def test_five_wrong_passwords_lock_only_that_name_at_that_address(gm, colleague):
    for name in ("gm", "GM", "Gm", "gM", "gm"):
        sign_in(name, "wrong")
    assertContains(sign_in(), "Too many tries", status_code=429)
    assert sign_in("colleague").status_code == 302
    assert sign_in(address="127.0.0.2").status_code == 302


def test_the_lock_lifts_after_five_minutes(gm):
    for _ in range(5):
        sign_in(password="wrong")
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=5, seconds=1))
    assert sign_in().status_code == 302


def test_a_failed_sign_in_records_no_password_or_link(gm):
    Client().post(reverse("sign-in") + "?next=/join/marker/", {"username": "gm", "password": "marker"})
    assert "marker" not in str(AccessAttempt.objects.values().get())


def test_with_no_accounts_the_page_points_to_the_link(db, client):
    assertContains(client.get(reverse("sign-in")), "no accounts yet")


def test_signing_out_takes_a_post(gm_client):
    assert gm_client.get(reverse("sign-out")).status_code == 405
    gm_client.post(reverse("sign-out"))
    assert not is_signed_in(gm_client)


def test_home_is_the_desk_of_an_only_campaign(gm, gm_client, campaign):
    assert gm_client.get("/").url == reverse("desk", args=[campaign.public_id])
    MemberFactory(user=gm)
    assert gm_client.get("/").url == reverse("campaigns")


def test_a_gm_sees_only_their_campaigns_and_the_administrator_all(gm_client, administrator, other_campaign):
    page = gm_client.get(reverse("campaigns"))
    assertContains(page, "Meridian Station")
    for text in ("Elsewhere", "New campaign", "Backups"):
        assertNotContains(page, text)
        assertContains(signed_in(administrator).get(reverse("campaigns")), text)


def test_changing_a_password_signs_out_every_other_device(gm, gm_client, campaign):
    elsewhere = signed_in(gm)
    gm.pairings.create(campaign=campaign)
    form = {"old_password": PASSWORD, "new_password1": "seven red doors", "new_password2": "seven red doors"}
    gm_client.post(reverse("change-password"), form)
    assert is_signed_in(gm_client)
    assert not is_signed_in(elsewhere)
    assert not gm.pairings.exists()
    assert sign_in(password="seven red doors").status_code == 302
