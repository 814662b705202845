import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.browser.qr_codes import scan_screen

pytestmark = pytest.mark.slow

ROSTER = Path(__file__).parents[1] / "characters" / "spreadsheets" / "samples" / "roster.csv"
FELL = re.compile(r"Priya Raman ?: fell at \d\d:\d\d")


def test_from_an_empty_campaign_to_a_new_skill_level_at_the_next_session(devices):
    devices.set_up("", started=False)
    devices.server.python(f"""
        from django.contrib.auth.models import User
        from characters.models import Member
        gms = Member.objects.filter(campaign__public_id={devices.campaign_id!r}).values("user")
        User.objects.filter(pk__in=gms).update(is_superuser=True)
    """)
    gm = devices.gm()
    page = gm.page

    def follow(name, *, exact=True):
        page.get_by_role("link", name=name, exact=exact).first.click()
        page.wait_for_load_state()

    def press(name):
        page.get_by_role("button", name=name).first.click()
        page.wait_for_load_state()

    def start_and_check_in(number):
        follow("Home")
        press("Start, and check players in")
        expect(page.locator("#whereabouts")).to_contain_text(f"Session {number}")
        follow("Door")
        press("Priya Raman")

    page.goto(f"{devices.url}/campaigns/new/")
    page.get_by_label("Name").fill("Babylon 4")
    press("Create the campaign")
    desk = page.url
    page.goto(f"{desk}import/")
    page.locator("[type=file]").set_input_files(ROSTER)
    press("Apply this import")
    expect(page.get_by_role("button", name="Apply this import")).to_have_count(0)

    start_and_check_in(1)
    phone = devices.screen()
    phone.goto(scan_screen(page))
    expect(phone.locator("#skills")).to_contain_text("Ranged 1")
    follow("Next player")
    follow("Desk")
    gm.pick("Priya Raman")
    for _ in range(4):
        gm.press("−1")
    gm.expect_health("Priya Raman", 0)
    gm.more("End the session")
    press("End the session")

    expect(page.locator("#last-game")).to_be_visible()
    check_page(page)
    follow("Recap")
    expect(page.get_by_role("img", name="Timeline")).to_have_accessible_description(FELL)
    check_page(page)
    page.get_by_label("XP each").fill("4")
    press("Award it to 1 character")
    expect(page.get_by_text("1 character has had 4 XP.")).to_be_visible()
    press("Copy")
    expect(page.get_by_text("Copied.")).to_be_visible()
    follow("For players")
    press("Copy")
    expect(page.get_by_text("Copied.")).to_be_visible()
    check_page(page)
    follow("All sessions")
    check_page(page)

    phone.get_by_role("link", name="XP and purchases").click()
    phone.get_by_role("button", name="Ask Ranged 2").click()
    expect(phone.get_by_text("Waiting for a GM")).to_be_visible()
    follow("Home")
    follow("Review", exact=False)
    press("Approve for 4 XP")
    expect(page.get_by_text("Priya Raman now has Ranged 2.")).to_be_visible()

    start_and_check_in(2)
    follow("Next player")
    follow("Desk")
    gm.pick("Priya Raman")
    expect(gm.panel.get_by_role("button", name="Ranged 2")).to_be_visible()
    phone.get_by_role("link", name="Back to my sheet").click()
    expect(phone.locator("#skills")).to_contain_text("Ranged 2")

    follow("Characters")
    follow("Priya Raman")
    follow("History")
    for told in (
        "Session 2",
        "Priya Raman falls unconscious.",
        "Ranged 1 became Ranged 2.",
    ):
        expect(page.locator("main")).to_contain_text(told)
    check_page(page)
    follow("Spend XP")
    expect(page.locator("main")).to_contain_text("Award: Session 1")
