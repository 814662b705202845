from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.server import HTTPX_OPTIONS, Server

pytestmark = pytest.mark.slow


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        yield server


def test_eight_taps_at_once_buy_approve_award_and_refund_once(server):
    prepared = server.python("""
        from django.contrib.auth.models import User
        from characters.catalogue import samples
        from characters.xp import purchases
        from characters.models import Campaign, Purchase
        from tests.support.clients import signed_in
        campaign = Campaign.objects.create(name="Meridian")
        samples.stock(campaign)
        priya = campaign.characters.create(name="Priya")
        priya.xp_lines.create(kind="opening", amount=20)
        purchases.ask(Purchase(character=priya, merit=campaign.merits.get(name="Tough")), 4)
        organiser = User.objects.create_superuser("organiser")
        print(campaign.public_id, signed_in(organiser).cookies["sessionid"].value)
    """)
    campaign, session = prepared.split()
    csrf = "a" * 32
    cookies = {"sessionid": session, "csrftoken": csrf}

    def at_once(path, **data):
        def post(_):
            address, form = f"{server.url}/c/{campaign}/{path}/", data | {"csrfmiddlewaretoken": csrf}
            return httpx.post(address, data=form, cookies=cookies, timeout=60, **HTTPX_OPTIONS).status_code

        with ThreadPoolExecutor(8) as pool:
            assert set(pool.map(post, range(8))) == {302}

    at_once("set-up/requests/1/approve", price=4)
    at_once("characters/1/buy", skill=1, level=1, price=2)
    at_once("characters/1/award", key="k", amount=3, reason="Costume")
    at_once("characters/1/refund/1")
    ledger = server.python("""
        from characters.models import XpLine
        print(*XpLine.objects.values_list("amount", flat=True))
    """)
    assert ledger.split() == ["20", "-4", "-2", "3", "4"]
