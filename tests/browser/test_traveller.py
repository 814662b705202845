import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

CREW = """
rules = "traveller"
skills.Engineer = { attribute = "INT", untrained = false }
skills.Pilot = { attribute = "DEX", untrained = false }
characters.Orla = { upp = "777877", skills = { Engineer = 3 } }
"""


def test_a_task_pushed_from_the_phone_and_corrected_from_the_desk(devices):
    devices.set_up(CREW)
    gm, phone = devices.gm(), devices.phone("Orla")
    gm.pick("Orla")
    gm.press("Engineer-3")
    gm.press("Ask the player")
    asked = phone.locator("#asked")
    expect(asked).to_contain_text("3 attempts at 8 or less on 2D6")
    asked.locator(".face[value='8']").click()
    expect(asked).to_contain_text("Leave Well Enough Alone?")
    expect(asked).to_contain_text("a push succeeds 72.2% of the time. A failure loses the task.")
    expect(gm.alerts).to_contain_text("Stop or push on?")
    # It has just taken a face's place. Playwright waits for that guard by itself only on a button.
    asked.locator("summary:not([aria-disabled])", has_text="Push on").click()
    asked.locator(".face[value='9']").click()
    expect(phone.locator("#own-log")).to_contain_text("Engineer, failure")

    gm.press("Change", gm.page.locator("#side li", has_text="Orla fails at Engineer"))
    gm.panel.get_by_label("The roll").fill("6")
    gm.settle()
    gm.press("Amend it")
    expect(asked).to_contain_text("2 successes, 1 needed")
    asked.get_by_role("button", name="Stop").click()
    expect(gm.page.locator("#side")).to_contain_text("Orla succeeds at Engineer, with 2 successes.")


def test_a_referee_by_keyboard_from_a_task_to_a_death(devices):
    devices.set_up(CREW)
    gm = devices.gm()
    gm.pick("Orla")
    gm.press("Engineer-3")
    gm.page.keyboard.type("11")
    expect(gm.panel).to_contain_text("0 successes, 1 needed")
    gm.page.keyboard.type("4")
    expect(gm.panel).to_contain_text("Leave Well Enough Alone?")
    gm.page.keyboard.type("s")
    expect(gm.result).to_contain_text("Orla succeeds at Engineer, with 1 success.")

    gm.press("Wound")
    for name in ("STR", "DEX", "END"):
        gm.panel.get_by_label(name, exact=True).fill("7")
    gm.press("Apply the wound")
    expect(gm.alerts).to_contain_text("STR, DEX and END at 0")
    expect(gm.tile("Orla")).to_contain_text("Down")
    gm.press("Confirm death", gm.alerts)
    gm.press("Orla dies")
    expect(gm.tile("Orla")).to_contain_text("Dead")
    assert not re.search("Health|Defence|medlab", gm.page.locator("body").text_content(), re.IGNORECASE)
