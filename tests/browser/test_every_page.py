"""Follows every link of a demo that is full of awkward text, and opens every kind of panel."""

import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.browser.devices import DESK, Devices, Gm
from tests.browser.page_checks import LOOKS, faults, runs_off_when_zoomed
from tests.support.server import Server

pytestmark = pytest.mark.slow

AWKWARD = """
    from characters.campaigns.edits import after_edit
    from characters.models import Campaign
    campaign = Campaign.objects.get()
    markup = "<img src=x onerror=alert(1)>&amp;"
    campaign.name = (markup + " 🚀 ") * 2
    campaign.save()
    names = ["W" * 60, "ليلى الأحمد", "Sam 🐙 " + markup, "Sam " + "Long-Barrelled " * 3, "אביגיל כהן"]
    in_trouble = ["Neve Tarrant", "Corvin Hale", "Wick Delaney", "Garrow Pike", "Osei Brandt",
                  "Teller Mott", "Halla Voort", "Bryn Calloway", "Quince", "Perrin Oake"]
    for character, name in zip(campaign.characters.filter(name__in=in_trouble), names):
        character.name, character.health = name, 20
        character.species = character.gm_notes = markup
        character.faction = campaign.factions.get_or_create(name=markup)[0]
        character.save()
    campaign.scenes.update(title=markup, place="W" * 60, notes=markup)
    campaign.handouts.update(title=markup + "W" * 40)
    after_edit(campaign, None)
"""

AWKWARD_MONTH = """
    from resolution.models import Downtime, DowntimeText, PlotPart, Question
    long = markup + "W" * 40
    campaign.games.update(place=long)
    campaign.plots.update(title=long, text=long)
    campaign.downtime_periods.update(title=long)
    campaign.players.update(name=long)
    PlotPart.objects.update(line=long)
    Question.objects.update(text=long)
    DowntimeText.objects.update(text=long)
    Downtime.objects.update(answer=long, note=long)
"""

PANELS = {
    "babylon": "bring-in add-npcs improvise note countdown ask hazard start-fight condition gear death "
    "test attack first-aid admit treat declare confirm "
    "item give-item use grant pay loot spend afflict apply-due tell start-scene",
    "traveller": "improvise ask task attempt wound die-of-wounds",
}


@pytest.fixture(scope="module", params=PANELS)
def demo(request, chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("demo"), "demo", "--rules", request.param) as server:
        server.python(AWKWARD)
        server.rules = request.param
        yield server


@pytest.fixture
def screen(demo, chromium):
    devices = Devices(chromium, demo)
    yield devices.screen(DESK)
    devices.close()
    assert not devices.script_errors


def crawl(screen, start, looks=LOOKS):
    """One page of each route that links lead to."""
    seen, waiting, found = set(), [start], []
    while waiting:
        address = waiting.pop(0)
        match = resolve(urlsplit(address).path)
        if match.view_name in seen:
            continue
        seen.add(match.view_name)
        reply = screen.request.get(address)
        assert reply.ok, address
        if "html" in reply.headers["content-type"] and "content-disposition" not in reply.headers:
            screen.goto(address)
            found += faults(screen, looks)
            if runs_off_when_zoomed(screen):
                found.append(f"{address} runs off the side when zoomed")
            waiting += screen.eval_on_selector_all("a[href]", "links => links.map(link => link.href)")
    return seen, found


def test_every_page_of_a_gm(demo, screen):
    screen.goto(demo.links["Desk"])
    # Most of Traveller's pages are Babylon 4's, so the two take opposite themes at each width.
    seen, found = crawl(screen, screen.url, LOOKS[::3] if demo.rules == "babylon" else LOOKS[1:3])
    assert seen >= {"desk", "log", "rules", "door", "settings", "import", "character", "character-history"}
    assert found == []


def test_every_page_of_a_player_and_a_stranger(demo, screen):
    found = []
    for path in ("/sign-in/", "/nowhere/"):
        screen.goto(demo.url + path)
        found += faults(screen)
    screen.goto(demo.links["Player"])
    found += crawl(screen, screen.url)[1]
    assert found == []


def test_every_page_between_games(chromium, tmp_path):
    with Server(tmp_path, "demo", "--between-games") as demo:
        demo.python(AWKWARD + AWKWARD_MONTH)
        devices = Devices(chromium, demo)
        screen, found = devices.screen(DESK), []
        screen.goto(demo.links["Desk"])
        pages = (
            "games/ games/1/edit/ plots/ plots/1/ plots/1/edit/ downtime/ downtime/2/ downtime/2/edit/ door/"
        )
        about_neve = "downtime/1/characters/3/ downtime/2/characters/3/ downtime/2/characters/3/write/"
        for address in [screen.url + path for path in f" {pages} {about_neve} characters/3/".split(" ")]:
            assert screen.goto(address).ok
            found += faults(screen, LOOKS[::3])
        screen.goto(demo.links["Player"])
        seen, on_the_phone = crawl(screen, screen.url, LOOKS[1:3])
        devices.close()
    assert seen >= {"phone-sheet", "phone-downtime", "phone-downtimes", "phone-rules", "phone-fields"}
    assert found + on_the_phone + devices.script_errors == []


def test_every_panel(demo, screen):
    screen.goto(demo.links["Desk"])
    desk, gm = screen.url, Gm(screen)
    first = screen.locator(".tile", has_text="WWW").get_attribute("data-who")
    down = screen.locator(".tile.unconscious").first.get_attribute("data-who")
    task = re.search(r"task=([^\"&]+)|$", screen.content())[1]
    # The roster is checked with the desk, and is most of the page.
    known = f"q=WWW&by={first}&skill=1&item=2&scene=1&pool=1&task={task}&target={down}"
    found = []
    for query in (f"q=WWW&who={first}", *(f"do={action}&{known}" for action in PANELS[demo.rules].split())):
        screen.goto(f"{desk}?{query}")
        assert gm.panel.locator("[data-open]").count() == 1
        found += faults(screen, LOOKS[1:3])
    gm.press("Change", screen.locator("#side"))
    assert found + faults(screen) == []


def test_the_inspection_finds_what_is_wrong(devices):
    screen = devices.screen()
    screen.set_content("<button></button><p>" + "W" * 900)
    assert re.search("button-name.*runs off the side", str(faults(screen, LOOKS[:1])))
    assert runs_off_when_zoomed(screen)
