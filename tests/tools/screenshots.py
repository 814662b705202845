"""Draws the manual's pictures from the demo: `uv run python -m tests.tools.screenshots`."""

import io
import tempfile
from itertools import accumulate
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import QUIET, find_chromium
from tests.browser.devices import DESK, PHONE, Gm
from tests.support.server import Server

IMAGES = Path(__file__).parents[2] / "docs" / "images"
LAPTOP = {"width": 1280, "height": 720}
GAP = 24


def picture(page):
    page.mouse.move(0, 0)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def side_by_side(pictures):
    *lefts, width = accumulate((each.width + GAP for each in pictures), initial=GAP)
    whole = Image.new("RGB", (width, PHONE[1] + 2 * GAP), "#263345")
    for left, each in zip(lefts, pictures, strict=True):
        whole.paste(each, (left, GAP))
    return whole


def draw_the_month(browser, folder):
    with Server(folder, "demo", "--between-games") as demo:
        pictures = []
        for link, width in (("Desk", 1100), ("Player", PHONE[0])):
            page = browser.new_page(viewport={"width": width, "height": PHONE[1]})
            page.goto(demo.links[link])
            pictures.append(picture(page))
        side_by_side(pictures).save(IMAGES / "month.png", optimize=True)


def main():
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, "demo") as demo,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)

        def visit(link, size):
            page = browser.new_page(viewport={"width": size[0], "height": size[1]})
            page.goto(demo.links[link])
            return page

        desk = Gm(visit("Desk", DESK))
        desk.pick("Corvin Hale")
        desk.press("Investigation 3")
        picture(desk.page).save(IMAGES / "desk.png", optimize=True)

        roaming, player = Gm(visit("Desk", PHONE)), visit("Player", PHONE)
        roaming.page.get_by_role("link", name="Docking bay").click()
        expect(roaming.panel.locator(".pad")).to_be_visible()
        phones = [picture(roaming.page), picture(player)]
        desk.pick("Neve Tarrant")
        desk.press("−1")
        desk.pick("Neve Tarrant")
        desk.press("Declare a kill")
        desk.pick("Oru Tamesh")
        expect(player.get_by_role("heading", name="Someone is killing you")).to_be_visible()
        side_by_side([*phones, picture(player)]).save(IMAGES / "phones.png", optimize=True)

        desk.more("End the session")
        desk.press("End the session", desk.page.locator("main"))
        desk.page.set_viewport_size(LAPTOP)
        for name in ("Characters", "Corvin Hale", "Edit Carries"):
            desk.tap(desk.page.get_by_role("link", name=name).first)
        picture(desk.page).save(IMAGES / "character.png", optimize=True)
        with tempfile.TemporaryDirectory() as other_folder:
            draw_the_month(browser, other_folder)


if __name__ == "__main__":
    main()
