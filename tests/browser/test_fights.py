import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE

pytestmark = pytest.mark.slow

CAST = """
weapons.Knife = { skill = "Melee", damage = 2 }
characters.Ana = { health = 2, skills = { Melee = 3 }, weapons = ["Knife"] }
characters.Bo = { health = 9, skills = { Melee = 3 } }
characters.Cy = { health = 9, skills = { Melee = 3 } }
characters.Dee = { health = 9, skills = { Melee = 3 } }
characters.Eli = { skills = { Melee = 1 } }
characters.Fay = {}
characters.Thug = { kind = "npc", health = 2, skills = { Melee = 1 }, weapons = ["Knife"] }
"""


def start_fight(gm, where, *fighters):
    gm.press("Fight", gm.page.locator(".tools"))
    for name in fighters:
        gm.pick(name)
    gm.panel.get_by_label("Where").fill(where)
    gm.press("Start the fight")
    expect(gm.page.get_by_role("heading", level=1)).to_contain_text(f"{where} Round 1")


def end_round(gm, number):
    gm.press("End round", gm.page.locator("#ring"))
    expect(gm.page.get_by_role("heading", level=1)).to_contain_text(f"Round {number + 1}")


def attack(gm, by, target, face):
    with gm.budget(3):
        gm.pick(by)
        if target not in gm.panel.locator(".aim").inner_text():
            gm.press(target)
        gm.face(face)
    expect(gm.tile(by)).to_contain_text("✓")


def test_three_rounds_of_four_against_four_beside_another_fight(devices):
    devices.set_up(CAST)
    gm, other = devices.gm(size=PHONE), devices.gm(size=PHONE, colleague=True)
    start_fight(gm, "Docking bay", "Ana", "Bo", "Cy", "Dee")
    start_fight(other, "Bar", "Eli", "Fay")
    gm.press("Close")
    expect(gm.page.get_by_role("button", name="Roll the NPCs")).to_have_count(0)
    gm.more("Add NPCs")
    gm.panel.get_by_label("How many").fill("4")
    gm.press("Add them")
    expect(gm.page.locator(".tile")).to_have_count(8)

    attack(gm, "Ana", "Thug 1", 5)
    attack(other, "Eli", "Fay", 6)
    attack(gm, "Bo", "Thug 2", 2)
    attack(gm, "Cy", "Thug 3", 1)
    attack(gm, "Dee", "Thug 4", 2)
    attack(gm, "Thug 1", "Ana", 8)
    for thug, target in (("Thug 2", "Bo"), ("Thug 3", "Cy"), ("Thug 4", "Dee")):
        attack(gm, thug, target, 2)
    expect(gm.tile("Ana")).to_contain_text("falls as the round ends")
    gm.expect_health("Ana", 2)
    end_round(gm, 1)
    summary = gm.page.locator("#summary")
    expect(summary).to_contain_text("Ana falls unconscious.")
    expect(summary).to_contain_text("Thug 1 falls unconscious.")
    other.expect_health("Fay", 4)

    # The panel walks through last round's attacks, each one tap.
    for name, face in (("Bo", 9), ("Cy", 4), ("Dee", 1)):
        expect(gm.panel.get_by_role("heading", level=2)).to_contain_text(name)
        with gm.budget(1):
            gm.face(face)
    gm.pick("Thug 2")
    gm.press("Declare a kill")
    gm.press("Ana")
    gm.press("Confirm", gm.alerts)
    expect(gm.panel).to_contain_text("End the round first")
    with gm.budget(1):
        gm.press("Roll the NPCs", gm.page.locator("#ring"))
    expect(gm.page.locator("#ring")).to_contain_text("6 of 6")
    end_round(gm, 2)
    expect(summary).to_contain_text("The kill that Thug 2 declared on Ana is cancelled.")
    expect(gm.alerts).not_to_contain_text("Kill declared")

    attack(gm, "Bo", "Thug 4", 10)
    with gm.budget(1):
        gm.face(5)
    end_round(gm, 3)
    for thug in ("Thug 1", "Thug 2", "Thug 3", "Thug 4"):
        gm.expect_health(thug, 0)

    end_round(other, 1)
    other.expect_health("Fay", 3)
    gm.press("Close")
    gm.more("End the fight")
    gm.page.get_by_role("link", name="Back to the desk").click()
    expect(gm.tile("Ana")).to_contain_text("Down")
    expect(gm.tile("Eli")).to_contain_text("Fight")
