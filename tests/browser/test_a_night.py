"""Whole stretches of a game, as each kind of GM has to run them."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE
from tests.browser.network import lose_the_reply

pytestmark = pytest.mark.slow

CAST = """
weapons.Knife = { skill = "Melee", damage = 2 }
characters.Ana = { skills = { Melee = 3 }, weapons = ["Knife"] }
characters.Bo = { health = 2 }
characters.Cy = { skills = { Medicine = 2 } }
"""


def test_from_a_fight_to_the_xp_without_a_pointer(devices):
    devices.set_up(CAST + "\n".join(f"characters.Extra{n} = {{}}" for n in range(37)))
    gm = devices.gm()
    keyboard = gm.page.keyboard

    def keys(text):
        expect(gm.page.locator("html[data-ready]")).to_be_attached()
        keyboard.type(text)
        gm.settle()

    def tab_to(target):
        expect(target).to_be_attached()
        for _press in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return
            behind = target.evaluate(
                "element => element.compareDocumentPosition(document.activeElement) === 4"
            )
            keyboard.press("Shift+Tab" if behind else "Tab")
        raise AssertionError(f"{target} is more than 40 tabs away")

    def use(name, role="button"):
        tab_to(gm.page.get_by_role(role, name=name, exact=True))
        keys("\n")

    def use_more(name, role="button"):
        tab_to(gm.page.locator("main .menu summary"))
        keys("\n")
        use(name, role)

    tab_to(gm.tile("Ana"))
    for key, name in (("ArrowDown", "Bo"), ("ArrowRight", "Extra8")):
        keyboard.press(key)
        expect(gm.tile(name)).to_be_focused()

    keys("/")
    use("Fight")
    keys("/ana\nbo\n\n")
    use("Start the fight")
    expect(gm.page.get_by_role("heading", level=1)).to_contain_text("Round 1")
    use("Bo Def 6")
    keys("2e")
    expect(gm.page.locator("#summary")).to_contain_text("Ana misses Bo.")
    use_more("End the fight")
    use("Back to the desk", "link")

    expect(gm.page.locator("#roster")).to_be_visible()
    keys("/ana\n")
    keys("a")
    keys("/bo\n")
    keys("1")
    expect(gm.page.locator("#side li").first).to_contain_text("Ana misses Bo")
    keys("l")
    tab_to(gm.panel.get_by_label("The roll"))
    keys("7")
    use("Amend it")
    gm.expect_health("Bo", 0)

    keys("/")
    use_more("End the session…", "link")
    use("End the session")
    use("Award XP", "link")
    tab_to(gm.page.get_by_label("XP each"))
    keys("2\n")
    expect(gm.page.get_by_role("status").filter(has_text="40 characters")).to_be_visible()


def test_a_roaming_gm_on_a_slow_network_that_loses_each_tap_twice(devices):
    devices.set_up(CAST)
    gm, phone = devices.gm(size=PHONE), devices.phone("Cy")
    network = gm.page.context.new_cdp_session(gm.page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 300, "downloadThroughput": 50_000, "uploadThroughput": 25_000}
    network.send("Network.emulateNetworkConditions", slow)
    fates = cycle([lambda route: route.abort(), lose_the_reply, lambda route: route.continue_()])
    posts = []

    def unreliably(route):
        if route.request.method != "POST":
            return route.continue_()
        posts.append(route.request)
        return next(fates)(route)

    gm.page.route("**/panel/**", unreliably)
    gm.press("Fight", gm.page.locator(".tools"))
    gm.pick("Ana")
    gm.pick("Bo")
    gm.press("Start the fight")
    gm.press("Bo")
    gm.face(5)
    expect(gm.page.locator("#ring")).to_contain_text("1 of 2")
    gm.press("End round", gm.page.locator("#ring"))
    gm.press("Declare a kill")
    gm.press("Bo")
    expect(gm.alerts).to_contain_text("Bo by Ana")

    phone.get_by_label("Where you are").fill("The bar")
    phone.get_by_role("button", name="Call a GM").click()
    gm.page.locator(".all-alerts").click()
    gm.press("I’ll go", gm.alerts)
    expect(phone.get_by_text("A GM is on the way.")).to_be_visible()
    gm.press("Interrupted", gm.alerts)

    assert len(posts) == 3 * 6
    # The start, the cast, and then one entry for each of the seven taps.
    expect(devices.gm("log/").page.locator("#entries li")).to_have_count(9)


def test_six_hundred_characters(devices):
    devices.set_up("\n".join(f'characters."Crew {n}" = {{}}' for n in range(1, 601)))
    gm = devices.gm()
    gm.page.keyboard.type("/599\n-")
    gm.expect_health("Crew 599", 3)
    gm.press("Hazard", gm.page)
    gm.press("All shown")
    gm.press("Deal the damage")
    expect(gm.result).to_contain_text("and 595 others")
    gm.expect_health("Crew 599", 2)
