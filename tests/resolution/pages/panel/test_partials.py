"""What htmx is sent in place of a whole page."""

import re

import pytest
from django.urls import reverse

from characters.players import player_links
from tests.resolution.support.stored_session import phone_of

HTMX = {"HX-Request": "true"}


def live_parts(reply):
    return set(re.findall(r'<\w+ id="([\w-]+)"[^>]* data-live', reply.text))


def assert_renews_every_live_part(client, address):
    whole = client.get(address)
    part = client.get(re.search(r'id="contact" hidden hx-get="([^"]+)"', whole.text)[1], headers=HTMX)
    assert live_parts(part) == live_parts(whole) != set()
    assert 'id="contact"' in part.text
    assert "<html" not in part.text
    assert "HX-Request" in part["Vary"]


@pytest.mark.parametrize(
    "route", ["desk", "log", "door", "medlab", "fights", "fight 1 3", "end-session 1", "rules", "characters"]
)
def test_a_gms_refetch(evening, route):
    evening.tap("start-fight", fighters=["Ana", "Thug"])
    assert_renews_every_live_part(evening.client, evening.url(*route.split()))


def test_a_phones_and_the_walls_refetch(evening, client):
    player = player_links.ensure_player(evening.table.characters["Ana"])
    assert_renews_every_live_part(phone_of(player), evening.url("phone"))
    assert_renews_every_live_part(client, reverse("wall", args=[evening.campaign.wall_token]))


def test_a_form_that_changes_gets_only_its_odds_or_its_preview(evening):
    evening.tap("adjust", target="Ana", amount=-1)
    evening.client.defaults |= {"HTTP_HX_REQUEST": "true", "HTTP_HX_TARGET": "outlook"}
    odds = evening.open("test", by="Ana", skill="Ranged", against=8, filled=1).text
    preview = evening.open("entries/3/amend", target="Ana", amount=-3, filled=1).text
    for part, words in ((odds, "Ask the player"), (odds, "50%"), (preview, "Health 1, not 3")):
        assert part.strip().startswith('<div id="outlook"')
        assert words in part
