"""The alert strip, and the alarm."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE

pytestmark = pytest.mark.slow

CAST = "\n".join(f"characters.{name} = {{}}" for name in ("Ana", "Bo", "Cy", "Dee", "Eli"))


def test_the_strip_shows_all_that_fit_and_an_answered_call_waits_its_turn(devices):
    devices.set_up(CAST)
    gm, phone = devices.gm(size=(1280, 800)), devices.phone("Ana")
    shown, count = gm.alerts.locator(".alert:visible"), gm.page.locator(".all-alerts")
    phone.get_by_role("button", name="Call a GM").click()
    gm.press("I’ll go", gm.alerts)
    gm.press("Hazard", gm.page)
    for name in ("Bo", "Cy", "Dee", "Eli"):
        gm.pick(name)
    gm.panel.locator("[name=amount]").fill("9")
    gm.press("Deal the damage")
    expect(shown).to_have_count(5)
    expect(shown.last).to_be_in_viewport(ratio=1)
    expect(count).to_be_hidden()

    gm.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    expect(shown).to_have_count(1)
    expect(shown).to_contain_text("Down")
    gm.tap(count)
    gm.press("Done", gm.alerts)
    expect(count).to_contain_text("4")
    expect(phone.get_by_text("A GM is on the way")).to_be_hidden()


def test_an_alarm_and_a_broken_stream_need_no_repeating_timer(devices):
    """Chromium runs a hidden tab's repeating timers once a minute. Here they never run."""
    devices.set_up(CAST)
    gm = devices.gm()
    gm.page.add_init_script("window.setInterval = () => {}")
    gm.page.route("**/live/", lambda route: route.abort(), times=1)
    gm.page.reload()
    gm.more("Countdown")
    gm.panel.locator("[name=name]").fill("Breach")
    gm.panel.locator("[name=seconds]").fill("0:04")
    gm.tap(gm.panel.locator("button.primary"))
    expect(gm.page).to_have_title("(1) Time is up · Desk · Babylon Desk")


def declare_a_kill(devices):
    devices.set_up(CAST)
    gm = devices.gm()
    for keys in ("/", "bo", "\n", *"----", "k", "/", "ana", "\n"):
        gm.page.keyboard.type(keys)
        gm.settle()
    expect(gm.alerts).to_contain_text("Bo by Ana")
    return gm


def test_an_alert_too_wide_for_a_phone_loses_words_and_keeps_its_timer(devices):
    gm = declare_a_kill(devices)
    gm.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    # Stands for a wide font or a long translation, whichever fonts this machine has.
    gm.page.evaluate("document.querySelector('.alert .label').style.letterSpacing = '0.3em'")
    expect(gm.alerts.locator(".danger").get_by_role("timer")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_a_small_phone_shows_the_whole_heading_of_a_declared_kill(devices, language):
    declare_a_kill(devices)
    heading = devices.gm(size=(360, 640), locale=language).alerts.locator(".danger .timed > span").first
    expect(heading).to_be_visible()
    assert heading.evaluate("heading => heading.scrollWidth - heading.clientWidth") == 0
