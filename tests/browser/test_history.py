import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.browser.qr_codes import scan_screen
from tests.browser.waiting import button, link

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

    def start_and_check_in(number):
        link(page, "Home")
        button(page, "Start, and check players in", exact=False)
        expect(page.locator("#whereabouts")).to_contain_text(f"Session {number}")
        link(page, "Door")
        button(page, "Priya Raman", exact=False)

    page.goto(f"{devices.url}/campaigns/new/")
    page.get_by_label("Name").fill("Babylon 4")
    button(page, "Create the campaign")
    desk = page.url
    page.goto(f"{desk}import/")
    page.locator("[type=file]").set_input_files(ROSTER)
    button(page, "Apply this import")
    expect(page.get_by_role("button", name="Apply this import")).to_have_count(0)

    start_and_check_in(1)
    phone = devices.screen()
    phone.goto(scan_screen(page))
    expect(phone.locator("#skills")).to_contain_text("Ranged 1")
    link(page, "Next player")
    link(page, "Desk")
    gm.pick("Priya Raman")
    for _ in range(4):
        gm.press("−1")
    gm.expect_health("Priya Raman", 0)
    gm.more("End the session")
    button(page, "End the session")

    expect(page.locator("#last-game")).to_be_visible()
    check_page(page)
    link(page, "Recap")
    expect(page.get_by_role("img", name="Timeline")).to_have_accessible_description(FELL)
    check_page(page)
    page.get_by_label("XP each").fill("4")
    button(page, "Award it to 1 character")
    expect(page.get_by_text("1 character has had 4 XP.")).to_be_visible()
    button(page, "Copy", exact=False)
    expect(page.get_by_text("Copied.")).to_be_visible()
    link(page, "For players")
    button(page, "Copy", exact=False)
    expect(page.get_by_text("Copied.")).to_be_visible()
    check_page(page)
    link(page, "All sessions")
    check_page(page)

    phone.get_by_role("link", name="XP and purchases").click()
    phone.get_by_role("button", name="Ask Ranged 2").click()
    expect(phone.get_by_text("Waiting for a GM")).to_be_visible()
    link(page, "Home")
    link(page, "Review", exact=False)
    button(page, "Approve for 4 XP")
    expect(page.get_by_text("Priya Raman now has Ranged 2.")).to_be_visible()

    start_and_check_in(2)
    link(page, "Next player")
    link(page, "Desk")
    gm.pick("Priya Raman")
    expect(gm.panel.get_by_role("button", name="Ranged 2")).to_be_visible()
    phone.get_by_role("link", name="Back to my sheet").click()
    expect(phone.locator("#skills")).to_contain_text("Ranged 2")

    link(page, "Characters")
    link(page, "Priya Raman")
    link(page, "History")
    for told in (
        "Session 2",
        "Priya Raman falls unconscious.",
        "Ranged 1 became Ranged 2.",
    ):
        expect(page.locator("main")).to_contain_text(told)
    check_page(page)
    link(page, "Spend XP")
    expect(page.locator("main")).to_contain_text("Award: Session 1")
