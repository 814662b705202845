"""One bar, in which every page has one place."""

from collections import Counter

import pytest
from django.urls import reverse

from resolution.pages.desk import sections
from tests.cross_cutting.access.helpers import FullCampaign
from tests.cross_cutting.access.routes import routes_for
from tests.simulation import pages
from tests.support.clients import signed_in
from tests.support.factories import MemberFactory


@pytest.fixture
def club(campaign, gm):
    return FullCampaign(campaign, gm, "Name")


def bar(response, links="a:not(.narrow-only)"):
    return [pages.words(link) for link in pages.parse(response.text).cssselect(f"#pages {links}")]


def test_the_pages_of_play_are_in_the_bar_only_in_play(gm_client, club):
    address, rest = (
        reverse("desk", args=[club.campaign.public_id]),
        ["Characters", "Story", "Games", "Settings"],
    )
    assert bar(gm_client.get(address)) == ["Desk", "Fights", "Medlab", "Log", "Door", *rest]
    club.end()
    assert bar(gm_client.get(address)) == ["Home", *rest]


@pytest.mark.parametrize("in_play", [True, False])
def test_every_page_has_one_place_in_the_bar(gm_client, club, in_play):
    if not in_play:
        club.end()
    places = {}
    for name, parameters in routes_for("its GMs"):
        page = gm_client.get(club.address(name, parameters))
        if page.status_code == 200 and not page.streaming and b'id="pages"' in page.content:
            places[name] = bar(page, "[aria-current]")
    assert len(places) > 60
    only_in_play = [] if in_play else ["fights", "medlab"]
    assert [name for name, current in places.items() if len(current) != 1] == ["alerts", *only_in_play]


def test_a_tab_and_its_page_have_one_name(gm_client, club):
    for first in ("characters", "tonight", "sessions"):
        page = gm_client.get(reverse(first, args=[club.campaign.public_id]))
        for tab in pages.parse(page.text).cssselect(".page-tabs a"):
            [heading] = pages.parse(gm_client.get(tab.get("href")).text).cssselect("h1")
            assert pages.words(heading) == pages.words(tab)


def test_no_route_is_listed_twice_or_wrongly():
    tabs = [tab for section in sections.SECTIONS for tab in section.tabs]
    listed = [f"{tab.route} {tab.pages_under}" for tab in tabs] + [
        each.other_pages for each in sections.SECTIONS
    ]
    names = Counter(" ".join(listed).split())
    known = {name for name, _parameters in routes_for("its GMs", "the administrator")}
    assert [name for name, count in names.items() if count > 1] == []
    assert [name for name in names if name not in known and not name.startswith("admin:")] == []


@pytest.mark.parametrize("in_play", [True, False])
@pytest.mark.parametrize("role", ["marshal", "medic", "door"])
def test_the_crew_are_offered_only_pages_that_they_may_open(club, role, in_play):
    if not in_play:
        club.end()
    client = signed_in(MemberFactory(campaign=club.campaign, role=role).user)
    waiting, seen = [reverse("desk", args=[club.campaign.public_id])], set()
    while waiting:
        seen.add(address := waiting.pop())
        page = client.get(address, follow=True)
        assert page.status_code == 200, address
        links = pages.parse(page.text).cssselect("#pages a, .page-tabs a, a.back, #home a")
        waiting += {link.get("href") for link in links} - seen - set(waiting)
    assert len(seen) > 3


def test_a_medic_under_rules_with_no_medlab_is_shown_the_rules(db):
    member = MemberFactory(campaign__rules="traveller", role="medic")
    page = signed_in(member.user).get(reverse("desk", args=[member.campaign.public_id]), follow=True)
    assert (page.status_code, bar(page, "[aria-current]")) == (200, ["Rules reference"])
