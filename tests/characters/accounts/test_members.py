from datetime import timedelta
from unittest.mock import patch

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from characters.accounts import members
from tests.support.clients import signed_in
from tests.support.factories import PASSWORD


@pytest.fixture
def page(campaign):
    return reverse("gms", args=[campaign.public_id])


@pytest.fixture
def invitation(campaign, gm):
    return campaign.invitations.create(made_by=gm, label="Night shift")


def link(invitation):
    return reverse("join", args=[invitation.token])


def join(invitation, name="newcomer", password=PASSWORD):
    return Client().post(link(invitation), {"username": name, "password1": password, "password2": password})


def test_an_invitation_makes_one_ordinary_gm(gm_client, campaign, page):
    gm_client.post(page, {"label": "Night shift", "role": "gm"})
    invitation = campaign.invitations.get()
    assertContains(gm_client.get(page), link(invitation))

    assert join(invitation).client.get(page).status_code == 200
    newcomer = User.objects.get(username="newcomer")
    assert (newcomer.is_superuser, newcomer.is_staff) == (False, False)
    assertContains(join(invitation, "second"), "no longer works", status_code=404)
    assert not User.objects.filter(username="second").exists()


def test_the_loser_of_a_race_for_a_link_gets_no_account(invitation):
    assert members.accept_invitation(invitation, User(username="first"))
    assert not members.accept_invitation(invitation, User(username="second"))
    assert not User.objects.filter(username="second").exists()


@pytest.mark.parametrize(
    ("name", "password", "message"),
    [
        ("GM", PASSWORD, "already has that name"),
        ("a b", PASSWORD, "no spaces"),
        ("new", "short", "too short"),
    ],
)
def test_a_mistake_keeps_the_invitation(invitation, name, password, message):
    assertContains(join(invitation, name, password), message)
    assert join(invitation).status_code == 302


@pytest.mark.parametrize(("age", "status"), [(timedelta(days=6, hours=23), 302), (timedelta(days=7), 404)])
def test_an_invitation_lasts_seven_days(invitation, age, status):
    invitation.made_at = timezone.now() - age
    invitation.save()
    assert join(invitation).status_code == status


def test_a_revoked_invitation_is_dead(gm_client, campaign, invitation):
    gm_client.post(reverse("revoke-invitation", args=[campaign.public_id, invitation.pk]))
    assert join(invitation).status_code == 404


def test_someone_with_an_account_joins_with_it(invitation, outsider, page):
    client = signed_in(outsider)
    assertContains(client.get(link(invitation)), "Join as")
    assert client.get(page).status_code == 404
    client.post(link(invitation))
    assert client.get(page).status_code == 200
    assert join(invitation).status_code == 404


def test_a_gm_who_tries_the_link_does_not_use_it_up(gm_client, invitation):
    assertContains(gm_client.post(link(invitation)), "already have a role")
    assert join(invitation).status_code == 302


def test_only_its_maker_sees_a_link(invitation, colleague, page):
    response = signed_in(colleague).get(page)
    assertContains(response, "Night shift")
    assertNotContains(response, invitation.token)


def test_removing_a_gm_ends_their_access_links_and_streams(
    gm, gm_client, colleague, invitation, campaign, page
):
    gm.pairings.create(campaign=campaign)
    with patch("characters.play.live_pages") as live_pages:
        signed_in(colleague).post(reverse("remove-gm", args=[campaign.public_id, gm.memberships.get().pk]))
    live_pages.disconnect.assert_called_once_with(gm)
    assert gm_client.get(page).status_code == 404
    assert join(invitation).status_code == 404
    assert not gm.pairings.exists()


def test_another_campaigns_ids_are_not_found(outsider, other_campaign, gm, invitation):
    client = signed_in(outsider)
    removal = reverse("remove-gm", args=[other_campaign.public_id, gm.memberships.get().pk])
    assertContains(client.post(removal, follow=True), "removed already")
    revocation = reverse("revoke-invitation", args=[other_campaign.public_id, invitation.pk])
    assert client.post(revocation).status_code == 404
    assert (gm.memberships.count(), gm.invitations.count()) == (1, 1)
