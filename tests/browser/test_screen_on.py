"""Headless Chromium has no screen to keep on, so these pages are given a wake lock that keeps count."""

from playwright.sync_api import expect

from tests.browser.devices import PHONE

WAKE_LOCK = """
window.locks = [];
window.held = () => locks.filter((lock) => !lock.released).length;
navigator.wakeLock = {
  async request() {
    if (window.refusing) throw new DOMException("Refused", "NotAllowedError");
    locks.push({ released: false, release() { this.released = true; } });
    return locks.at(-1);
  },
};
"""


def with_wake_lock(page):
    page.add_init_script(WAKE_LOCK)
    page.reload()
    return page


def expect_held(page, count):
    expect(page.locator("html[data-ready]")).to_be_attached()
    page.wait_for_function("count => held() === count", arg=count)


def switch(page):
    return page.get_by_role("button", name="Keep the screen on")


def test_a_player_can_ask_and_is_remembered(devices):
    devices.set_up("characters.Ana = {}")
    phone = devices.phone("Ana")
    expect(phone.locator("html[data-ready]")).to_be_attached()
    expect(switch(phone)).to_be_hidden()
    expect_held(with_wake_lock(phone), 0)
    switch(phone).click()
    expect_held(phone, 1)
    phone.reload()
    expect_held(phone, 1)

    phone.evaluate(
        "locks[0].release(); refusing = true; document.dispatchEvent(new Event('visibilitychange'))"
    )
    expect_held(phone, 0)
    phone.evaluate("refusing = false; document.dispatchEvent(new Event('visibilitychange'))")
    expect_held(phone, 1)
    switch(phone).click()
    expect_held(phone, 0)


def test_a_gms_phone_stays_on_during_a_session_and_a_laptop_does_not(devices):
    devices.set_up("characters.Ana = {}")
    expect_held(with_wake_lock(devices.gm().page), 0)
    phone = with_wake_lock(devices.gm(size=PHONE, has_touch=True, is_mobile=True).page)
    expect_held(phone, 1)
    phone.get_by_role("button", name="Menu").tap()
    switch(phone).tap()
    expect_held(phone, 0)

    devices.set_up("characters.Ana = {}", started=False)
    expect_held(with_wake_lock(devices.gm(size=PHONE, has_touch=True, is_mobile=True).page), 0)
