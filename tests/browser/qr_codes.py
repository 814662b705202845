"""Reading a QR code, as a phone's camera would."""

import io

import zxingcpp
from PIL import Image

from tests.browser.waiting import settle


def read_qr_code(image):
    return [code.text for code in zxingcpp.read_barcodes(image, zxingcpp.BarcodeFormat.QRCode)]


def scan_screen(page):
    page.locator(".qr svg").first.wait_for()
    settle(page)
    [link] = read_qr_code(Image.open(io.BytesIO(page.screenshot())))
    return link
