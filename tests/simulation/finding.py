"""How someone finds a button to press, by the links and panels of their own page."""

import re
from collections import Counter, defaultdict

from django.urls import reverse

from tests.simulation.chores import CHORES

MOST_LOOKS = 8
ROUTE = re.compile(r"(admin:)?[\w-]+")
# No route has to be listed to be played. The first leave less to play with. The last take several steps.
WEIGHTS = {
    "sign-out": 0.02, "end-session": 0.1, "start-session": 0.05, "erase-player": 0.3, "retire": 0.3,
    "delete-character": 0.3, "ticked-characters": 0.5,
    "death-between-sessions": 0.3, "action leave": 0.3, "action death": 0.3, "action end-fight": 0.3,
    "revoke-player": 0.3, "change-password": 0.1, "pairings": 0.2,
    "edit-character": 6, "character": 6,
    "gms": 4, "import": 4, "export": 4, "undo-import": 4, "action attack": 6, "action hazard": 4,
    "action declare": 8, "action confirm": 4, "action end-round": 4, "action start-fight": 2,
    "applications": 3, "application": 4, "edit-application": 4,
}  # fmt: skip
# Only `trips.py` uses these. By chance, a campaign would leave and stay read-only for the rest of its night.
STEPS_OF_A_TRIP = ("leave", "hand-over-file", "take-campaign-back")


class Finder:
    def __init__(self, network):
        self.network, self.chance = network, network.chance
        self._tried = Counter()
        self._found_at = defaultdict(dict)
        """For each person, the page on which they last saw each kind of button."""

    def remembered_page(self, browser):
        """The address, and the panel, of a button that they have seen and seldom pressed."""
        known = self._found_at[browser.person.name]
        return known[self._least_tried(list(known))] if known else None

    def any_press(self, browser):
        return self._look(browser, self._by_habit)

    def press_for(self, browser, route):
        """One on the page as it is."""
        return self._look(browser, lambda controls: _for_route(controls, route))

    def errand(self, browser, actions):
        """A GM is asked for one of these actions, and opens characters and fights until it is offered."""
        kind = self._least_tried([("ERRAND", f"action {action}") for action in actions])
        self._tried[kind] += 1

        def hunting(controls):
            ways_in = [each for each in controls if "tile" in each.element.classes or each.kind[1] == "fight"]
            return _for_route(controls, kind[1]) or ways_in

        return self._look(browser, hunting)

    def choose_chore(self, names):
        """Mostly one that has seldom been tried, and has not yet been done."""
        done = self.network.chores_done
        weights = [CHORES[name].weight / (1 + self._tried[name] + 3 * done[name]) for name in names]
        (name,) = self.chance.choices(names, weights)
        self._tried[name] += 1
        return name

    def follow_trail(self, browser, name):
        """The press that finishes a chore. None if it is only to look, or if the pages don't offer it."""
        chore = CHORES[name]
        if chore.reads_english:
            browser.language = "en-gb"
        start, *links = chore.trail.split(" / ")
        browser.go(reverse(start, args=[self.network.campaign.public_id]))
        for link in links:
            if not (press := self._prepare(browser, "GET", link)):
                return None
            browser.show(press, self.network.send(browser, press.request))
        if not chore.presses:
            self.network.chores_done[name] += 1
        elif press := self._prepare(browser, "POST", chore.presses, chore.types.split()):
            press.request.chore = name
            return press
        return None

    def _prepare(self, browser, method, sought, wanted=()):
        controls = [each for each in self._controls(browser) if each.method == method]
        if ROUTE.fullmatch(sought):
            controls = _for_route(controls, sought)
        else:
            elements = browser.page.document.cssselect(sought)
            controls = [each for each in controls if each.element in elements]
        return browser.prepare(self.chance.choice(controls), wanted) if controls else None

    def _look(self, browser, narrowed):
        """Follow links and open panels until a button that sends something is chosen."""
        for _each in range(MOST_LOOKS):
            offered = defaultdict(list)
            controls = [each for each in self._controls(browser) if each.kind[1] not in STEPS_OF_A_TRIP]
            for control in narrowed(controls):
                offered[control.kind].append(control)
            if not offered:
                return None
            kind = self._least_tried(list(offered))
            self._tried[kind] += 1
            press = browser.prepare(self.chance.choice(offered[kind]))
            if press and press.request.method == "POST":
                return press
            if press:
                browser.show(press, self.network.send(browser, press.request))
        return None

    def _controls(self, browser):
        page, controls = browser.page, browser.controls()
        for control in controls:
            if control.method == "POST":
                panel = page.panel_address if control.is_in_panel else ""
                self._found_at[browser.person.name][control.kind] = (page.address, panel)
        return controls

    def _by_habit(self, controls):
        """They mostly go on with what is open, often answer an alert, and seldom use the bar."""
        habits = [
            (lambda control: control.is_in_panel and control.form is not None, 0.8),
            (lambda control: control.is_in_panel, 0.8),
            (lambda control: control.element.xpath("ancestor::*[@data-keep]"), 0.8),
            (lambda control: control.element.xpath("ancestor::*[@id='alerts']"), 0.4),
            (lambda control: not control.element.xpath("ancestor::header"), 0.8),
        ]
        for fits, how_often in habits:
            if self.chance.random() < how_often and (fitting := list(filter(fits, controls))):
                return fitting
        return controls

    def _least_tried(self, kinds):
        weights = [
            (4 if kind[0] == "POST" else 1) * WEIGHTS.get(kind[1], 1) / (1 + self._tried[kind]) ** 0.7
            for kind in kinds
        ]
        return self.chance.choices(kinds, weights)[0]


def _for_route(controls, route):
    return [control for control in controls if control.kind[1] == route]
