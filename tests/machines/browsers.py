"""WebKitGTK and Firefox, driven by Selenium."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

# The page changes under Selenium, which doesn't wait as Playwright does.
PASSING = (StaleElementReferenceException, ElementNotInteractableException, ElementClickInterceptedException)


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is needed: see docs/contributing.md"
    return path


def through(server, options):
    """With the server as its proxy, a browser finds it under any name, and reaches nothing else."""
    address = f"127.0.0.1:{server.port}"
    options.set_capability("proxy", {"proxyType": "manual", "httpProxy": address, "sslProxy": address})
    return options


@contextmanager
def firefox(server):
    options = through(server, webdriver.FirefoxOptions())
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(server):
    options = through(server, webdriver.WebKitGTKOptions())
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    screen = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1100x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            env = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | env)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            xvfb.terminate()


class Screen:
    def __init__(self, driver, url, size):
        self.driver, self.wait = driver, WebDriverWait(driver, 30, 0.1, PASSING)
        driver.set_window_size(*size)
        driver.get(url)

    def find(self, selector, words=""):
        def found(driver):
            elements = driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in elements if each.is_displayed() and words in each.text), None)

        return self.wait.until(found, f"No {selector} with {words!r}")

    def press(self, selector, words=""):
        self.wait.until(lambda driver: driver.find_elements(By.CSS_SELECTOR, "html[data-ready]"))
        self.wait.until(lambda driver: self.find(selector, words).click() or True)
        busy = "#outbox [data-state], #panel[aria-busy], #panel [aria-busy]"
        self.wait.until(lambda driver: not driver.find_elements(By.CSS_SELECTOR, busy))
        # The page ignores a second press in the same place within a moment.
        time.sleep(0.85)

    def pick(self, name):
        self.press(f".tile[data-name={name}]")
