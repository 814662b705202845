"""In the pseudo-language, a page shows no ASCII word but its users' own."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from babylon import demo
from characters.models import Campaign
from resolution.journal import sessions
from tests.babylon.locale import pseudo
from tests.cross_cutting.access.helpers import FullCampaign
from tests.cross_cutting.access.routes import routes_for
from tests.cross_cutting.club_words.test_pages import NEVER_ENDS, play_on
from tests.resolution.support.stored_session import phone_of
from tests.simulation.pages import parse
from tests.support.clients import signed_in
from tests.support.crawling import crawl

pytestmark = pytest.mark.slow

# Addresses, files, a formset's hidden fields, codes, initials and dice
NOT_WORDS = re.compile(r"\S*[/\\.]\w\S*|testserver|\S+_FORMS|\b[A-Z0-9]+\b|\b\d*d\d+\b")
# Time zones, languages in their own words, and the names of the API's actions
NOT_OURS = "//select[@name='time_zone' or @name='language'] | //button[@lang] | //*[@id='id_actions']"


@pytest.fixture(autouse=True)
def _pseudo_language(settings, tmp_path):
    pseudo.install(settings, tmp_path)


def speaking(client):
    client.cookies["django_language"] = pseudo.CODE
    return client


def unmarked(pages):
    found = {}
    for address, page in pages:
        for element in page.xpath(NOT_OURS):
            element.drop_tree()
        found |= dict.fromkeys(pseudo.shown_texts(page), address)
    assert len(found) > 500
    # A club's word gains an s if it has no plural.
    stored = {word + ending for word in pseudo.users_words() for ending in ("", "s")}
    lines = []
    for text, address in found.items():
        words = pseudo.WORD.findall(NOT_WORDS.sub(" ", pseudo.NEVER_TRANSLATED.sub(" ", text)))
        # The last word may have been cut short.
        if ours := [word for word in words if word.casefold() not in stored and f"{word}…" not in text]:
            lines.append(f"{address}: {ours} in {text}")
    return "\n".join(lines)


def test_every_route_and_its_refusal_of_an_empty_form(campaign, gm):
    campaign.language = pseudo.CODE
    campaign.save()
    club = FullCampaign(campaign, gm, "Zyx")
    gm.is_superuser = True
    gm.save()
    visits = [
        (Client(), ["anyone", "whoever has the link"]),
        (phone_of(club.rows["player"]), ["its players"]),
        (signed_in(gm), ["its GMs", "any GM", "the administrator"]),
    ]
    pages = []
    for client, audiences in visits:
        for name, parameters in routes_for(*audiences):
            if name not in (*NEVER_ENDS, "wall-stream", "fresh-backup"):
                address = club.address(name, parameters)
                replies = [speaking(client).get(address)]
                with transaction.atomic():
                    replies.append(client.post(address, follow=True))
                    transaction.set_rollback(True)
                pages += [(address, parse(each.text)) for each in replies if is_page(each)]
    assert not (wrong := unmarked(pages)), wrong


def is_page(reply):
    return "html" in reply.get("Content-Type", "") and not reply.streaming and reply.text.strip()


def demo_pages(rules, between_games):
    sample = demo.build(rules, between_games=between_games)
    campaign = sample.campaign
    Campaign.objects.update(join_token="open", language=pseudo.CODE)
    panels = play_on(sample) if sessions.running(campaign) and rules in ("babylon", "traveller") else []
    desk, phone, pack = (reverse(name, args=[campaign.public_id]) for name in ("desk", "phone", "print-pack"))
    start = [desk, f"{pack}?parts=cards&parts=roster&parts=rules&parts=tonight", *panels]
    start += [reverse("wall", args=[campaign.wall_token]), reverse("apply", args=["open"])]
    yield from crawl(speaking(signed_in(sample.gm)), *start)
    yield from crawl(speaking(phone_of(sample.player)), phone)


@pytest.mark.parametrize(
    ("rules", "between_games"),
    [("babylon", False), ("babylon", True), ("traveller", False), ("parlour", False)],
)
def test_every_page_that_a_link_leads_to(db, rules, between_games):
    assert not (wrong := unmarked(demo_pages(rules, between_games))), wrong
