"""A player's form that is overtaken by a GM's change. The phone says what became of it."""

import pytest
from playwright.sync_api import expect

from tests.browser.between_games import announce, open_downtime, write
from tests.browser.page_checks import check_page
from tests.browser.waiting import button, link

pytestmark = pytest.mark.slow


def cancel(page):
    link(page, "Edit", exact=False)
    button(page, "Cancel this game")


def press_and_hold_back(phone, name, method):
    """Returns the request of this method that the press sends, for the test to let through."""
    held = []
    phone.route(
        "**/*", lambda route: held.append(route) if route.request.method == method else route.fallback()
    )
    with phone.expect_request(lambda request: request.method == method):
        phone.get_by_role("button", name=name).click(no_wait_after=True)
    return held


@pytest.fixture
def gm_and_phone(devices):
    devices.set_up("characters.Ana = {}", started=False)
    gm, phone = devices.gm().page, devices.phone("Ana")
    announce(gm, "2036-04-05", "Scout hall")
    return gm, phone


def test_a_refusal_stays_through_updates_until_it_is_dismissed(gm_and_phone):
    gm, phone = gm_and_phone
    held = press_and_hold_back(phone, "Playing", "POST")
    cancel(gm)
    with phone.expect_navigation():
        held[0].continue_()

    link(gm, "Home")
    announce(gm, "2036-05-03", "Town hall")
    expect(phone.get_by_text("Town hall")).to_be_visible()
    refusal = phone.get_by_text("That game has been cancelled.")
    expect(refusal).to_be_in_viewport()
    check_page(phone)
    button(phone, "OK")
    expect(refusal).to_have_count(0)


def test_a_button_that_goes_before_its_form_is_sent_says_that_nothing_was_done(gm_and_phone):
    gm, phone = gm_and_phone
    held = press_and_hold_back(phone, "Playing", "HEAD")
    cancel(gm)
    expect(phone.get_by_role("button", name="Playing")).to_have_count(0)
    held[0].continue_()
    expect(phone.get_by_text("That changed as you pressed it")).to_be_visible()


def test_an_answer_is_not_given_for_a_day_that_came_after_the_press(gm_and_phone):
    gm, phone = gm_and_phone
    held = press_and_hold_back(phone, "Playing", "HEAD")
    link(gm, "Edit", exact=False)
    gm.get_by_label("Date").fill("2036-06-20")
    button(gm, "Save", exact=False)
    expect(phone.locator("time")).to_contain_text("20 June")
    held[0].continue_()
    expect(phone.get_by_text("That changed as you pressed it")).to_be_visible()
    expect(phone.get_by_role("button", name="Playing")).to_have_attribute("aria-pressed", "false")


def test_typing_after_a_press_does_not_stop_it(devices):
    devices.set_up("characters.Ana = {}", started=False)
    open_downtime(devices.gm().page)
    phone = devices.phone("Ana")
    link(phone, "Write it")
    write(phone, "I hide")
    held = press_and_hold_back(phone, "Done for now", "HEAD")
    write(phone, "I hide.")
    held[0].continue_()
    expect(phone.locator(".downtime")).to_contain_text("Sent")
