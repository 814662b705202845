"""The month between games, on GMs' screens and players' phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.between_games import announce, open_downtime, write
from tests.browser.devices import PHONE
from tests.browser.page_checks import faults
from tests.browser.waiting import button, link
from tests.resolution.support.club import CLUB

IN_LONDON = """
from characters.models import Campaign
Campaign.objects.filter(public_id={!r}).update(time_zone="Europe/London")
"""


def lose_posts(route):
    route.abort() if route.request.method == "POST" else route.continue_()


def test_from_announcing_a_game_to_an_answer_on_the_phone_and_the_panel(devices):
    devices.set_up(CLUB, started=False)
    devices.server.python(IN_LONDON.format(devices.campaign_id))
    gm = devices.gm(timezone_id="Europe/London")
    page, ana = gm.page, devices.phone("Ana", timezone_id="America/New_York")
    bo = devices.phone("Bo", timezone_id="Europe/London")

    announce(page, "2036-04-05", "Scout hall")
    expect(ana.locator("time")).to_have_text("Saturday 5 April 2036, 19:00 (Saturday 14:00 your time)")
    expect(bo.locator("time")).to_have_text("Saturday 5 April 2036, 19:00")
    for phone in (ana, bo):
        button(phone, "Playing")
    expect(page.locator("#when dd")).to_have_text(["2", "0", "0", "1"])
    page.get_by_role("button", name="Away Cy").click()
    expect(page.locator("#when dd")).to_have_text(["2", "0", "1", "0"])

    # New York's clocks have gone forward by then, and London's haven't.
    open_downtime(page)
    expect(ana.locator(".downtime time")).to_contain_text("23:59 (Wednesday 19:59 your time)")
    for phone, text in ((ana, "I search the <b>hold</b>."), (bo, "I sleep.")):
        link(phone, "Write it")
        write(phone, text)
        link(phone, "Back")
        expect(phone.locator(".downtime")).to_contain_text("Sent")

    link(page, "Home")
    link(page, "Answer")
    page.get_by_label("Answer", exact=True).fill("You find a crate.")
    expect(page.locator("#taken")).to_contain_text("You have taken this one")
    page.get_by_label("XP").fill("3")
    page.get_by_label("Give or take an item").first.select_option(label="Take Key")
    assert faults(page) == []
    with gm.budget(1):
        gm.press("Done, and next", page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Bo")
    expect(ana.locator("#xp")).to_have_text("0 XP to spend")
    link(page, "Downtime")
    button(page, "Release 1 answer")
    expect(ana.locator("#xp")).to_have_text("3 XP to spend")
    expect(ana.locator(".downtime")).to_contain_text("You find a crate.")
    assert faults(ana) == []
    assert "crate" not in bo.content()

    link(page, "Home")
    page.get_by_text("Other ways to start").click()
    button(page, "Start with the 2 who are playing")
    gm.pick("Ana")
    expect(gm.panel).to_contain_text(re.compile(r"I search the <b>hold</b>\..*You find a crate\.", re.DOTALL))
    expect(ana.locator("#vitals")).to_be_visible()


@pytest.mark.slow
def test_typing_survives_a_lost_connection_a_reload_and_a_second_phone(devices):
    devices.set_up(CLUB, started=False)
    open_downtime(devices.gm().page)
    ana = devices.phone("Ana")
    link(ana, "Write it")
    box = ana.get_by_label("What do you do?")
    box.fill("🐙" * 10_001)
    expect(ana.locator("#saved")).to_contain_text("That is 10,001 characters in all")
    box.fill("🐙" * 10_000)
    expect(ana.locator("#saved .when-saved")).to_contain_text("Saved 10,000 of 10,000")
    write(ana, "I hide.")

    ana.route("**/downtime/**", lose_posts)
    box.fill("I hide, and listen.")
    expect(ana.locator(".when-unsaved")).to_be_visible()
    ana.reload()
    expect(box).to_have_value("I hide, and listen.")
    ana.unroute("**/downtime/**")
    expect(ana.locator("#saved .when-saved")).to_contain_text("Saved 19 of")

    laptop = devices.phone("Ana")
    link(laptop, "Change it")
    write(laptop, "I run.")
    box.fill("I hide, and listen, and wait.")
    expect(ana.locator("#saved")).to_contain_text(re.compile("not saved.*I run", re.DOTALL))
    assert faults(ana) == []
    button(ana, "Replace it with mine")
    expect(ana.locator(".downtime")).to_contain_text("and wait.")
    # What the laptop saved is not offered back as if it had never been sent.
    laptop.reload()
    expect(laptop.get_by_label("What do you do?")).to_have_value("I hide, and listen, and wait.")
    expect(laptop.locator(".unsent")).to_have_count(0)

    link(ana, "Change it")
    write(laptop, "I run again.")
    box.fill("I stay.")
    expect(ana.locator("#saved")).to_contain_text("not saved")
    ana.reload()
    write(ana, "I run again, fast.")
    expect(ana.locator(".unsent")).to_contain_text("I stay.")


@pytest.mark.slow
def test_leaving_going_back_and_a_deadline_that_moves_lose_nothing(devices):
    devices.set_up(CLUB, started=False)
    gm = devices.gm().page
    open_downtime(gm)
    ana = devices.phone("Ana")
    home, box = ana.url, ana.get_by_label("What do you do?")
    link(ana, "Write it")
    box.fill("First")
    link(ana, "Back")
    link(ana, "Change it")
    box.fill("Second")
    ana.goto(home)
    expect(ana.locator(".downtime")).to_contain_text("Second")
    for _page in range(3):
        ana.go_back()
    expect(box).to_have_value("Second")

    def move_deadline(to):
        link(gm, "Edit")
        gm.get_by_label("Deadline").fill(to)
        button(gm, "Save")
        expect(gm.locator("#writers")).to_be_visible()

    ana.route("**/downtime/**", lose_posts)
    box.fill("Third")
    move_deadline("2020-01-01T12:00")
    expect(ana.locator("#closed")).to_be_visible()
    expect(ana.locator(".unsent")).to_contain_text("Third")
    ana.unroute("**/downtime/**")
    move_deadline("2036-01-01T12:00")
    expect(box).to_have_value("Third")
    expect(ana.locator(".unsent")).to_have_count(0)
    link(ana, "Back")
    expect(ana.locator(".downtime")).to_contain_text("Third")


@pytest.mark.slow
def test_the_second_gm_to_type_is_told_at_once(devices):
    devices.set_up(CLUB, started=False)
    first = devices.gm().page
    open_downtime(first)
    first.get_by_role("link", name="Ana").click()
    second = devices.gm(first.url.partition(f"{devices.campaign_id}/")[2], PHONE, colleague=True).page
    first.get_by_label("Answer", exact=True).fill("M")
    expect(first.locator("#taken")).to_contain_text("You have taken this one")
    second.get_by_label("Answer", exact=True).fill("Y")
    expect(second.locator("#taken")).to_contain_text(re.compile(r"gm\d+ has taken this one"))


@pytest.mark.slow
def test_the_roster_shows_who_has_been_left_out(devices):
    devices.set_up(f"{CLUB}characters.Di = {{}}")
    gm = devices.gm()
    gm.page.get_by_label("Show", exact=True).select_option(label="Left out longest")
    shown = gm.page.locator(".tile:visible .name")
    expect(shown).to_have_text(["Ana", "Bo", "Cy"])
    gm.pick("Ana")
    gm.press("−1")
    expect(shown).to_have_text(["Ana", "Bo", "Cy"])
    gm.press("Who is it now?", gm.page)
    expect(shown).to_have_text(["Bo", "Cy", "Di"])
    assert faults(gm.page) == []
    gm.page.get_by_label("Show", exact=True).select_option(label="Everyone")
    expect(shown).to_have_count(6)
