"""Between sessions, in Chromium and on the real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import DESK, Gm
from tests.browser.page_checks import LOOKS, check_page, faults
from tests.browser.waiting import button, link, settle
from tests.support.factories import PASSWORD
from tests.support.server import Server

pytestmark = pytest.mark.slow

OTHERS = ["Anselm", "Neve", "Joss", "Mei", "Osei", "Lio", "Rana", "Emeric", "Tova", "Corvin", "Inês"]
TWELVE = "\n".join(
    [
        "Character\tPlayer\tSkills\tWeapon",
        "Ysolde Marr\tSam\tRanged 2, Diplomacy 3\tPistol",
        *(f"{name}\tPlayer {n}\tMelee 1\tKnife" for n, name in enumerate(OTHERS)),
    ]
)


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
    settle(page)
    return page


def inspect(page):
    check_page(page, LOOKS[::3])


def open_part(gm, title):
    gm.tap(gm.page.get_by_role("link", name=f"Edit {title}"))
    return gm.page.locator(".part.editing")


def test_twelve_characters_are_pasted_a_gun_corrected_and_a_session_started_in_twelve_taps(desk):
    """A choice from a list is two taps. Typing, in a box that has the focus, is none."""
    gm = Gm(desk)

    def tap(role, name):
        gm.tap(desk.get_by_role(role, name=name).first)

    # The first tap made the account.
    with gm.budget(11):
        expect(desk.get_by_label("Name", exact=True)).to_be_focused()
        desk.keyboard.type("Meridian")
        tap("button", "Create the campaign")
        inspect(desk)
        tap("link", "Import a spreadsheet")
        expect(desk.locator("[name=pasted]")).to_be_focused()
        desk.keyboard.insert_text(TWELVE)
        for keys in ("ControlOrMeta+a", "ControlOrMeta+x", "ControlOrMeta+v"):
            desk.keyboard.press(keys)
        tap("button", "Apply this import")
        expect(desk.get_by_role("link", name="See the characters")).to_be_visible()
        tap("searchbox", "Find a character")
        desk.keyboard.type("ysolde\n")
        carries = open_part(gm, "Carries")
        gm.tap(carries.get_by_label("Remove Pistol"))
        gm.taps += 2
        carries.get_by_role("combobox").first.select_option(label="Rifle")
        tap("button", "Save")
        expect(desk.locator("#part-carries .item")).to_have_text([re.compile("Rifle")])
        tap("link", "Home")
        tap("button", "Start with all 12")
    expect(desk.locator(".tile")).to_have_count(12)
    gm.pick("Ysolde Marr")
    expect(gm.panel.get_by_role("button", name="Rifle")).to_be_visible()


def test_from_the_first_run_to_an_approved_request(devices, server, desk):
    expect(desk.get_by_label("Time zone")).to_have_value("Australia/Melbourne")
    desk.get_by_label("Name").fill("Meridian")
    inspect(desk)
    button(desk, "Create the campaign")
    home, gm = desk.url, Gm(desk)

    link(desk, "Type them in")
    desk.get_by_label("Name", exact=True).fill("Priya")
    desk.get_by_label("Player, if you know").fill("Robin")
    inspect(desk)
    desk.keyboard.press("Enter")
    settle(desk)
    link(desk, "Priya")
    open_part(gm, "Skills").get_by_label("Piloting").fill("1")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("link", name="Edit Skills")).to_be_focused()
    for title, added in (("Carries", "Flak vest"), ("Merits", "Nimble")):
        open_part(gm, title).get_by_role("combobox").first.select_option(label=added)
        inspect(desk)
        gm.press("Save", desk)
    expect(desk.locator(".figures")).to_contain_text("Defence8")

    link(desk, "Spend XP")
    desk.get_by_label("XP", exact=True).fill("20")
    desk.get_by_label("Reason", exact=True).fill("Backstory")
    button(desk, "Award")
    expect(desk.locator(".purse")).to_contain_text("20")
    desk.get_by_role("button", name="Buy Piloting 2").dblclick(delay=100)
    expect(desk.locator(".purse")).to_contain_text("16")
    inspect(desk)

    token = server.python("from characters.models import Player; print(Player.objects.get().token)").strip()
    phone = devices.screen()
    phone.context.add_cookies([{"name": "player", "value": token, "url": server.url}])
    phone.goto(f"{home}phone/1/xp/")
    phone.context.set_offline(True)
    button(phone, "Ask Piloting 3", exact=False)
    expect(phone.get_by_role("alert")).to_contain_text("No answer came")
    phone.context.set_offline(False)
    button(phone, "Ask Piloting 3", exact=False)
    expect(phone.locator(".purse")).to_contain_text("10 XP")
    inspect(phone)

    desk.goto(home)
    inspect(desk)
    link(desk, "Review", exact=False)
    inspect(desk)
    button(desk, "Approve for 6 XP")
    expect(desk.get_by_text("Priya now has Piloting 3.")).to_be_visible()
    link(desk, "Characters")
    expect(desk.locator("#cast")).to_contain_text("Piloting 3")
    inspect(desk)
