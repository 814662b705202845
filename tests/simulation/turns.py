"""One person's turn: what they choose to press, and what goes wrong on the way."""

from collections import Counter, defaultdict
from copy import copy
from dataclasses import replace

from django.urls import reverse

from tests.simulation import drafts, pages
from tests.simulation.invariants import presses
from tests.simulation.people import set_values

MOST_LOOKS = 7
# No route has to be listed to be played. The first leave less to play with. The last take several steps.
WEIGHTS = {
    "sign-out": 0.02, "end-session": 0.1, "start-session": 0.05, "erase-player": 0.3, "retire": 0.3,
    "death-between-sessions": 0.3, "action leave": 0.3, "action death": 0.3, "action end-fight": 0.3,
    "revoke-player": 0.3,
    "gms": 4, "import": 4, "export": 4, "undo-import": 4, "action attack": 4, "action hazard": 3,
    "action declare": 4, "action confirm": 4,
}  # fmt: skip


class Turns:
    def __init__(self, hall, club):
        self.hall, self.club, self.chance = hall, club, hall.chance
        self.tried = Counter()
        self.found_at = defaultdict(dict)
        """For each person, the page on which they last saw each kind of button."""

    def take(self, browser):
        if delayed := browser.delayed:
            browser.delayed = None
            delayed()
            return
        went_back = self._begin(browser)
        if browser in self.club.gms and self.chance.random() < 0.08 and (draft := drafts.make(browser)):
            self._delay(browser, draft)
        elif press := self.find_press(browser):
            if (
                went_back
                and press.request.key
                and press.control.sent_by != "outbox"
                and self.hall.is_new(press.request)
            ):
                self._press_after_back(browser, press)
            else:
                mishaps = {
                    self.press: 40,
                    self._delay: 25,
                    self._press_twice: 15,
                    self._lose_reply: 8,
                    self._press_together: 12,
                }
                self.chance.choices(list(mishaps), list(mishaps.values()))[0](browser, press)

    def _begin(self, browser):
        """Returns whether they went Back."""
        roll, known = self.chance.random(), self.found_at[browser.person.name]
        if browser.page is None or roll < 0.25:
            browser.go(browser.home)
        elif roll < 0.35 and browser.history:
            browser.back()
            return True
        elif roll < 0.55 and known:
            browser.open_again(*known[self._least_tried(list(known))])
        elif roll < 0.57 and browser.person.links and not self._is_crew(browser):
            browser.go(self.chance.choice(browser.person.links))
        elif roll < 0.59 and browser.person.player:
            self._follow_the_posted_link(browser)
        elif roll < 0.9:
            browser.follow_play()
        return False

    def _follow_the_posted_link(self, browser):
        if token := self.hall.records.tables["campaign"][self.club.campaign.pk]["join_token"]:
            browser.go(reverse("apply", args=[token]))

    def _is_crew(self, browser):
        return any(row["user_id"] == browser.person.user for row in self.hall.records.rows("member"))

    def find_press(self, browser, route=None):
        """Follow links and open panels until a button that sends something is chosen."""
        for _look in range(MOST_LOOKS):
            offered = defaultdict(list)
            for control in self._offered(browser, route):
                offered[control.kind].append(control)
            if not offered:
                return None
            kind = self._least_tried(list(offered))
            self.tried[kind] += 1
            press = browser.prepare(self.chance.choice(offered[kind]))
            if press and press.request.method == "POST":
                return press
            if press:
                browser.show(press, self.hall.send(browser, press.request))
        return None

    def _offered(self, browser, route):
        page, controls = browser.page, browser.controls()
        for control in controls:
            if control.method == "POST":
                panel = page.panel_address if _is_in_panel(control) else ""
                self.found_at[browser.person.name][control.kind] = (page.address, panel)
        if route:
            return [control for control in controls if control.kind[1] == route]
        # A user mostly goes on with what they have opened, often answers an alert, and seldom uses the bar.
        in_panel = [control for control in controls if _is_in_panel(control)]
        habits = [
            ([control for control in in_panel if control.form is not None], 0.8),
            (in_panel, 0.8),
            ([control for control in controls if control.element.xpath("ancestor::*[@id='alerts']")], 0.3),
            ([control for control in controls if not control.element.xpath("ancestor::header")], 0.8),
        ]
        return next(
            (each for each, how_often in habits if each and self.chance.random() < how_often), controls
        )

    def _least_tried(self, kinds):
        weights = [
            (4 if kind[0] == "POST" else 1) * WEIGHTS.get(kind[1], 1) / (1 + self.tried[kind]) ** 0.7
            for kind in kinds
        ]
        return self.chance.choices(kinds, weights)[0]

    def press(self, browser, press, shown=None, meanwhile=None):
        reply = self.hall.send(browser, press.request, meanwhile=meanwhile)
        read, answer = browser.show(press, reply)
        if shown is not None:
            presses.check_as_shown(press.request, shown, reply.change, read, self.hall.records)
        if answer:
            self.press(browser, answer)
        return reply.change, read

    def _press_twice(self, browser, press):
        """The second goes before the first's reply has come, so with the same cookies."""
        self.hall.send(browser, press.request, keep_cookies=False)
        reply = self.hall.send(browser, replace(press.request, words="sends it again"))
        presses.check_repeat(reply)
        browser.show(press, reply)

    def _lose_reply(self, browser, press):
        was_entered = self.hall.send(browser, press.request, keep_cookies=False).change
        self.hall.tell("That reply is lost.")

        def retry():
            reply = self.hall.send(browser, replace(press.request, words="sends it again"))
            if was_entered:
                presses.check_repeat(reply)
            browser.show(press, reply)

        # Without a key, a later press can't be told from a new one.
        browser.delayed = retry if press.request.key else None

    def _delay(self, browser, press):
        shown = self._as_shown(browser, press)
        self.hall.tell(f"{browser.name} is about to press “{press.request.words}”, and is called away.")
        browser.delayed = lambda: self.press(browser, press, shown)
        if self.chance.random() < 0.5:
            self._rival(browser, press)

    def _press_together(self, browser, press):
        self.press(browser, press, self._as_shown(browser, press), lambda: self._rival(browser, press))

    def _as_shown(self, browser, press):
        return self.hall.try_out(browser, press.request)

    def _rival(self, browser, press):
        """Another GM deals with the same thing, or corrects what has just happened."""
        rival = self.chance.choice([each for each in self.club.gms if each is not browser])
        roll, route = self.chance.random(), None
        if roll < 0.6 and browser in self.club.crew:
            rival.open_again(
                press.page.address, press.page.panel_address if _is_in_panel(press.control) else ""
            )
            route = press.control.kind[1] if roll < 0.45 else None
        else:
            rival.go(rival.home)
            route = self.chance.choice(["undo", "amend", None])
        if rivals_press := self.find_press(rival, route):
            self.press(rival, rivals_press)

    def _press_after_back(self, browser, press):
        with_new_key = copy(press.request)
        set_values(with_new_key, [("key", self.hall.new_key())])
        as_new = self.hall.try_out(browser, with_new_key)
        change, read = self.press(browser, press)
        if press.request.typed:
            presses.check_as_new(as_new, change, read)


def _is_in_panel(control):
    return pages.closest(control.element, "data-open") is not None
