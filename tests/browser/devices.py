"""A campaign of its own on the shared server, and the screens that look at it."""

import json
import math
import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.waiting import prepare_for_waiting, settle

HOST = "desk.hall.test"
DESK, PHONE = (1440, 900), (360, 740)

SET_UP = """
import json, sys, tomllib, uuid
from django.conf import settings
from django.db import transaction
from django.test import Client
from characters.players import player_links
from characters.campaigns.edits import after_edit
from resolution.journal import sessions
from tests.support.factories import MemberFactory
from tests.scenarios.rows import ScenarioRows

def cookie(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client.cookies[settings.SESSION_COOKIE_NAME].value

with transaction.atomic():
    table = ScenarioRows(tomllib.loads({scenario!r}))
campaign = table.campaign
campaign.name = "Meridian Station"
campaign.save()
gms = [
    MemberFactory(campaign=campaign, user__username=f"{{name}}{{campaign.pk}}", user__password=None).user
    for name in ("gm", "colleague")
]
pcs = {{name: c for name, c in table.characters.items() if c.kind == "pc"}}
tokens = {{name: player_links.ensure_player(c).token for name, c in pcs.items()}}
after_edit(campaign, None)
if {started!r}:
    sessions.start(campaign, gms[0], uuid.uuid4().hex, [c.pk for c in table.characters.values()])
print(json.dumps({{"id": campaign.public_id, "cookies": [cookie(gm) for gm in gms], "tokens": tokens}}))
"""


def back_from_cache(page):
    """Press Back, and insist that the page comes from the back-forward cache."""
    # Playwright's go_back waits for a load, which a restored page never has.
    with page.expect_event("framenavigated"):
        page.evaluate("setTimeout(() => history.back())")
    assert page.evaluate("window.restoredFromCache"), "The page was loaded again."


class Devices:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.script_errors = [], []
        self.url = f"http://{HOST}:{server.port}"

    def set_up(self, scenario, *, started=True):
        """From a scenario file's set-up keys, with two GMs. Started, everyone is in the session."""
        made = json.loads(self.server.python(SET_UP.format(scenario=scenario, started=started)))
        self.campaign_id, self.cookies, self.tokens = made["id"], made["cookies"], made["tokens"]

    def screen(self, size=PHONE, **options):
        """A browser that nobody has signed in to."""
        context = self.browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        context.set_default_timeout(15_000)
        context.add_init_script(
            "addEventListener('pageshow', (e) => (window.restoredFromCache = e.persisted))"
        )
        prepare_for_waiting(context)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        return page

    def gm(self, path="", size=DESK, *, colleague=False, **options):
        page = self.screen(size, **options)
        page.context.add_cookies([{"name": "sessionid", "value": self.cookies[colleague], "url": self.url}])
        page.goto(f"{self.url}/c/{self.campaign_id}/{path}")
        return Gm(page)

    def phone(self, name, **options):
        page = self.screen(**options)
        page.goto(f"{self.url}/p/{self.tokens[name]}/")
        return page

    def close(self):
        for context in self.contexts:
            context.close()


class Gm:
    """A GM's page, counting its taps."""

    def __init__(self, page):
        self.page, self.taps, self.last_place = page, 0, (math.inf, math.inf)
        self.panel, self.alerts = page.locator("#panel"), page.locator("#alerts")
        self.result = self.panel.locator(".result")

    @contextmanager
    def budget(self, taps):
        before = self.taps
        yield
        assert self.taps - before <= taps

    def tile(self, name):
        return self.page.locator(f".tile[data-name={json.dumps(name, ensure_ascii=False)}]")

    def tap(self, locator):
        """Press something, and wait for what it sent."""
        self.taps += 1
        self.click(locator)
        self.settle()

    def click(self, locator):
        """The page ignores a second press in the same place within a moment, so that one waits."""
        locator.scroll_into_view_if_needed()
        box = locator.bounding_box()
        place = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if math.dist(place, self.last_place) < 30:
            self.page.wait_for_timeout(850)
        self.last_place = place
        locator.click()

    def settle(self):
        settle(self.page)

    def pick(self, name):
        self.tap(self.tile(name))

    def press(self, words, within=None):
        """The button whose name starts with these words, in the panel unless told where."""
        name = re.compile(rf"^\s*{re.escape(words)}".replace("/", r"\/"))
        self.tap((within or self.panel).get_by_role("button", name=name).first)

    def more(self, words):
        """A tool in the page's More menu."""
        menu = self.page.locator("main .menu")
        self.tap(menu.locator("summary"))
        self.tap(menu.get_by_text(words))

    def face(self, number):
        self.tap(self.panel.locator(f".face[value='{number}']"))

    def expect_health(self, name, health):
        expect(self.tile(name)).to_have_attribute("title", re.compile(f"Health {health} of"))
