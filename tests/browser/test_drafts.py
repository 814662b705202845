"""A GM drafts actions out of range, and they are judged on return."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import DESK, PHONE, Gm
from tests.browser.network import Range, lose_the_reply
from tests.browser.page_checks import faults

pytestmark = pytest.mark.slow

SMALL_PHONE = (360, 640)
NO_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"
CAST = """
weapons.Pistol = { skill = "Ranged", damage = 2 }
merits.Hunch = { uses = 2 }
characters.Ana = { health = 9, skills = { Ranged = 2 }, weapons = ["Pistol"], merits = ["Hunch"] }
characters.Bo = { health = 20 }
characters.Cy = { health = 2, skills = { Lore = 1 } }
characters.Dee = { skills = { Medicine = 2 } }
characters.Thug = { kind = "npc", health = 9 }
"""


def note(gm, text):
    gm.panel.get_by_label("Only GMs see notes").fill(text)
    gm.press("Keep the draft")


@pytest.mark.parametrize("size", [DESK, PHONE], ids=["desk", "phone"])
def test_twenty_drafts_while_another_gm_plays_on(devices, size):
    devices.set_up(CAST)
    other = devices.gm(colleague=True)
    other.press("Fight", other.page.locator(".tools"))
    for name in ("Ana", "Thug"):
        other.pick(name)
    other.press("Start the fight")
    expect(other.page.get_by_role("heading", name="The fight")).to_be_visible()
    away = devices.gm(size=size)
    wifi = Range(away.page)
    wifi.leave(away.page)

    away.pick("Ana")
    expect(away.panel).to_contain_text("Hunch 2 of 2 left")
    away.press("Pistol")
    away.pick("Ana")
    expect(away.panel.get_by_text("That is the attacker. Pick someone else.")).to_be_visible()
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
    expect(drafts).to_contain_text("Drafts waiting to be sent: 20.")
    away.expect_health("Bo", 20)

    other.press("End round", other.page.locator(".tools"))
    other.page.goto(f"{devices.url}/c/{devices.campaign_id}/")
    for name in ("Bo", "Cy", "Cy"):
        other.pick(name)
        other.press("−1")

    # The tab is closed out of range, and another is opened on return.
    page = wifi.context.new_page()
    away.page.close()
    wifi.come_back()
    page.goto(other.page.url)
    away, drafts = Gm(page), page.locator("#drafts")
    expect(drafts).to_contain_text("Drafts entered: 16. Drafts that need you: 4.")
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
    expect(other.page.get_by_text("Noted while offline at")).to_have_count(18)
    expect(other.page.get_by_text("<b>Hatch</b> & key")).to_have_count(1)


def test_drafts_go_in_by_themselves_once_though_a_reply_is_lost(devices):
    devices.set_up(CAST)
    gm = devices.gm()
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
    expect(drafts).to_contain_text("Drafts entered: 2.")
    gm.expect_health("Bo", 18)
    expect(gm.panel).not_to_contain_text("As last seen")


def test_a_referee_drafts_a_task_roll_by_roll_and_a_wound(devices):
    devices.set_up("""
        rules = "traveller"
        skills.Engineer = { attribute = "INT", untrained = false }
        skills.Steward = { attribute = "SOC", untrained = true }
        characters.Orla = { upp = "777877", skills = { Engineer = 3 } }
    """)
    gm = devices.gm(size=PHONE)
    wifi = Range(gm.page)
    wifi.leave(gm.page)
    gm.pick("Orla")
    gm.press("Engineer-3 8 or less on 2D6")
    gm.press("Successes: one more")
    gm.press("DM: one more")
    gm.face(11)
    expect(gm.result).to_contain_text("Orla · Engineer-3 · DM 1 · Successes 2 · 11")
    for total in (3, 8):
        gm.press("Another attempt")
        expect(gm.panel.locator(".face.success b").last).to_have_text("9")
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
    expect(drafts).to_contain_text("Drafts entered: 5.")
    expect(drafts).to_contain_text("Orla succeeds at Engineer, with 2 successes.")
    expect(drafts).to_contain_text("Orla fails at Steward")
    expect(drafts).to_contain_text("DEX 7 → 5")


def test_two_late_drafts_take_one_press_each_and_no_sheet_covers_them(devices):
    devices.set_up(CAST)
    other = devices.gm(colleague=True)
    other.press("Fight", other.page.locator(".tools"))
    for name in ("Ana", "Bo", "Thug"):
        other.pick(name)
    other.press("Start the fight")
    expect(other.page.get_by_role("heading", name="The fight")).to_be_visible()
    gm = devices.gm(size=SMALL_PHONE)
    wifi = Range(gm.page)
    wifi.leave(gm.page)
    for name, weapon in (("Ana", "Pistol"), ("Bo", "Unarmed")):
        gm.pick(name)
        gm.press(weapon)
        gm.pick("Thug")
        gm.face(10)
    other.press("End round", other.page.locator(".tools"))
    wifi.come_back()
    drafts = gm.page.locator("#drafts")
    expect(drafts).to_contain_text("Drafts that need you: 2.")
    expect(gm.panel).to_be_hidden()
    for count in (1, 2):
        gm.press("Count it for round 1", drafts)
        expect(drafts.locator("[data-count=entered] b")).to_have_text(str(count))
        gm.settle()


def test_the_draft_pad_means_what_the_desks_pad_does(devices):
    devices.set_up(CAST)
    gm = devices.gm()
    wifi, pads = Range(gm.page), []
    for _ in ("in range", "out of range"):
        gm.pick("Ana")
        gm.press("Pistol")
        gm.pick("Bo")
        expect(gm.panel.locator(".face").first).to_contain_text("miss")
        pads.append(gm.panel.locator(".face").all_inner_texts())
        gm.page.keyboard.press("Escape")
        gm.pick("Cy")
        gm.press("Lore")
        pads.append(gm.panel.locator(".face").all_inner_texts())
        wifi.leave(gm.page)
    assert pads[:2] == pads[2:]
    gm.panel.get_by_label("Target").fill("3")
    expect(gm.panel.locator(".face[value='2']")).to_contain_text("success")


def test_a_browser_that_refuses_storage_does_not_say_that_drafts_are_kept(devices):
    devices.set_up(CAST)
    gm = devices.gm(size=SMALL_PHONE)
    gm.page.context.add_init_script(NO_STORAGE)
    wifi = Range(gm.page)
    wifi.leave(gm.page)
    gm.pick("Bo")
    gm.press("−1")
    expect(gm.result).to_contain_text("lost if this page is closed", use_inner_text=True)
    expect(gm.result).not_to_contain_text("Kept", use_inner_text=True)
    wifi.come_back()
    gm.expect_health("Bo", 19)
