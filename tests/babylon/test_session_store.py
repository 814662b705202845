from datetime import timedelta

from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone


def test_a_sign_in_holds_until_it_expires(gm_client):
    assert gm_client.get(reverse("campaigns")).status_code == 200
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert gm_client.get(reverse("campaigns")).status_code == 302
