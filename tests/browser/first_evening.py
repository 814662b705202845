"""A first Babylon 4 evening by its shortest natural route, with its taps, typed fields and words counted.

A tap is a click or a press. Filling a field is counted apart.
A screen is counted each time that it is reached or changed by a tap, from top to bottom, with its folds shut.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from playwright.sync_api import expect

from tests.browser.devices import PHONE, Gm
from tests.browser.qr_codes import scan_screen
from tests.support.server import PASSWORD


class Person(NamedTuple):
    name: str
    player: str
    skill: str
    weapon: str = ""


CAST = [
    Person("Ana", "Sam", "Ranged", "Rifle"),
    Person("Bo", "Kim", "Piloting"),
    Person("Cy", "Lee", "Medicine"),
]
TAPS_PAST_THE_BROWSERS_WARNING = 2

FIRST_STEP = """
from django.test import RequestFactory
from babylon.server.https import first_step
request = RequestFactory().get("/", headers={{"Host": "127.0.0.1", "User-Agent": "Chrome"}})
print(first_step.page(request, {origin!r}).text)
"""
VISIBLE_TEXT = """() => {
  const isShown = (element) => {
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    for (let each = element; each; each = each.parentElement) {
      const { width, height } = each.getBoundingClientRect();
      // The first is off the screen, and the second depends on the computer.
      if (each.matches(".skip, #may-sleep")) return false;
      if ((width <= 1 || height <= 1) && getComputedStyle(each).overflow !== "visible") return false;
    }
    return true;
  };
  const parts = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement, data } = walker.currentNode;
    if (data.trim() && !parentElement.closest("select, textarea") && isShown(parentElement)) parts.push(data);
  }
  for (const field of document.querySelectorAll("input, textarea, select")) {
    if (!isShown(field)) continue;
    if (field.matches("select")) parts.push(field.selectedOptions[0]?.text ?? "");
    else if (field.type === "submit") parts.push(field.value);
    else if (!field.value) parts.push(field.placeholder);
  }
  return parts.join(" ");
}"""


@dataclass
class Screen:
    name: str
    words: list[str]
    taps: int = 0
    fields: int = 0


class Evening:
    def __init__(self, devices, size):
        self.devices, self.screens = devices, []
        self.page = devices.screen(size)
        self.gm = Gm(self.page)

    @property
    def taps(self):
        return sum(screen.taps for screen in self.screens)

    @property
    def words(self):
        return sum(len(screen.words) for screen in self.screens)

    def table(self):
        return "\n".join(f"{s.name}: {s.taps} taps, {len(s.words)} words" for s in self.screens)

    def read(self, name, shows, page=None):
        """Counts a screen once it `shows` that text. A word has a letter in it."""
        page = page or self.page
        expect(page.get_by_text(shows).filter(visible=True).first).to_be_visible()
        page.wait_for_load_state()
        # Live parts follow the reply to a tap.
        page.wait_for_timeout(700)
        words = [word for word in page.evaluate(VISIBLE_TEXT).split() if re.search(r"[^\W\d_]", word)]
        self.screens.append(Screen(name, words))

    def click(self, target):
        self.screens[-1].taps += 1
        self.gm.tap(target.filter(visible=True).first)

    def tap(self, name, within=None):
        """The button or link whose name starts with these words."""
        place, start = within or self.page, re.compile(rf"^\W*{re.escape(name)}")
        self.click(place.get_by_role("button", name=start).or_(place.get_by_role("link", name=start)))

    def fill(self, field, text):
        self.screens[-1].fields += 1
        field.first.fill(text)

    def pick(self, name):
        self.click(self.gm.tile(name))

    def run(self, characters):
        self.make_account()
        self.make_campaign()
        {"pasted": self.paste_characters, "typed": self.type_characters}[characters]()
        self.start_session()
        self.check_in()
        self.play()
        self.end_session()

    def make_account(self):
        self.page.goto(self.devices.server.links["Desk"])
        self.read("First account", "Welcome")
        self.fill(self.page.locator("[name=username]"), "organiser")
        for field in self.page.locator("[type=password]").all():
            self.fill(field, PASSWORD)
        self.tap("Make my account")

    def make_campaign(self):
        self.read("New campaign", "Create the campaign")
        self.fill(self.page.get_by_label("Name", exact=True), "Meridian")
        self.tap("Create the campaign")
        self.read("Empty campaign", "Import a spreadsheet")

    def paste_characters(self):
        self.tap("Import a spreadsheet")
        self.read("Import", "paste")
        rows = [f"{each.name}\t{each.player}\t{each.skill} 2\t{each.weapon}" for each in CAST]
        self.paste("\n".join(["Character\tPlayer\tSkills\tWeapon", *rows]))
        self.read("Import's preview", "Apply this import")
        self.tap("Apply this import")
        self.read("Imported", "See the characters")

    def paste(self, text):
        self.fill(self.page.locator("[name=pasted]"), text)
        for keys in ("ControlOrMeta+a", "ControlOrMeta+x", "ControlOrMeta+v"):
            self.page.keyboard.press(keys)

    def type_characters(self):
        page = self.page
        self.tap("Type them in")
        self.read("Add a character", "Piloting")
        for each in CAST:
            self.fill(page.get_by_label("Name", exact=True), each.name)
            self.fill(page.get_by_label("Player, if you know"), each.player)
            self.fill(page.get_by_label(each.skill), "2")
            if each.weapon:
                self.click(page.get_by_label(each.weapon))
            self.tap("Add", page.locator("#next-character"))
            self.read("Add a character", each.name)

    def start_session(self):
        self.tap("Start a session with 3")
        self.read("Desk", "The session starts")

    def check_in(self):
        self.open_code()
        self.read("Bo's code", "Next player")
        link = scan_screen(self.page)
        self.leave_code()
        self.read("Desk", "The session starts")
        self.phone = self.devices.screen(PHONE, ignore_https_errors=True)
        self.open_on_phone(link)
        self.read("Phone: sheet", "4 of 4", self.phone)

    def open_code(self):
        self.tap("Bo", self.page.locator("#first-codes"))

    def leave_code(self):
        self.tap("Back to the desk")

    def open_on_phone(self, link):
        """The server spares its own computer the first step, so this phone is handed what others get."""
        server = self.devices.server
        first_step = server.python(FIRST_STEP.format(origin=server.https_url))
        self.phone.route(
            link.partition("#")[0], lambda route: route.fulfill(body=first_step, content_type="text/html")
        )
        # The probe fails on a phone that has not yet accepted the certificate.
        self.phone.route(f"{server.https_url}/static/icon*", lambda route: route.abort())
        self.phone.goto(link)
        self.read("Phone: first step", "On the next page", self.phone)
        self.screens[-1].taps += 1 + TAPS_PAST_THE_BROWSERS_WARNING
        self.phone.get_by_role("link", name="Continue").click()

    def play(self):
        panel = self.gm.panel
        self.pick("Bo")
        self.read("Bo's panel", "First aid")
        self.tap("Piloting", panel)
        self.read("Test", "Roll for me")
        self.roll(5, "Test's result")
        self.pick("Ana")
        self.read("Ana's panel", "Rifle")
        for attack in ("First attack", "Second attack"):
            self.tap("Rifle", panel)
            self.read(f"{attack}: at whom", "Rifle")
            self.pick("Bo")
            self.read(f"{attack}: roll", "Roll for me")
            self.roll(7, f"{attack}: result")
        self.read("Phone: unconscious", "You are unconscious", self.phone)
        self.pick("Bo")
        self.read("Bo's panel, down", "Declare a kill")
        self.tap("First aid", panel)
        self.read("First aid: by whom", "First aid")
        self.tap("Cy", panel)
        self.read("First aid: roll", "Roll for me")
        self.roll(6, "First aid: result")
        self.read("Phone: healed", "First aid used", self.phone)
        self.tap("Undo", self.page.locator("#undo"))
        self.read("Undone", "Ana")
        expect(self.phone.locator("#unconscious")).to_be_visible()

    def roll(self, face, name):
        self.click(self.gm.panel.locator(f".face[value='{face}']"))
        self.read(name, "against")

    def end_session(self):
        if self.page.viewport_size["width"] == PHONE[0]:
            # The panel covers the tools.
            self.tap("Close", self.gm.panel)
            self.read("Desk", "The session starts")
        self.click(self.page.locator("main .menu summary"))
        self.read("More", "End the session")
        self.tap("End the session")
        self.read("End the session?", "You can reopen")
        self.tap("End the session")
        self.read("After the session", "Reopen it")
        self.read("Phone: after", "No session is running", self.phone)
