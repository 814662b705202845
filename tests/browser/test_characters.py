"""The table of characters and a character's page, with two GMs at once."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.devices import DESK, PHONE
from tests.browser.page_checks import LOOKS, faults

pytestmark = pytest.mark.slow

CAST = """
weapons.Knife = { skill = "Melee", damage = 2 }
merits.Hunch = { uses = 1 }
items.Credits = {}
characters.Ana = { skills = { Melee = 2, Ranged = 1 }, merits = ["Hunch"], items = { Credits = 5 } }
characters.Bo = {}
characters.Thug = { kind = "npc" }
"""


def open_sheet(devices, size=DESK, **options):
    gm = devices.gm("characters/", size, **options)
    gm.page.get_by_role("link", name="Ana").click()
    gm.page.wait_for_load_state()
    return gm


def edit(gm, title):
    gm.tap(gm.page.get_by_role("link", name=f"Edit {title}"))


def more(gm, words):
    gm.tap(gm.page.locator("#character-heading summary"))
    gm.tap(gm.page.locator("#character-heading .menu").get_by_text(words, exact=True))


def test_typing_in_one_part_outlasts_a_colleagues_edit_a_portrait_and_retiring(devices):
    devices.set_up(CAST, started=False)
    mine, theirs = (open_sheet(devices, colleague=each) for each in (False, True))
    page = mine.page
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    edit(mine, "GM notes")
    page.keyboard.type("Owes the Guild")

    edit(theirs, "Carries")
    theirs.page.get_by_role("combobox").first.select_option(label="Knife")
    theirs.press("Save", theirs.page)
    expect(page.locator("#part-carries")).to_contain_text("Knife")
    expect(page.get_by_role("textbox", name="GM notes")).to_be_focused()

    Image.new("RGB", (40, 40), "teal").save(picture := io.BytesIO(), "PNG")
    more(mine, "Portrait")
    page.get_by_label("A photograph").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    mine.press("Use this picture", page)
    expect(page.locator("img.avatar")).to_have_js_property("naturalWidth", 40)
    more(mine, "Retire")
    expect(page.locator("#character-heading .chip")).to_have_text("Retired")

    mine.press("Save", page.locator("#part-notes"))
    expect(theirs.page.locator("#part-notes p")).to_have_text("Owes the Guild")
    expect(page.locator(".editing, .unsent")).to_have_count(0)


def test_a_save_that_fails_says_so_and_cancel_forgets_the_typing(devices):
    devices.set_up(CAST, started=False)
    gm = open_sheet(devices, PHONE)
    page = gm.page
    edit(gm, "GM notes")
    page.keyboard.type("Owes the Guild")
    page.route("**/edit/notes/", lambda route: route.abort(), times=1)
    gm.press("Save", page)
    expect(page.locator("#reply").get_by_text("No answer came")).to_be_in_viewport()
    expect(page.get_by_role("textbox", name="GM notes")).to_have_value("Owes the Guild")
    gm.tap(page.get_by_role("link", name="Cancel"))
    edit(gm, "GM notes")
    expect(page.get_by_role("textbox", name="GM notes")).to_be_empty()
    expect(page.locator(".unsent")).to_have_count(0)


def test_a_number_that_cannot_be_read_is_not_sent_as_none(devices):
    devices.set_up(CAST, started=False)
    gm = open_sheet(devices)
    edit(gm, "Carries")
    count = gm.page.get_by_role("spinbutton", name="Credits")
    count.press("End")
    count.press_sequentially("+50")
    gm.press("Save", gm.page)
    expect(count).to_be_focused()
    gm.page.reload()
    expect(gm.page.locator("#part-carries .item")).to_have_text([re.compile(r"Credits\s+5")])


def test_a_refused_part_does_not_make_a_saved_one_seem_unsent_and_a_deletion_is_named(devices):
    devices.set_up(CAST, started=False)
    gm = open_sheet(devices)
    page = gm.page
    edit(gm, "Skills")
    page.get_by_role("spinbutton", name="Melee").fill("99")
    gm.press("Save", page)
    edit(gm, "Ana")
    page.get_by_label("Species", exact=True).fill("Narn")
    gm.press("Save", page.locator("#part-identity"))
    expect(page.get_by_role("link", name="Edit Ana")).to_be_focused()
    assert "Narn" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    colleague = open_sheet(devices, colleague=True)
    more(colleague, "Delete…")
    colleague.page.get_by_role("button", name="Delete for good").click()
    expect(colleague.page.get_by_text("Ana is deleted.")).to_be_visible()
    gm.press("Save", page)
    expect(page.locator("#reply .error")).to_contain_text("This has been deleted")


def test_a_characters_page_offers_no_undo_of_play(devices):
    devices.set_up(CAST)
    desk = devices.gm()
    desk.pick("Ana")
    desk.press("−1")
    gm = open_sheet(devices)
    expect(gm.page.get_by_role("button", name="Undo")).to_have_count(0)
    gm.page.keyboard.press("u")
    gm.settle()
    desk.press("−1")
    desk.expect_health("Ana", 2)


def test_every_part_is_accessible_when_open(devices):
    devices.set_up(CAST, started=False)
    gm = open_sheet(devices)
    for title in ("Ana", "Skills", "Merits", "Carries", "Lasting conditions", "GM notes"):
        edit(gm, title)
    for words in ("Change the player", "Portrait", "Record a death", "Delete…"):
        more(gm, words)
    gm.page.get_by_text("What it does, and who sees it").click()
    expect(gm.page.locator(".editing")).to_have_count(10)
    assert faults(gm.page, LOOKS[:4]) == []


def test_the_table_is_filtered_and_acted_on_and_search_finds_a_character_from_another_page(devices):
    devices.set_up(CAST, started=False)
    gm = devices.gm("characters/")
    page, names = gm.page, gm.page.locator("#cast tbody th a")
    page.get_by_label("Show").select_option("pc")
    expect(names).to_have_text(["Ana", "Bo"])
    page.reload()
    expect(names).to_have_text(["Ana", "Bo"])
    page.get_by_label("Tick all").check()
    page.get_by_text("Move to a faction").click()
    assert faults(page) == []
    page.set_viewport_size({"width": DESK[0], "height": DESK[1]})
    page.get_by_label("Faction to move them to").fill("Docks")
    page.keyboard.press("Enter")
    expect(page.locator("#cast .faction")).to_have_text(["Docks", "Docks"])
    expect(names).to_have_text(["Ana", "Bo"])

    page.get_by_role("link", name="Story").click()
    page.get_by_label("Find a character or player").fill("thu")
    page.locator("#found").get_by_role("link", name="Thug").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Thug")
