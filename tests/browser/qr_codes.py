"""Reading a QR code, as a phone's camera would."""

import io

import zxingcpp
from PIL import Image


def read_qr_code(image):
    return [code.text for code in zxingcpp.read_barcodes(image, zxingcpp.BarcodeFormat.QRCode)]


def scan_screen(page):
    # A form is sent a moment after its click, so the page before may still be showing.
    page.locator(".qr svg").first.wait_for()
    page.wait_for_load_state()
    [link] = read_qr_code(Image.open(io.BytesIO(page.screenshot())))
    return link
