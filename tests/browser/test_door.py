import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from resolution.pages.door.short_codes import FROM_ONE_ADDRESS
from tests.browser.devices import back_from_cache
from tests.browser.page_checks import check_page
from tests.browser.qr_codes import scan_screen
from tests.support.server import Server, submit

pytestmark = pytest.mark.slow

CAST = """
characters.Ana = { skills = { Piloting = 3 } }
characters.Anatole = {}
characters."Zoë" = { skills = { Medicine = 3 } }
"""


def start_at_the_door(devices, scenario=CAST):
    devices.set_up(scenario, started=False)
    gm = devices.gm()
    gm.page.get_by_role("button", name="Start, and check players in").click()
    expect(gm.page.locator("#whereabouts")).to_contain_text("Session 1")
    gm.page.goto(f"{devices.url}/c/{devices.campaign_id}/door/")
    expect(gm.page.get_by_label("Who has arrived?")).to_be_focused()
    return gm


def guest(gm, name):
    return gm.page.locator(".guest").filter(has=gm.page.get_by_text(name, exact=True))


def link(gm, name):
    return gm.page.get_by_role("link", name=name, exact=True)


def test_from_check_in_to_a_group_roll_a_call_and_a_revocation(devices):
    gm = start_at_the_door(devices)
    link(gm, "Desk").click()
    with gm.budget(2):
        gm.tap(link(gm, "Door"))
        gm.tap(guest(gm, "Ana"))
    expect(gm.page.locator("body")).to_contain_text("Checked in")
    assert not re.search("Anatole|Zoë", gm.page.content())
    old_link, ana = scan_screen(gm.page), devices.screen()
    ana.goto(old_link)
    expect(ana.get_by_role("heading", name="Ana")).to_be_visible()
    assert (old_link.startswith(devices.url), ana.evaluate("isSecureContext")) == (True, False)

    link(gm, "Next player").click()
    gm.tap(guest(gm, "Zoë"))
    zoe = devices.screen()
    zoe.goto("http://" + gm.page.locator(".address").inner_text())
    zoe.get_by_label("Your code").fill(gm.page.locator(".short-code").inner_text().lower())
    zoe.keyboard.press("Enter")
    expect(zoe.get_by_role("heading", name="Zoë")).to_be_visible()

    link(gm, "Next player").click()
    expect(gm.page.locator("#head-count")).to_have_text("2 of 3 in")
    link(gm, "Desk").click()
    gm.page.wait_for_load_state()
    gm.press("Ask for a roll", gm.page)
    gm.panel.locator("[name=skill]").select_option(label="Piloting")
    gm.pick("Ana")
    gm.pick("Zoë")
    gm.press("Ask them")
    for phone in (ana, zoe):
        phone.locator("#asked .face[value='5']").click()
    expect(gm.page.locator("#side")).to_contain_text("Ana succeeds at Piloting")
    expect(gm.page.locator("#side")).to_contain_text("Zoë fails at Piloting")

    ana.get_by_label("Where you are").fill("The bar")
    ana.get_by_role("button", name="Call a GM").click()
    expect(gm.alerts).to_contain_text("Ana The bar")
    gm.press("I’ll go", gm.alerts)
    expect(ana.locator("#call")).to_contain_text("A GM is on the way.")

    link(gm, "Door").click()
    gm.page.get_by_text("On the night").click()
    link(gm, "Lost phone or card").click()
    check_page(gm.page)
    guest(gm, "Ana").click()
    gm.page.get_by_role("button", name="Shut out their phones").click()
    # Nothing else has happened, so only the end of its stream can have sent the phone to look.
    expect(ana.get_by_role("heading", name="There’s nothing here")).to_be_visible()
    ana.goto(old_link)
    expect(ana.get_by_role("heading", name="This code no longer works")).to_be_visible()
    expect(zoe.get_by_role("heading", name="Zoë")).to_be_visible()
    check_page(gm.page)
    gm.page.get_by_role("button", name="Show their new code").click()
    expect(link(gm, "Next player")).to_be_visible()
    ana.goto(scan_screen(gm.page))
    expect(ana.get_by_role("heading", name="Ana")).to_be_visible()


def test_a_volunteer_shows_a_code_that_works_once_and_the_player_hears_of_a_second_phone(devices):
    devices.set_up(CAST)
    head = devices.gm("gms/").page
    head.get_by_text("Change role, or remove…").click()
    check_page(head)
    head.locator("details[open] select").select_option("Door")
    head.get_by_role("button", name="Change the role").click()
    expect(head.locator("main")).to_contain_text("has a new role: Door")

    door, own, other = devices.gm("door/", colleague=True), devices.phone("Ana"), devices.screen()
    door.tap(guest(door, "Ana"))
    check_page(door.page)
    other.goto(code := scan_screen(door.page))
    expect(door.page.get_by_role("status")).to_contain_text("A phone has used the code.")
    expect(own.get_by_role("heading", name="Another phone has opened your sheet")).to_be_in_viewport()
    check_page(own)
    own.get_by_role("button", name="Shut it out").click()
    expect(own.locator("#panel")).to_contain_text("That phone is shut out.")
    expect(other.get_by_role("heading", name="There’s nothing here")).to_be_visible()
    other.goto(code)
    expect(other.get_by_role("heading", name="This code no longer works")).to_be_visible()


def test_forty_players_by_keyboard_alone(devices):
    page = start_at_the_door(devices, "\n".join(f'characters."Crew {n}" = {{}}' for n in range(1, 41))).page
    for badge in range(1, 41):
        page.wait_for_load_state()
        page.keyboard.type(f"{badge}\n")
        expect(page.get_by_role("heading", name=f"Crew {badge}", exact=True)).to_be_visible()
        page.wait_for_load_state()
        expect(page.locator("#next")).to_be_focused()
        page.keyboard.press("Enter" if badge % 2 else "Escape")
        expect(page.get_by_label("Who has arrived?")).to_be_focused()
    expect(page.locator("#head-count")).to_have_text("40 of 40 in")


def test_a_search_never_guesses_and_survives_a_colleagues_check_in(devices):
    gm = start_at_the_door(devices)
    page, shown = gm.page, gm.page.locator(".guest:visible b")
    for typed, found in {"ZOE": ["Zoë"], "#2": ["Anatole"], "nobody": [], "an": ["Ana", "Anatole"]}.items():
        page.get_by_label("Who has arrived?").fill(typed)
        expect(shown).to_have_text(found)
    colleague = devices.gm("door/", colleague=True)
    colleague.tap(guest(colleague, "Ana"))
    expect(guest(gm, "Ana")).to_contain_text("✓ In")
    expect(shown).to_have_text(["Ana", "Anatole"])
    page.keyboard.press("Enter")
    expect(guest(gm, "Ana")).to_be_focused()
    check_page(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Anatole")).to_be_visible()
    check_page(page)
    page.goto(f"{devices.url}/code")
    page.get_by_label("Your code").fill("XXXX-XXXX")
    page.keyboard.press("Enter")
    expect(page.get_by_text("That code doesn’t work.")).to_be_visible()
    check_page(page)


def test_guesses_that_arrive_together_are_counted(chromium, tmp_path):
    def guess(_):
        with server.client() as client:
            return submit(client, "/code/", {"code": "XXXXXXXX"}).status_code

    with Server(tmp_path) as server, ThreadPoolExecutor(FROM_ONE_ADDRESS + 5) as pool:
        server.first_account()
        replies = list(pool.map(guess, range(FROM_ONE_ADDRESS + 5)))
    assert set(replies) == {422, 429}
    assert replies.count(422) <= FROM_ONE_ADDRESS


def test_a_guest_is_checked_in_again_after_back_and_undo(caching_devices):
    gm = start_at_the_door(caching_devices)
    with gm.page.expect_navigation():
        guest(gm, "Ana").click()
    back_from_cache(gm.page)
    expect(gm.page.locator("#head-count")).to_have_text("1 of 3 in")
    gm.page.get_by_role("button", name="Undo").click()
    expect(gm.page.locator("#head-count")).to_have_text("0 of 3 in")
    guest(gm, "Ana").click()
    expect(gm.page.get_by_text("Checked in")).to_be_visible()
