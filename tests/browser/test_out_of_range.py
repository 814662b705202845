"""What a page shows while it is out of range, and copying out what waits."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.network import Range
from tests.browser.page_checks import faults_without_waiting

pytestmark = pytest.mark.slow

SMALL_PHONE = (360, 640)
CAST = """
weapons.Pistol = { skill = "Ranged", damage = 2 }
merits.Hunch = { uses = 2 }
characters.Ana = { health = 9, skills = { Ranged = 2 }, weapons = ["Pistol"], merits = ["Hunch"] }
characters.Bo = { health = 20 }
characters.Cy = { health = 2, skills = { Lore = 1 } }
characters.Dee = { skills = { Medicine = 2 } }
characters.Thug = { kind = "npc", health = 9 }
"""


def is_uncovered(locator):
    return locator.evaluate("""(element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const over = (box) => box.top < y + height && y < box.bottom && box.left < x + width && x < box.right;
        const covers = [...document.querySelectorAll(".dispatches .notice, #panel")];
        return y + height <= innerHeight && !covers.some((each) => over(each.getBoundingClientRect()));
    }""")


def test_a_die_tapped_as_range_drops_leaves_a_small_phone_usable(devices):
    devices.set_up(CAST)
    gm = devices.gm(size=SMALL_PHONE)
    wifi = Range(gm.page)
    gm.pick("Ana")
    gm.press("Pistol")
    gm.pick("Bo")
    wifi.context.set_offline(True)
    gm.click(gm.panel.locator(".face[value='9']"))
    wifi.leave(gm.page)
    gm.click(gm.panel.get_by_role("button", name="Close"))
    gm.page.evaluate("scrollTo(0, 0)")
    assert is_uncovered(gm.page.locator(".tile").first)

    gm.click(gm.tile("Cy"))
    gm.click(gm.panel.get_by_role("button", name="Note"))
    gm.panel.get_by_label("Only GMs see notes").fill("The cellar floods")
    gm.click(gm.panel.get_by_role("button", name="Keep the draft"))
    gm.click(gm.page.get_by_role("button", name="Copy as text"))
    copy = gm.page.get_by_label("Waiting taps and drafts")
    expect(copy).to_have_value(
        re.compile(r"\d\d:\d\d .*Ana.*Bo.*9.*Pistol\n\d\d:\d\d Cy · Note · The cellar floods$")
    )


@pytest.mark.parametrize("is_calling", [False, True], ids=["calm", "an alert"])
def test_the_notice_covers_nothing_needed_on_a_small_phone_and_moves_nothing(devices, is_calling):
    devices.set_up(CAST)
    gm, ana = devices.gm(size=SMALL_PHONE), devices.phone("Ana", size=SMALL_PHONE)
    if is_calling:
        ana.get_by_role("button", name="Call a GM").click()
        expect(gm.alerts).to_contain_text("Calling a GM")
    needed = {
        gm.page: "#find, #undo, .alert:not(.calm), .heading select, .tile, .tools summary",
        ana: "#name, #vitals",
    }
    ranges = {gm.page: Range(gm.page), ana: Range(ana, "/live/")}
    parts = [part for page, selector in needed.items() for part in page.locator(selector).all()]
    places = [part.bounding_box()["y"] for part in parts]
    for wifi in ranges.values():
        wifi.context.set_offline(True)
    for page, wifi in ranges.items():
        wifi.leave(page)
    assert [part.bounding_box()["y"] for part in parts] == places
    assert [part for part in parts if not is_uncovered(part)] == []


def test_a_players_own_marks_count_down_out_of_range_under_one_notice(devices):
    devices.set_up(
        'settings = { dice = "none", players_mark_health = true }\ncharacters.Ana = { health = 5 }'
    )
    gm, ana = devices.gm(), devices.phone("Ana")
    wifi, marks = Range(ana, "/live/"), ana.locator("#marks")
    wifi.context.set_offline(True)
    for _ in range(3):
        marks.get_by_role("button", name="−1").click()
    expect(marks.locator("b")).to_have_text("2")
    wifi.leave(ana)
    marks.get_by_role("button", name="−1").click()
    expect(marks.locator("b")).to_have_text("1")
    marks.get_by_role("button", name="Undo").click()
    expect(marks.locator("b")).to_have_text("2")
    expect(ana.locator("#vitals")).to_contain_text("2 of 5")
    expect(ana.locator(".dispatches .notice:visible")).to_have_count(1)
    assert faults_without_waiting(ana) == []
    wifi.come_back()
    expect(ana.locator("#outbox [data-state]")).to_have_count(0)
    gm.expect_health("Ana", 2)
    expect(ana.locator("#vitals")).to_contain_text("2 of 5")
    expect(marks.locator("b")).to_have_text("2")


def test_a_waiting_test_is_copied_with_its_skill_and_its_reply_covers_no_question(devices):
    devices.set_up(CAST)
    gm = devices.gm(size=SMALL_PHONE)
    wifi = Range(gm.page)
    gm.pick("Cy")
    gm.press("Lore")
    wifi.context.set_offline(True)
    gm.click(gm.panel.locator(".face[value='9']"))
    wifi.leave(gm.page)
    gm.click(gm.panel.get_by_role("button", name="Close"))
    gm.click(gm.tile("Dee"))
    gm.click(gm.panel.get_by_role("button", name="+1"))
    gm.click(gm.page.get_by_role("button", name="Copy as text"))
    copied = gm.page.get_by_label("Waiting taps and drafts").input_value()
    gm.click(gm.panel.get_by_role("button", name="Close"))
    wifi.come_back()
    expect(gm.page.locator("#asking")).to_contain_text("Dee is not hurt")
    expect(gm.panel).to_be_hidden()
    assert "Lore" in copied
