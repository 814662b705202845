"""A night that is planned ahead, and what reaches which phone."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.devices import DESK, PHONE
from tests.browser.page_checks import faults
from tests.browser.waiting import button, link
from tests.resolution.support.club import CLUB

pytestmark = pytest.mark.slow


def write_handout(page, title, *to):
    link(page, "Write a handout")
    page.get_by_label("Title").fill(title)
    page.get_by_label("Text", exact=True).fill("They are **coming**. <img src=x onerror=alert(1)>")
    page.get_by_text("Single characters").click()
    for name in to:
        page.get_by_label(name, exact=True).check()


@pytest.mark.parametrize("size", [DESK, PHONE], ids=["desk", "phone"])
def test_a_scene_is_planned_forecast_started_and_undone(devices, size):
    devices.set_up(CLUB, started=False)
    gm, phones = devices.gm(size=size), {name: devices.phone(name) for name in ("Ana", "Bo", "Cy")}
    page = gm.page
    link(page, "Story")
    link(page, "Handouts")
    write_handout(page, "Alarm", "Ana", "Bo")
    button(page, "Save")
    link(page, "Scenes")
    link(page, "Add a scene")
    page.get_by_label("Title").fill("Raiders board")
    rows, forecast = page.locator(".role"), page.locator("#forecast")
    for row, who, side in ((0, "Every PC", "Crew"), (1, "Raider", "Raiders")):
        rows.nth(row).get_by_label("Who").select_option(label=who)
        rows.nth(row).get_by_label("Side").fill(side)
    expect(forecast).to_contain_text(re.compile(r"Crew left standing\s+[5-9]\d%"))
    rows.nth(1).get_by_label("Copies").fill("5")
    expect(forecast).to_contain_text(re.compile(r"Raiders left standing\s+>99%"))
    expect(rows).to_have_count(3)
    rows.nth(2).get_by_label("Who").select_option(label="Boss")
    rows.nth(2).get_by_label("Hidden").check()
    page.get_by_label("Alarm").check()
    button(page, "Save the scene")
    expect(page.locator("#run-sheet")).to_contain_text("Raiders board")

    page.goto(f"{devices.url}/c/{devices.campaign_id}/")
    page.get_by_role("button", name="Start with all").click()
    with gm.budget(1):
        gm.press("Start", page.locator("#upcoming"))
    expect(gm.tile("Raider 5")).to_be_visible()
    expect(gm.tile("Boss")).to_contain_text("Hidden")
    for phone in phones.values():
        expect(phone.locator("#in-fight")).to_be_visible()
    notices = {name: phone.get_by_role("heading", name="A message for you") for name, phone in phones.items()}
    assert [name for name, notice in notices.items() if notice.count()] == ["Ana", "Bo"]
    ana = phones["Ana"]
    button(ana, "Open")
    expect(ana.locator("#text")).to_have_text("They are coming. <img src=x onerror=alert(1)>")

    with gm.budget(1):
        gm.press("Undo", page)
    expect(gm.tile("Raider 5")).to_have_count(0)
    expect(ana.get_by_role("heading")).to_have_text("That message isn’t here")
    expect(notices["Bo"]).to_have_count(0)
    expect(page.locator("#upcoming")).to_contain_text("Raiders board")


@pytest.mark.parametrize("size", [DESK, PHONE], ids=["desk", "phone"])
def test_a_handout_takes_two_taps_and_an_answer_comes_back(devices, size):
    devices.set_up(CLUB)
    gm, ana = devices.gm("handouts/", size), devices.phone("Ana")
    write_handout(gm.page, "Alarm", "Ana")
    button(gm.page, "Save")
    # A form is sent only after a check that the desk answers, so the click itself waits for no page.
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Alarm")
    gm.page.goto(f"{devices.url}/c/{devices.campaign_id}/")
    with gm.budget(2):
        gm.press("Tell", gm.page.locator(".tools"))
        gm.press("Alarm")
    button(ana, "Open")
    ana.get_by_label("Answer the GMs").fill("On my way")
    # A live update must keep what she has typed.
    gm.pick("Ana")
    gm.press("Tell")
    gm.panel.get_by_label("A short message").fill("Hurry")
    gm.press("Send the message")
    gm.pick("Ana")
    for _ in range(4):
        gm.press("−1")
    expect(ana.get_by_role("link", name="Something new is on your sheet")).to_be_visible()
    button(ana, "Send")
    expect(gm.alerts).to_contain_text("On my way")
    assert faults(ana) == []
    if size == PHONE:
        gm.page.locator(".all-alerts").click()
    gm.press("Seen", gm.alerts)
    expect(ana.locator("#replies")).to_contain_text("seen by a GM")
    expect(gm.alerts).not_to_contain_text("On my way")


def test_a_printed_tag_is_scanned(devices):
    devices.set_up(CLUB)
    page, ana, stranger = devices.gm("handouts/").page, devices.phone("Ana"), devices.screen()
    write_handout(page, "Crate")
    page.get_by_text("More for some readers").click()
    page.get_by_label("Needs").first.select_option(label="Key")
    page.get_by_label("What they also read").first.fill("Your key fits.")
    button(page, "Save")
    button(page, "Make a tag")
    link(page, "Print the tag")
    address = zxingcpp.read_barcode(Image.open(io.BytesIO(page.locator(".tag").screenshot()))).text
    ana.goto(address)
    expect(ana.locator("#text")).to_contain_text("Your key fits.")
    stranger.goto(address)
    expect(stranger.get_by_role("heading")).to_have_text("Open your sheet first")

    bo = devices.phone("Bo")
    link(bo, "Found a tag?")
    bo.get_by_label("The code on the tag").fill(page.locator(".tag b").inner_text())
    button(bo, "Read the tag")
    expect(bo.locator("#text")).to_contain_text("They are coming.")
    assert "key fits" not in bo.content()
    expect(devices.gm().page.locator("#side")).to_contain_text("Ana finds a tag: Crate")


def test_back_does_not_scan_a_tag_again(devices):
    devices.set_up(CLUB)
    page, ana = devices.gm("handouts/").page, devices.phone("Ana")
    write_handout(page, "Crate")
    button(page, "Save")
    button(page, "Make a tag")
    link(page, "Print the tag")
    ana.goto(zxingcpp.read_barcode(Image.open(io.BytesIO(page.locator(".tag").screenshot()))).text)
    expect(ana.locator("#text")).to_contain_text("They are coming.")
    # Deleted, so that the server would let her find it again.
    page.goto(f"{devices.url}/c/{devices.campaign_id}/messages/")
    page.get_by_role("link", name="Crate").click()
    page.get_by_text("Delete…").click()
    button(page, "Delete it and its answers for good")
    expect(ana.get_by_role("heading")).to_have_text("That message isn’t here")
    ana.go_back()
    expect(ana.get_by_label("The code on the tag")).to_have_value("")
    expect(ana.locator("#tag")).not_to_have_attribute("hx-trigger", "load")


def test_a_running_fights_forecast_waits_until_it_is_unfolded_and_then_follows_it(devices):
    devices.set_up(CLUB)
    gm = devices.gm()
    gm.press("Fight", gm.page.locator(".tools"))
    for name in ("Ana", "Raider"):
        gm.pick(name)
    gm.press("Start the fight")
    forecast, fold = gm.page.locator("#forecast"), gm.page.locator("#outcome > summary")
    expect(fold).to_have_text("Forecast")
    gm.page.evaluate("document.dispatchEvent(new Event('patched'))")
    gm.page.wait_for_timeout(600)
    assert not gm.page.evaluate("performance.getEntries().some(({ name }) => name.endsWith('/forecast/'))")
    gm.tap(fold)
    expect(forecast).to_contain_text(re.compile(r"^\s*PCs left standing\s+[23]\d%"))
    gm.press("Raider")
    gm.face(9)
    gm.press("End round", gm.page.locator(".tools"))
    expect(forecast).to_contain_text(re.compile(r"^\s*PCs left standing\s+[67]\d%"))
