"""Chromium, with what an iPhone or a scanner's web view lacks taken away."""

from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE
from tests.browser.page_checks import check_page
from tests.browser.qr_codes import scan_screen

pytestmark = pytest.mark.slow

CAST = "characters.Ana = { skills = { Piloting = 2 } }"
NO_STORAGE = {
    "refused": "get() { throw new DOMException('Denied', 'SecurityError') }",
    "absent": "value: null",
}


@pytest.mark.parametrize("storage", NO_STORAGE.values(), ids=NO_STORAGE)
def test_taps_work_without_storage(devices, storage):
    devices.set_up(CAST)
    gm, phone = devices.gm(), devices.phone("Ana")
    for page in (gm.page, phone):
        for name in ("localStorage", "sessionStorage"):
            page.add_init_script(f"Object.defineProperty(window, '{name}', {{ {storage} }})")
        page.reload()
    phone.get_by_role("button", name="Call a GM").click()
    expect(gm.alerts).to_contain_text("Calling a GM")
    gm.pick("Ana")
    gm.press("−1")
    expect(phone.locator("#vitals")).to_contain_text("3 of 4")


def test_the_menu_opens_and_closes_and_no_field_would_zoom(devices):
    devices.set_up(CAST)
    gm = devices.gm("?do=note", size=PHONE, has_touch=True, is_mobile=True)
    page, pages = gm.page, gm.page.get_by_role("navigation", name="Pages")
    sizes = page.eval_on_selector_all(
        "input, select, textarea",
        "fields => fields.map(field => parseFloat(getComputedStyle(field).fontSize))",
    )
    assert min(sizes) >= 16
    menu = page.get_by_role("button", name="Menu")
    for close in (menu.tap, page.locator(".lamp").tap, lambda: page.keyboard.press("Escape")):
        expect(pages).to_be_hidden()
        menu.tap()
        expect(pages).to_be_visible()
        close()
    expect(pages).to_be_hidden()
    expect(gm.panel).to_be_visible()


def test_the_reach_check_shows_the_phone_that_scans_it(devices):
    devices.set_up(CAST)
    page = devices.gm("door/").page
    page.get_by_text("On the night").click()
    page.get_by_role("link", name="Can phones reach me?").click()
    expect(page.get_by_text("Waiting for the first phone")).to_be_visible()
    link = devices.server.https_url + urlsplit(scan_screen(page)).fragment
    transport = httpx.HTTPTransport(local_address="127.0.0.2", verify=False)
    with httpx.Client(transport=transport, trust_env=False) as phone:
        phone.get(link, headers={"User-Agent": "Android"}).raise_for_status()
    expect(page.get_by_text("Reached from Android")).to_be_visible()
    check_page(page)
