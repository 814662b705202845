import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

CAST = """
characters.Ana = { skills = { Melee = 2 } }
characters.Bo = { health = 1 }
characters.Cy = {}
"""


def drop_bo_and_declare(gm):
    gm.pick("Ana")
    gm.press("Unarmed")
    gm.pick("Bo")
    gm.face(5)
    gm.pick("Bo")
    gm.press("Declare a kill")
    gm.pick("Cy")


def test_an_old_entry_moves_to_another_target_and_the_correction_is_undone(devices):
    devices.set_up(CAST)
    gm, phone = devices.gm(), devices.phone("Bo")
    drop_bo_and_declare(gm)
    expect(phone.locator("main")).to_contain_text("Someone is killing you")

    with gm.budget(5):
        gm.tap(gm.page.get_by_role("link", name="Log"))
        entry = gm.page.locator("#entry-3")
        gm.press("Change", entry)
        gm.taps += 2  # opening the list, and choosing
        gm.panel.get_by_label("Whom").select_option(label="Cy")
        expect(gm.panel).to_contain_text("Bo would be conscious, not unconscious.")
        expect(gm.panel).to_contain_text("“Cy declares a kill on Bo” at")
        gm.press("Amend it")
    expect(entry.locator("s")).to_have_text("Ana hits Bo for 1.")
    expect(entry).to_contain_text("Ana hits Cy for 1.")
    expect(entry).to_contain_text("Amended by gm")
    expect(phone.locator("#fate")).to_be_empty()

    gm.press("Undo", gm.page.locator("#undo"))
    expect(gm.panel).to_contain_text("would count again")
    gm.press("Undo it")
    expect(phone.locator("main")).to_contain_text("Someone is killing you")


def test_a_stale_preview_is_shown_again(devices):
    devices.set_up(CAST)
    gm, colleague = devices.gm(), devices.gm(colleague=True)
    drop_bo_and_declare(gm)
    gm.press("Change", gm.page.locator("#entry-3"))
    gm.press("Strike it")
    expect(gm.panel).to_contain_text("would be struck")
    colleague.press("Confirm", colleague.alerts)
    colleague.press("Bo dies")
    gm.press("Strike it")
    expect(gm.panel).to_contain_text("More has happened")
    expect(gm.panel).to_contain_text("Bo would be conscious, not dead.")
    expect(colleague.tile("Bo")).to_contain_text("Dead")
    gm.press("Strike it")
    colleague.expect_health("Bo", 1)
