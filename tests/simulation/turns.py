"""One person's turn: what they choose to press, and what goes wrong on the way."""

from copy import copy
from dataclasses import replace

from django.urls import reverse

from tests.simulation import chores, drafts
from tests.simulation.finding import Finder
from tests.simulation.invariants import languages, presses
from tests.simulation.people import set_values


class Turns:
    def __init__(self, network, club):
        self.network, self.club, self.chance = network, club, network.chance
        self.finder = Finder(network)

    def take(self, browser):
        if browser.delayed:
            self.resume(browser)
            return
        went_back = self._begin(browser)
        if browser in self.club.gms and self.chance.random() < 0.08 and (draft := drafts.make(browser)):
            self._delay(browser, draft)
        elif press := self._choose(browser):
            if (
                went_back
                and press.request.key
                and press.control.sent_by != "outbox"
                and self.network.is_new(press.request)
            ):
                self._press_after_back(browser, press)
            else:
                self._press_somehow(browser, press)

    def resume(self, browser):
        delayed, browser.delayed = browser.delayed, None
        if delayed:
            delayed()

    def do_chore(self, name, *, is_called_away=False, among=()):
        if not (browsers := among or self.club.browsers_of(chores.CHORES[name].who)):
            return
        browser = self.chance.choice(browsers)
        self.resume(browser)
        self.network.tell(f"{browser.name} sets out to {name}.")
        if press := self.finder.follow_trail(browser, name):
            (self._delay if is_called_away else self._press_somehow)(browser, press)

    def run_errand(self, browser, action):
        self.resume(browser)
        browser.go(browser.home)
        if press := self.finder.errand(browser, [action]):
            self.press(browser, press)

    def _press_somehow(self, browser, press):
        if self.network.language_chance.random() < 0.1:
            self._change_language(browser, press)
        mishaps = {
            self.press: 40,
            self._delay: 25,
            self.press_twice: 15,
            self._lose_reply: 8,
            self._press_together: 12,
        }
        self.chance.choices(list(mishaps), list(mishaps.values()))[0](browser, press)

    def _change_language(self, browser, press):
        """In another tab, so that the page with the button is still in the old one."""
        in_the_old = self.network.try_out(browser, press.request, seed=0)
        browser.language = self.network.any_language(other_than=browser.language)
        self.network.tell(f"{browser.name} changes to {browser.language}, before “{press.request.words}”.")
        languages.check_same(in_the_old, self.network.try_out(browser, press.request, seed=0))

    def _choose(self, browser):
        is_at_the_desk = browser.page.document.find_class("tile") and browser in self.club.crew
        if (
            is_at_the_desk
            and self.chance.random() < 0.5
            and (press := self.finder.errand(browser, self.club.actions))
        ):
            return press
        return self.finder.any_press(browser)

    def _begin(self, browser):
        """Returns whether they went Back."""
        roll = self.chance.random()
        if browser.page is None or roll < 0.25:
            browser.go(browser.home)
        elif roll < 0.35 and browser.history:
            browser.back()
            return True
        elif roll < 0.5 and (remembered := self.finder.remembered_page(browser)):
            browser.open_again(*remembered)
        elif 0.5 <= roll < 0.53 and browser.person.links and not self._is_crew(browser):
            browser.go(self.chance.choice(browser.person.links))
        elif 0.53 <= roll < 0.58 and browser.person.player:
            self._follow_the_posted_link(browser)
        elif 0.53 <= roll < 0.58 and browser in self.club.gms and self._has_applications():
            browser.go(reverse("applications", args=[self.club.campaign.public_id]))
        elif roll < 0.9:
            browser.follow_play()
        return False

    def _follow_the_posted_link(self, browser):
        if token := self.network.records.tables["campaign"][self.club.campaign.pk]["join_token"]:
            browser.go(reverse("apply", args=[token]))

    def _has_applications(self):
        return any(row["state"] == "waiting" for row in self.network.records.rows("application"))

    def _is_crew(self, browser):
        return any(row["user_id"] == browser.person.user for row in self.network.records.rows("member"))

    def press(self, browser, press, shown=None, meanwhile=None):
        reply = self.network.send(browser, press.request, meanwhile=meanwhile)
        read, answer = browser.show(press, reply)
        if shown is not None:
            presses.check_as_shown(press.request, shown, reply.change, read, self.network.records)
        if answer:
            self.press(browser, answer)
        return reply.change

    def press_twice(self, browser, press):
        """The second goes before the first's reply has come, so with the same cookies."""
        self.network.send(browser, press.request, keep_cookies=False)
        reply = self.network.send(browser, replace(press.request, words="sends it again"))
        presses.check_repeat(reply)
        browser.show(press, reply)

    def _lose_reply(self, browser, press):
        was_entered = self.network.send(browser, press.request, keep_cookies=False).change
        self.network.tell("That reply is lost.")

        def retry():
            reply = self.network.send(browser, replace(press.request, words="sends it again"))
            if was_entered:
                presses.check_repeat(reply)
            browser.show(press, reply)

        # Without a key, a later press can't be told from a new one.
        browser.delayed = retry if press.request.key else None

    def _delay(self, browser, press):
        shown = self._as_shown(browser, press)
        self.network.tell(f"{browser.name} is about to press “{press.request.words}”, and is called away.")
        browser.delayed = lambda: self.press(browser, press, shown)
        if self.chance.random() < 0.5:
            self._rival(browser, press)

    def _press_together(self, browser, press):
        self.press(browser, press, self._as_shown(browser, press), lambda: self._rival(browser, press))

    def _as_shown(self, browser, press):
        return self.network.try_out(browser, press.request)

    def _rival(self, browser, press):
        """Another GM deals with the same thing, or corrects what has just happened."""
        rival = self.chance.choice([each for each in self.club.gms if each is not browser])
        roll, route = self.chance.random(), None
        if roll < 0.6 and browser in self.club.crew:
            rival.open_again(
                press.page.address, press.page.panel_address if press.control.is_in_panel else ""
            )
            route = press.control.kind[1] if roll < 0.45 else None
        else:
            rival.go(rival.home)
            route = self.chance.choice(["undo", "amend", None])
        if rivals_press := self.finder.press_for(rival, route) if route else self.finder.any_press(rival):
            self.press(rival, rivals_press)

    def _press_after_back(self, browser, press):
        with_new_key = copy(press.request)
        set_values(with_new_key, [("key", self.network.new_key())])
        as_new = self.network.try_out(browser, with_new_key)
        presses.check_as_new(as_new, self.press(browser, press))
