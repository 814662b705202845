"""Items, pools and conditions: the taps that each job takes, and a gift from one phone to another."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import DESK, PHONE

pytestmark = pytest.mark.slow

TEN = [f"Crew {letter}" for letter in "ABCDEFGHIJ"]
BAZAAR = """
items.Credits = {}
items.Stim = { heals = 2 }
pools = ["Nerve"]
conditions.Gas = { damage = 1, every = 1 }
characters.Ana = { items = { Credits = 100, Stim = 2 }, pools = { Nerve = 3 } }
characters.Bo = {}
""" + "\n".join(f'characters."{name}" = {{}}' for name in TEN)
GASSED_LONG_AGO = """
    from datetime import timedelta
    from characters.models import Campaign
    from resolution import clock
    from resolution.journal import journal, sessions
    from resolution.play.conditions.rules import AddCondition
    campaign = Campaign.objects.get(public_id={campaign!r})
    gas, bo = campaign.conditions.get().freeze().condition, str(campaign.characters.get(name="Bo").pk)
    plan, at = lambda timeline: [AddCondition(target=bo, condition=gas)], clock.now() - timedelta(seconds=54)
    journal.record_each(sessions.running(campaign), plan, None, "long-ago", at=at)
"""


@pytest.mark.parametrize("size", [DESK, PHONE], ids=["desk", "phone"])
def test_tap_budgets(devices, size):
    devices.set_up(BAZAAR)
    gm = devices.gm(size=size)

    def close():
        gm.page.keyboard.press("Escape")
        expect(gm.panel).to_be_hidden()

    with gm.budget(2):
        gm.pick("Ana")
        gm.press("Spend 1 Nerve")
    expect(gm.result).to_contain_text("Nerve 3 → 2")
    gm.press("−1")
    close()
    with gm.budget(3):
        gm.pick("Ana")
        gm.press("Stim")
        gm.press("Use")
    gm.expect_health("Ana", 4)
    close()
    with gm.budget(4):
        gm.pick("Ana")
        gm.press("Stim")
        gm.press("Give")
        gm.pick("Bo")
    expect(gm.result).to_contain_text("Bo gets 1 × Stim from Ana.")
    close()
    with gm.budget(13):
        gm.more("Condition for several")
        for name in TEN:
            gm.pick(name)
        gm.press("Gas")
    gm.page.locator("#filter").select_option(label="◆ Gas")
    expect(gm.page.locator(".tile:visible")).to_have_count(10)
    gm.press("Undo", gm.page)
    expect(gm.page.locator(".tile:visible")).to_have_count(0)


def test_what_falls_due_appears_by_itself_and_takes_one_tap(devices):
    devices.set_up(BAZAAR)
    devices.server.python(GASSED_LONG_AGO.format(campaign=devices.campaign_id))
    gm = devices.gm()
    expect(gm.alerts).to_contain_text("Due for 1 character", timeout=15_000)
    gm.expect_health("Bo", 4)
    with gm.budget(1):
        gm.press("Apply", gm.alerts)
    gm.expect_health("Bo", 3)


def test_a_gift_from_one_phone_to_another(devices):
    devices.set_up(BAZAAR)
    gm, ana, bo = devices.gm("set-up/"), devices.phone("Ana"), devices.phone("Bo")
    expect(ana.get_by_role("button", name="Give… Credits")).to_have_count(0)
    gm.page.get_by_role("link", name="Campaign and rules").click()
    gm.page.get_by_label("can use, spend and give").check()
    gm.page.get_by_role("button", name="Save", exact=True).click()
    ana.get_by_role("button", name="Give… Credits").click()
    ana.get_by_label("How many").fill("30")
    ana.get_by_label("To badge number").fill("2")
    ana.get_by_role("button", name="See whose badge").click()
    expect(ana.locator("#panel")).to_contain_text("Badge 2 is Bo.")
    ana.wait_for_timeout(400)
    ana.get_by_role("button", name="Give 30 to Bo").click()
    expect(bo.locator("#own-log")).to_contain_text("You get 30 × Credits from Ana.")
    expect(ana.locator("#items")).to_contain_text("× 70")


def test_choosing_a_saved_condition_to_amend_to_hides_the_old_ones_terms(devices):
    devices.set_up("conditions.Dazed = { modifier = -2 }" + BAZAAR)
    gm = devices.gm()
    gm.pick("Bo")
    gm.press("Condition")
    gm.press("Gas")
    gm.press("Change", gm.page.locator("#side li", has_text="Bo has a condition"))
    expect(gm.panel.get_by_label("Damage that it deals")).to_be_visible()
    gm.panel.get_by_label("Change it to").select_option(label="Dazed")
    expect(gm.panel).to_contain_text("Bo would have Dazed.")
    assert gm.panel.locator(".field label:visible").all_inner_texts() == ["Whom", "Change it to"]
