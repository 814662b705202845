"""An application, on the applicant's phone and at the desk."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.browser.waiting import only_button

pytestmark = pytest.mark.slow

OPEN_THE_LINK = """
from characters.catalogue import samples
from characters.joining import applications
from characters.models import Campaign
campaign = Campaign.objects.get(public_id={!r})
samples.stock(campaign)
campaign.details.create(name="Backstory", long=True, seen_by="player")
applications.set_open(campaign, True)
"""
STORY = "\n\n".join(["Born on Mars, and sent away before the riots. " * 6] * 10) + "The end."


def start(devices):
    devices.set_up("", started=False)
    devices.server.python(OPEN_THE_LINK.format(devices.campaign_id))
    desk, phone = devices.gm("set-up/applications/").page, devices.screen()
    phone.goto(link := desk.locator("main code").inner_text())
    phone.get_by_label("Your name").fill("Sam")
    phone.get_by_label("Their name").fill("Cy")
    return desk, phone, link


def test_it_is_sent_back_found_again_changed_and_approved(devices):
    desk, phone, link = start(devices)
    phone.get_by_label("Their name").press("Enter")
    phone.get_by_label("Backstory").focus()
    phone.keyboard.insert_text(STORY)
    Image.new("RGB", (300, 500), "teal").save(photo := io.BytesIO(), "PNG")
    phone.get_by_label("A portrait").set_input_files(
        {"name": "me.png", "mimeType": "image/png", "buffer": photo.getvalue()}
    )
    phone.get_by_label("Piloting").select_option("3")
    expect(phone.locator(".save")).to_contain_text("8 XP left")
    expect(desk.locator("#nobody")).to_be_visible()
    only_button(phone, "Send it")

    desk.get_by_text("Read 542 words").click()
    expect(desk.locator("#queue dd p:visible")).to_have_count(10)
    desk.get_by_text("Read 542 words").click()
    expect(desk.locator("#queue img")).to_have_js_property("naturalWidth", 300)
    desk.get_by_text("Send back or decline").click()
    desk.get_by_label("A note for the player").fill("Which species?")
    check_page(desk)
    only_button(desk, "Send back for changes")
    expect(desk.locator("#sent-back > summary")).to_contain_text("(1)")

    phone.goto(link)
    expect(phone.locator("main")).to_contain_text("Sent back for changes")
    check_page(phone)
    phone.get_by_role("link", name="Open it").click()
    expect(phone.locator("main")).to_contain_text("Which species?")
    check_page(phone)
    phone.get_by_role("link", name="Change it").click()
    expect(phone.get_by_label("Backstory")).to_have_value(STORY)
    phone.get_by_label("Species").fill("Narn")
    phone.get_by_label("Their name").fill("Cy Voss")
    check_page(phone)
    only_button(phone, "Send it")

    expect(desk.locator("#queue > section")).to_contain_text("Narn")
    expect(desk.get_by_label("Character", exact=True)).to_have_value("Cy Voss")
    only_button(desk, "Approve")
    phone.get_by_role("link", name="Open my sheet").click()
    expect(phone.locator("img.avatar")).to_have_js_property("naturalWidth", 300)


def test_back_corrects_it_and_it_is_withdrawn(caching_devices):
    desk, phone, _link = start(caching_devices)
    only_button(phone, "Send it")
    expect(phone.get_by_text("Sent, and waiting for a GM")).to_be_visible()
    with phone.expect_event("framenavigated"):
        phone.evaluate("setTimeout(() => history.back())")
    phone.get_by_label("Your name").fill("Sam")
    phone.get_by_label("Their name").fill("Cyd")
    only_button(phone, "Send it")
    expect(phone.get_by_role("alert")).to_contain_text("You have already applied with Cy.")
    only_button(phone, "Replace it")
    expect(desk.locator("#queue h2")).to_have_text(["Cyd"])

    phone.get_by_text("Withdraw it", exact=True).click()
    only_button(phone, "Withdraw and delete it")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Your application is withdrawn")
    expect(desk.locator("#nobody")).to_be_visible()


def test_a_gm_declines_it_with_a_note(devices):
    desk, phone, _link = start(devices)
    only_button(phone, "Send it")
    desk.get_by_text("Send back or decline").click()
    desk.get_by_label("A note for the player").fill("We are full")
    only_button(desk, "Decline and delete it")
    expect(desk.locator(".outcome")).to_contain_text("Declined")
    phone.reload()
    expect(phone.locator("main")).to_contain_text("We are full")
