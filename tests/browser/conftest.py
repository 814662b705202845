"""Journeys run in Chromium against the real server, over plain http and by a name that isn't localhost."""

import os
import shutil
from functools import partial
from pathlib import Path

import pytest

from tests.browser.devices import HOST, Devices
from tests.support.server import Server

NO_CHROMIUM = (
    "The browser tests need Chromium. Install it with your system's package manager, "
    "or run: uv run playwright install chromium"
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# This list replaces Playwright's own, so the first three lines repeat what matters of that.
FEATURES_OFF = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,"
    "AimEnabled,LensOverlay,PreconnectToSearch,"
    # Each new window would load two hidden pages for its address bar, and start a spare process.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    # Each page loaded would get a new frame.
    "RenderDocument"
)
LIGHT = [f"--disable-features={FEATURES_OFF}", "--disable-gpu", "--disable-software-rasterizer"]


def find_chromium(playwright):
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    downloaded = playwright.chromium.executable_path
    return found or (downloaded if Path(downloaded).exists() else None)


@pytest.fixture(scope="package")
def launch():
    """Starts a Chromium, with any of Playwright's options."""
    # For this package only: Playwright runs an event loop, under which Django refuses to use the database.
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        path = find_chromium(playwright)
        if not path:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(NO_CHROMIUM)
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        # 127.0.0.1 is a secure context, and would hide what a phone in the hall lacks.
        arguments = [*QUIET, *LIGHT, "--no-proxy-server", f"--host-resolver-rules=MAP {HOST} 127.0.0.1"]
        yield partial(playwright.chromium.launch, executable_path=path, args=arguments)


@pytest.fixture(scope="package")
def chromium(launch):
    with launch() as browser:
        yield browser


@pytest.fixture(scope="package")
def caching_browser(launch):
    """With the back-forward cache on, as it is for users. Playwright turns it off."""
    with launch(ignore_default_args=["--disable-back-forward-cache"]) as browser:
        yield browser


@pytest.fixture(scope="package")
def server(launch, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hall")) as running:
        yield running


@pytest.fixture
def devices(chromium, server):
    yield from _checked_devices(chromium, server)


@pytest.fixture
def caching_devices(caching_browser, server):
    """Go back in it with `back_from_cache`."""
    yield from _checked_devices(caching_browser, server)


def _checked_devices(browser, server):
    devices = Devices(browser, server)
    yield devices
    devices.close()
    assert not devices.script_errors
    assert "Traceback" not in server.output
