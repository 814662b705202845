import pytest

from tests.browser.conftest import LIGHT, QUIET, find_chromium
from tests.browser.waiting import prepare_for_waiting
from tests.machines.network import Wifi
from tests.machines.windows import Windows
from tests.support.server import TIMEOUT_SECONDS


@pytest.fixture
def windows(tmp_path):
    laptop = Windows(tmp_path)
    yield laptop
    laptop.shut_down()


@pytest.fixture
def wifi():
    with Wifi() as network:
        yield network


@pytest.fixture
def new_phone(wifi):
    """Opens a Chromium phone on the Wi-Fi. Each has its own cookies, and has accepted no certificate."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=TIMEOUT_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(playwright),
            args=[*QUIET, *LIGHT, "--no-proxy-server"],
            ignore_default_args=["--disable-back-forward-cache"],
        )
        size = {"width": 360, "height": 740}

        def phone():
            context = browser.new_context(viewport=size, has_touch=True, is_mobile=True)
            context.set_default_timeout(TIMEOUT_SECONDS * 1000)
            prepare_for_waiting(context)
            return context.new_page()

        yield phone
        browser.close()
