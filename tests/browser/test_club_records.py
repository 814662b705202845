"""From a club's own files and new players to a game."""

import io
import os

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.devices import PHONE
from tests.browser.page_checks import check_page
from tests.browser.waiting import link, only_button
from tests.characters.spreadsheets.helpers import SAMPLES

pytestmark = pytest.mark.slow

STOCK = """
from characters.catalogue import samples
from characters.models import Campaign
samples.stock(Campaign.objects.get(public_id={!r}))
"""


@pytest.fixture
def club(devices):
    devices.set_up("", started=False)
    devices.server.python(STOCK.format(devices.campaign_id))
    return devices


def test_a_forms_responses_reach_a_running_session_with_no_edit_to_the_file(club):
    gm = club.gm("import/")
    page = gm.page
    page.locator("[type=file]").set_input_files(SAMPLES / "club/form-responses.csv")
    expect(page.locator("#verdict")).to_contain_text("2 new")
    expect(page.locator("#preview")).to_contain_text("Row 4 is a later response")
    check_page(page)
    page.get_by_label("Which faction do you belong to?").select_option(label="Species")
    expect(page.locator(".cells").first).to_contain_text("SpeciesEmbassies")
    page.get_by_label("Which faction do you belong to?").select_option(label="Faction")
    expect(page.locator(".cells").first).to_contain_text("FactionEmbassies")
    page.get_by_role("button", name="Apply this import").click()
    expect(page.get_by_role("button", name="Undo that import")).to_be_visible()

    gm.press("Start a session with 2", page)
    gm.pick("Ren Adeyo")
    gm.panel.get_by_text("About them").click()
    expect(gm.panel).to_contain_text("one@example.org")
    gm.press("Piloting 3")
    gm.face(3)
    expect(gm.result).to_contain_text("Ren Adeyo succeeds at Piloting")


def test_pasted_characters_take_one_tap_on_a_phone_and_a_new_gun_is_asked_about(club):
    page = club.gm("import/", size=PHONE).page
    rows = "".join(f"Guard {n}\tPlayer {n}\t2\tZapper\tTea\tMars\n" for n in range(12))
    box = page.get_by_label("Paste cells")
    box.fill(f"Name\tPlayer\tRanged\tWeapons\tDrink\tHome\n{rows}")
    for keys in ("ControlOrMeta+a", "ControlOrMeta+x", "ControlOrMeta+v"):
        box.press(keys)
    expect(page.locator("#verdict")).to_contain_text("12 new")
    expect(page.locator("#left-out")).to_contain_text("Drink · Home")
    page.get_by_label("Zapper").select_option(label="Ranged, damage 4")
    expect(page.get_by_role("region", name="Also added")).to_contain_text("Ranged, damage 4")
    page.get_by_text("Keep a column").click()
    page.get_by_label("Drink").select_option(label="Add it to the GM notes")
    expect(page.locator("#left-out")).not_to_contain_text("Drink")
    expect(page.get_by_label("Home", exact=True)).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Apply this import").click()
    expect(page.get_by_role("heading", name="Imported: 12 new")).to_be_visible()
    check_page(page)
    expect(box).to_be_empty()
    expect(page.get_by_role("button", name="Start a session with 12")).to_be_visible()


def test_a_workbooks_next_tab_follows_and_a_row_is_left_out_and_it_is_undone(club):
    page = club.gm("import/").page
    page.locator("[type=file]").set_input_files(SAMPLES / "club.ods")
    page.get_by_label("Leave out Sil Marr").click()
    expect(page.locator("#verdict")).to_contain_text("1 new")
    page.get_by_role("button", name="Apply this import").click()
    expect(page.locator("#preview")).to_contain_text("“NPCs” looks like a roster too")
    page.get_by_role("button", name="Apply this import").click()
    expect(page.locator("#preview")).to_contain_text("“Broken” looks like a roster too")
    page.reload()
    only_button(page, "Undo that import")
    expect(page.get_by_text("The import is undone.")).to_be_visible()
    page.locator("[type=file]").set_input_files(SAMPLES / "club.ods")
    expect(page.locator("#verdict")).to_contain_text("2 new")


def test_a_new_player_joins_adds_a_portrait_and_asks_for_a_skill(club):
    desk = club.gm("set-up/applications/").page
    desk.get_by_role("button", name="Make a link").click()
    phone = club.screen()
    phone.goto(desk.locator("main code").inner_text())
    phone.get_by_label("Your name").fill("Sam")
    phone.get_by_label("Their name").fill("Cy")
    phone.get_by_label("Piloting").select_option("3")
    expect(phone.locator(".save")).to_contain_text("8 XP left")
    check_page(phone)
    only_button(phone, "Send it")

    desk.get_by_label("Character", exact=True).fill("Cy Voss")
    check_page(desk)
    desk.get_by_role("button", name="Approve").click()
    expect(desk.locator(".outcome")).to_contain_text("Sam has joined")
    phone.reload()
    phone.get_by_role("link", name="Open my sheet").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Cy Voss")

    # Far larger than any other request that a phone may send.
    Image.frombytes("L", (1000, 1000), os.urandom(10**6)).save(noise := io.BytesIO(), "PNG")
    link(phone, "Add a portrait")
    phone.get_by_label("A photograph").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": noise.getvalue()}
    )
    only_button(phone, "Use this picture")
    phone.get_by_role("link", name="Back to my sheet").click()
    expect(phone.locator("img.avatar")).to_have_js_property("naturalWidth", 512)

    queue = club.gm("set-up/requests/").page
    phone.get_by_role("link", name="XP and purchases").click()
    phone.get_by_role("button", name="Ask Melee 1").click()
    queue.get_by_label("Tell the player why not").fill("Half a thou")
    expect(phone.locator(".htmx-settling")).to_have_count(0)
    phone.get_by_role("button", name="Ask Ranged 1").click()
    expect(queue.get_by_role("heading", name="Ranged 1")).to_be_visible()
    expect(queue.get_by_label("Tell the player why not").first).to_have_value("Half a thou")
    queue.get_by_role("button", name="Approve").last.click()
    expect(queue.locator(".outcome")).to_contain_text("Cy Voss now has Ranged 1")
    expect(phone.get_by_role("button", name="Withdraw Ranged 1")).to_have_count(0)
    expect(phone.locator(".chip.well")).to_have_count(1)
