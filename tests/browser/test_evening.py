import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE

CAST = """
settings.medlab_minutes = 0
weapons.Pistol = { skill = "Ranged", damage = 2 }
armour.Vest = { defence = 1 }
merits."Ace Pilot" = { turns_failure = "Piloting", uses = 3 }
characters.Ana = { skills = { Ranged = 2, Piloting = 3 }, weapons = ["Pistol"], merits = ["Ace Pilot"] }
characters.Bo = { health = 3, armour = "Vest" }
characters.Dee = { skills = { Medicine = 3 } }
"""


def test_an_evening_with_a_desk_and_a_phone(devices):
    devices.set_up(CAST, started=False)
    gm, phone = devices.gm(), devices.phone("Bo")
    sheet = phone.locator("main")
    expect(sheet).to_contain_text("No session is running")
    gm.press("Start with all 3", gm.page)
    expect(sheet).not_to_contain_text("No session is running")

    with gm.budget(3):
        gm.pick("Ana")
        gm.press("Piloting 3")
        expect(gm.panel).to_contain_text("80% success · 20% critical")
        gm.face(5)
    expect(gm.result).to_contain_text("5 + Piloting 3 = 8 against 6: success")

    with gm.budget(4):
        gm.pick("Ana")
        gm.press("Pistol")
        gm.pick("Bo")
        gm.face(7)
    expect(gm.result).to_contain_text("7 + Ranged 2 = 9 against Defence 7 (6 + Vest 1): hit, 2 damage")
    expect(sheet).to_contain_text("1 of 3")

    with gm.budget(2):
        gm.pick("Bo")
        gm.press("−1")
    expect(sheet).to_contain_text("You are unconscious")
    with gm.budget(1):
        expect(gm.page.locator("#undo button")).to_have_attribute("title", "Bo loses 1 Health.")
        gm.press("Undo", gm.page.locator("#undo"))
    expect(sheet).not_to_contain_text("You are unconscious")

    def drop_and_declare():
        gm.pick("Ana")
        gm.press("Pistol")
        gm.pick("Bo")
        gm.face(10)
        expect(gm.result).to_contain_text("Bo falls unconscious")
        with gm.budget(3):
            gm.pick("Bo")
            gm.press("Declare a kill")
            gm.pick("Ana")
        expect(sheet).to_contain_text("Someone is killing you")

    drop_and_declare()
    with gm.budget(1):
        gm.press("Interrupted", gm.alerts)
    expect(sheet).to_contain_text("You are unconscious")

    with gm.budget(4):
        gm.pick("Bo")
        gm.press("First aid")
        gm.press("Dee")
        gm.face(4)
    expect(sheet).to_contain_text("First aid used")
    expect(sheet).to_contain_text("1 of 3")

    with gm.budget(3):
        gm.pick("Bo")
        gm.press("Admit to medlab")
        gm.press("Dee")
    expect(sheet).to_contain_text("In medlab")
    with gm.budget(2):
        gm.press("Ready: roll", gm.alerts)
        gm.face(3)
    expect(sheet).to_contain_text("3 of 3")

    gm.pick("Bo")
    gm.press("−1")
    drop_and_declare()
    with gm.budget(2):
        gm.press("Confirm", gm.alerts)
        gm.press("Bo dies")
    expect(sheet).to_contain_text("You are dead")
    expect(sheet).not_to_contain_text("Ana")

    gm.pick("Ana")
    gm.press("−1")
    gm.expect_health("Ana", 3)
    gm.more("End the session")
    expect(gm.page.locator("main")).to_contain_text("Bo died, and stays dead")
    gm.press("End the session", gm.page)
    gm.press("Start with all 2", gm.page)
    gm.expect_health("Ana", 4)
    expect(gm.tile("Bo")).to_have_count(0)
    expect(sheet).to_contain_text("You are dead")


def test_a_refusal_says_why_and_offers_an_overrule(devices):
    devices.set_up(CAST.replace("medlab_minutes = 0", "medlab_minutes = 10"))
    gm = devices.gm(size=PHONE)
    gm.pick("Bo")
    gm.press("−1")
    gm.press("Admit to medlab")
    gm.press("Dee")
    expect(gm.panel.get_by_role("button", name="Medlab roll")).to_contain_text(re.compile(r"9:5\d"))
    gm.press("Medlab roll")
    expect(gm.panel).to_contain_text("Bo hasn’t been in medlab long enough.")
    gm.press("Overrule")
    gm.face(5)
    expect(gm.result).to_contain_text("Overruled: the wait in medlab.")
    gm.expect_health("Bo", 3)


def test_a_merit_is_offered_when_a_roll_fails(devices):
    devices.set_up(CAST)
    gm, phone = devices.gm(), devices.phone("Ana")
    gm.pick("Ana")
    gm.press("Piloting 3")
    gm.face(2)
    with gm.budget(1):
        gm.press("Succeed instead, with Ace Pilot 3 of 3 left")
    expect(gm.result).to_contain_text("a failure turned by Ace Pilot")
    expect(phone.locator("#merits")).to_contain_text("2 of 3 left")


def test_a_live_update_leaves_a_half_filled_form_alone(devices):
    devices.set_up(CAST)
    gm, colleague = devices.gm(), devices.gm(colleague=True)
    gm.press("Hazard", gm.page)
    gm.pick("Ana")
    gm.pick("Dee")
    cause = gm.panel.get_by_label("Cause")
    cause.fill("Deb")
    colleague.pick("Ana")
    colleague.press("−1")
    gm.expect_health("Ana", 3)
    expect(cause).to_be_focused()
    gm.page.keyboard.type("ris")
    gm.press("Deal the damage")
    expect(gm.result).to_contain_text("Debris: 1 damage to Ana and Dee.")
    colleague.expect_health("Ana", 2)
    expect(colleague.panel).to_contain_text("2 of 4")


def test_a_modifier_changes_the_odds_before_the_roll(devices):
    devices.set_up(CAST)
    gm = devices.gm()
    gm.pick("Ana")
    gm.press("Piloting 3")
    gm.press("Target: one more")
    gm.panel.get_by_text("Options").click()
    gm.panel.get_by_label("Modifier", exact=True).fill("-2")
    gm.panel.get_by_label("Reason").fill("smoke")
    gm.page.keyboard.press("Enter")
    expect(gm.panel).to_contain_text("50% success")
    gm.settle()
    gm.page.keyboard.press("6")
    expect(gm.result).to_contain_text("6 + Piloting 3 − 2 (smoke) = 7 against 7: success")


def test_the_desk_by_keyboard_alone(devices):
    devices.set_up(CAST)
    gm = devices.gm()

    def keys(*presses):
        for each in presses:
            (gm.page.keyboard.press if each in ("Enter", "Escape") else gm.page.keyboard.type)(each)
            gm.settle()

    keys("/", "an", "Enter", "a", "/", "2", "Enter", "0")
    expect(gm.result).to_contain_text("Ana hits Bo with Pistol for 2.")
    keys("/", "BO", "Enter", "-", "k", "/", "ana", "Enter")
    expect(gm.alerts).to_contain_text("Bo by Ana")
    keys("u")
    expect(gm.alerts).not_to_contain_text("Kill declared")
    keys("n", "Watch the airlock")
    gm.page.keyboard.press("Tab")
    keys("Enter")
    expect(gm.page.locator("#side")).to_contain_text("Note: Watch the airlock")
    keys("?")
    expect(gm.page.get_by_role("dialog")).to_be_visible()


def test_a_small_laptop_shows_every_tool(devices):
    devices.set_up(CAST)
    gm = devices.gm(size=(1280, 720))
    gm.page.locator(".tools").get_by_text("More").click()
    for tool in gm.page.locator(".tools :is(button, a)").all():
        expect(tool).to_be_in_viewport(ratio=1)


def test_a_phone_follows_a_character_that_its_player_is_given(devices):
    devices.set_up(CAST)
    gm, phone = devices.gm(), devices.phone("Bo")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Bo")
    devices.server.python(f"""
        from characters.campaigns.edits import after_edit
        from characters.models import Player
        player = Player.objects.get(token={devices.tokens["Bo"]!r})
        player.characters.clear()
        player.campaign.characters.filter(name="Dee").update(player=player)
        after_edit(player.campaign, None)
    """)
    expect(phone.get_by_role("heading", level=1)).to_have_text("Dee")
    gm.pick("Dee")
    gm.press("−1")
    expect(phone.locator("#vitals")).to_contain_text("3 of 4")


@pytest.mark.slow
def test_starting_for_the_door_lands_there_however_slowly_it_loads(devices):
    devices.set_up(CAST, started=False)
    gm = devices.gm(size=PHONE)
    slowly = gm.page.context.new_cdp_session(gm.page)
    slowly.send("Network.enable")
    slowly.send(
        "Network.emulateNetworkConditions",
        {"offline": False, "latency": 600, "downloadThroughput": -1, "uploadThroughput": -1},
    )
    gm.page.get_by_role("button", name="Start, and check players in").click()
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Door")
