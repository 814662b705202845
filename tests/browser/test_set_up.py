"""Between sessions, in Chromium and on the real server."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import DESK
from tests.browser.page_checks import LOOKS, faults
from tests.support.factories import PASSWORD
from tests.support.server import Server

pytestmark = pytest.mark.slow


@pytest.fixture
def server(chromium, tmp_path):
    """One of its own, since the journey starts from the first run."""
    with Server(tmp_path) as server:
        yield server


@pytest.fixture
def desk(devices, server):
    page = devices.screen(DESK, base_url=server.url, timezone_id="Australia/Melbourne")
    page.on(
        "console", lambda line: "Content Security" in line.text and devices.script_errors.append(line.text)
    )
    page.goto(server.links["Desk"])
    assert faults(page) == []
    page.locator("[name=username]").fill("organiser")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")
    return page


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def inspect(page):
    page.wait_for_load_state()
    assert faults(page, LOOKS[::3]) == []


def test_from_the_first_run_to_an_approved_request(devices, server, desk):
    expect(desk.get_by_label("Time zone")).to_have_value("Australia/Melbourne")
    desk.get_by_label("Name").fill("Meridian")
    inspect(desk)
    press(desk, "Create the campaign")
    hub = desk.url

    follow(desk, "Type one in")
    desk.get_by_role("textbox", name="Name", exact=True).fill("Priya")
    desk.get_by_label("Player", exact=True).fill("Robin")
    desk.get_by_label("Piloting").fill("1")
    desk.get_by_label("Armour worn").select_option(label="Flak vest")
    press(desk, "+ Merit")
    desk.locator("#id_held_merits-0-merit").select_option(label="Nimble")
    expect(desk.locator(".totals")).to_contain_text("8 = 6 + Flak vest 1 + Nimble 1")
    press(desk, "Save and stay")
    inspect(desk)

    follow(desk, "Builder and XP")
    desk.get_by_label("XP", exact=True).fill("20")
    desk.get_by_label("Reason", exact=True).fill("Backstory")
    press(desk, "Award")
    expect(desk.locator(".purse")).to_contain_text("20 XP")
    desk.get_by_role("button", name="Buy Piloting 2").dblclick(delay=100)
    expect(desk.locator(".purse")).to_contain_text("16 XP")
    inspect(desk)

    token = server.python("from characters.models import Player; print(Player.objects.get().token)").strip()
    phone = devices.screen()
    phone.context.add_cookies([{"name": "player", "value": token, "url": server.url}])
    phone.goto(hub.replace("set-up/", "phone/1/xp/"))
    phone.context.set_offline(True)
    press(phone, "Ask Piloting 3")
    expect(phone.get_by_role("alert")).to_contain_text("No answer came")
    phone.context.set_offline(False)
    press(phone, "Ask Piloting 3")
    expect(phone.locator(".purse")).to_contain_text("10 XP")
    inspect(phone)

    desk.goto(hub)
    inspect(desk)
    follow(desk, "Answer")
    inspect(desk)
    press(desk, "Approve for 6 XP")
    expect(desk.get_by_text("Priya now has Piloting 3.")).to_be_visible()
    desk.goto("/admin/characters/character/")
    expect(desk.locator("#result_list")).to_contain_text("Piloting 3")
    inspect(desk)
