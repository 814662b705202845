"""What a camera, and axe, make of a page in the middle of a journey."""

import io

import zxingcpp
from PIL import Image

from tests.browser.looks import faults


def scanned(image):
    return [code.text for code in zxingcpp.read_barcodes(image, zxingcpp.BarcodeFormat.QRCode)]


def scan_screen(page):
    page.wait_for_load_state()
    [link] = scanned(Image.open(io.BytesIO(page.screenshot())))
    return link


def inspect(page):
    page.wait_for_load_state()
    size = page.viewport_size
    assert faults(page) == []
    page.set_viewport_size(size)
