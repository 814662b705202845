"""A GM who walks out of the Wi-Fi, and a page that gets its user's attention."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hall import DESK, PHONE, Gm
from tests.browser.looks import faults
from tests.browser.test_bad_networks import lose_the_reply

pytestmark = pytest.mark.slow

CAST = """
weapons.Pistol = { skill = "Ranged", damage = 2 }
merits.Hunch = { uses = 2 }
characters.Ana = { health = 9, skills = { Ranged = 2 }, weapons = ["Pistol"], merits = ["Hunch"] }
characters.Bo = { health = 20 }
characters.Cy = { health = 2, skills = { Lore = 1 } }
characters.Dee = { skills = { Medicine = 2 } }
characters.Thug = { kind = "npc", health = 9 }
"""


class Range:
    """Chromium's offline mode leaves an open stream alone, so the page's stream is hidden from it too."""

    def __init__(self, page):
        self.context = page.context
        self.context.add_init_script("""
            const listen = EventSource.prototype.addEventListener;
            EventSource.prototype.addEventListener = function (type, hear) {
                listen.call(this, type, (event) => navigator.onLine && hear(event));
            };
        """)
        address = page.url
        page.goto("about:blank")
        with page.expect_response(re.compile("kept=")) as sheets:
            page.goto(address)
        sheets.value.finished()

    def leave(self, page):
        self.context.set_offline(True)
        expect(page.get_by_text("Out of contact since")).to_be_visible()

    def come_back(self):
        self.context.set_offline(False)


def note(gm, text):
    gm.panel.get_by_label("Only GMs see notes").fill(text)
    gm.press("Keep the draft")


@pytest.mark.parametrize("size", [DESK, PHONE], ids=["desk", "phone"])
def test_twenty_drafts_while_another_gm_plays_on(hall, size):
    hall.set_up(CAST)
    other = hall.gm(colleague=True)
    other.press("Fight", other.page.locator(".tools"))
    for name in ("Ana", "Thug"):
        other.pick(name)
    other.press("Start the fight")
    expect(other.page.get_by_role("heading", name="The fight")).to_be_visible()
    away = hall.gm(size=size)
    wifi = Range(away.page)
    wifi.leave(away.page)

    away.pick("Ana")
    expect(away.panel).to_contain_text("Hunch 2 of 2 left")
    away.press("Pistol")
    away.pick("Thug")
    away.face(9)
    expect(away.result).to_contain_text("Ana · Pistol · Thug · 9 Kept as a draft")
    away.pick("Bo")
    for _ in range(13):
        away.page.keyboard.press("-")
    away.press("First aid")
    away.pick("Dee")
    away.face(8)
    away.pick("Cy")
    away.press("Lore")
    away.face(7)
    away.press("−1")
    away.press("Note")
    note(away, "<b>Hatch</b> & key")
    away.pick("Dee")
    away.press("+1")
    away.page.keyboard.press("Escape")
    away.more("Note")
    note(away, "The cellar floods")
    drafts = away.page.locator("#drafts")
    expect(drafts).to_contain_text("Drafts, not yet judged: 20.")
    away.expect_health("Bo", 20)

    other.press("End round", other.page.locator(".tools"))
    other.page.goto(f"{hall.url}/c/{hall.campaign_id}/")
    for name in ("Bo", "Cy", "Cy"):
        other.pick(name)
        other.press("−1")

    # The tab is closed out of range, and another is opened on return.
    page = wifi.context.new_page()
    away.page.close()
    wifi.come_back()
    page.goto(other.page.url)
    away, drafts = Gm(page), page.locator("#drafts")
    expect(drafts).to_contain_text("Drafts that went in: 16. Drafts that need you: 4.")
    assert faults(page) == []
    for asked, answer in (
        ("Round 1 ended", "Count it for round 1"),
        ("Cy is unconscious", "Overrule"),
        ("Cy · Lore 1", "Enter it now"),
        ("Cy · −1", "Discard it"),
        ("Dee is not hurt", "Discard it"),
    ):
        away.press(answer, page.locator("#asking > *", has_text=asked))
    expect(drafts.locator("[data-count=entered] b")).to_have_text("18")
    expect(page.locator("#asking > *")).to_have_count(0)
    away.press("OK", drafts)
    expect(drafts).to_be_hidden()

    other.expect_health("Bo", 20 - 1 - 13 + 1)
    other.expect_health("Thug", 7)
    other.page.goto(f"{other.page.url}log/")
    expect(other.page.get_by_text("Drafted out of range at")).to_have_count(18)
    expect(other.page.get_by_text("<b>Hatch</b> & key")).to_have_count(1)


def test_drafts_go_in_by_themselves_once_though_a_reply_is_lost(hall):
    hall.set_up(CAST)
    gm = hall.gm()
    wifi = Range(gm.page)
    wifi.leave(gm.page)
    gm.pick("Bo")
    for _ in range(3):
        gm.press("−1")
    drafts = gm.page.locator("#drafts")
    drafts.get_by_text("Show them").click()
    gm.press("Discard it", drafts)
    gm.page.route("**/drafts/adjust/", lose_the_reply, times=1)
    wifi.come_back()
    expect(drafts).to_contain_text("Drafts that went in: 2.")
    gm.expect_health("Bo", 18)
    expect(gm.panel).not_to_contain_text("As last seen")


def test_a_referee_drafts_a_task_roll_by_roll_and_a_wound(hall):
    hall.set_up("""
        rules = "traveller"
        skills.Engineer = { attribute = "INT", untrained = false }
        skills.Steward = { attribute = "SOC", untrained = true }
        characters.Orla = { upp = "777877", skills = { Engineer = 3 } }
    """)
    gm = hall.gm(size=PHONE)
    wifi = Range(gm.page)
    wifi.leave(gm.page)
    gm.pick("Orla")
    gm.press("Engineer-3 8 or less on 2D6")
    gm.press("Successes: one more")
    gm.face(11)
    expect(gm.result).to_contain_text("Orla · Engineer-3 · Successes 2 · 11")
    for total in (3, 8):
        gm.press("Another attempt")
        gm.face(total)
    gm.press("Another skill")
    expect(gm.panel.locator("[name=skill]")).to_have_text(["Steward"])
    gm.press("Steward")
    gm.face(18)
    gm.press("Wound")
    gm.panel.get_by_label("DEX", exact=True).fill("2")
    gm.press("Keep the draft")
    expect(gm.result).to_contain_text("Orla · Wound · DEX 2")
    drafts = gm.page.locator("#drafts")
    notice = gm.page.locator(".notice.when-lost").bounding_box()
    assert notice["y"] + notice["height"] <= drafts.bounding_box()["y"]
    wifi.come_back()
    expect(drafts).to_contain_text("Drafts that went in: 5.")
    expect(drafts).to_contain_text("Orla succeeds at Engineer, with 2 successes.")
    expect(drafts).to_contain_text("Orla fails at Steward")
    expect(drafts).to_contain_text("DEX 7 → 5")


def test_an_attack_is_entered_before_its_odds_have_come(hall):
    hall.set_up(CAST)
    gm, held = hall.gm(), []
    gm.pick("Ana")
    gm.page.route("**/panel/attack/?*", lambda route: held.append(route))
    gm.click(gm.panel.get_by_role("button", name="Pistol"))
    gm.click(gm.tile("Bo"))
    expect(gm.panel).to_contain_text("→ Bo")
    gm.click(gm.panel.locator(".face[value='9']"))
    expect(gm.result).to_contain_text("Ana hits Bo with Pistol for 2.")
    assert held


def test_a_call_sounds_once_and_is_in_the_title(hall):
    hall.set_up(CAST)
    gm, ana = hall.gm(), hall.phone("Ana")
    for page in (gm.page, ana):
        page.evaluate("""() => {
            window.heard = [];
            navigator.vibrate = () => heard.push("buzz");
            OscillatorNode.prototype.start = () => heard.push("note");
            OscillatorNode.prototype.stop = () => {};
        }""")
    gm.page.get_by_role("button", name="Sound and buzz").click()
    gm.page.wait_for_function("() => heard.length === 3 && !(heard.length = 0)")
    # A hidden tab keeps listening only because its sound is on.
    gm.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    ana.get_by_role("button", name="Call a GM").click()
    expect(gm.page).to_have_title("(1) Calling a GM · Desk · Babylon Desk")
    gm.page.evaluate("delete document.hidden")
    gm.pick("Ana")
    gm.press("Ranged")
    gm.press("Ask the player")
    expect(ana).to_have_title(re.compile(r"^\(1\) A GM asks for"))
    gm.press("I’ll go", gm.alerts)
    expect(gm.page).to_have_title("Desk · Babylon Desk")
    assert (gm.page.evaluate("heard"), ana.evaluate("heard")) == (["buzz", "note", "note"], [])
