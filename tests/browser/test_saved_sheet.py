"""A saved sheet, opened from the disk with no network."""

from zipfile import ZipFile

import pypdfium2
import pytest

from tests.browser.devices import DESK, PHONE
from tests.browser.page_checks import faults
from tests.resolution.support.club import CLUB

pytestmark = pytest.mark.slow

FILL = """
from django.utils import timezone
from characters.models import Campaign
from characters.sheets.portraits import images
from resolution.models import HandoutPicture
from tests.resolution.support.club import photo
campaign = Campaign.objects.get(public_id={!r})
ana, long = campaign.characters.get(name="Ana"), "<img src=x>" + "W" * 40
story = campaign.details.create(name=long, seen_by="player", long=True)
campaign.characters.filter(name="Bo").update(
    player=ana.player, name=long, species=long, details={{story.key: "Far away. " * 70 + "Homecoming"}}
)
images.store(ana, images.shrink(photo()))
handout = campaign.handouts.create(title=long, text="# Orders\\n" + long, picture_version="1")
HandoutPicture.objects.create(handout=handout, jpeg=images.shrink(photo(), 1400))
campaign.messages.create(handout=handout, sent_at=timezone.now()).deliveries.create(character=ana)
period = campaign.downtime_periods.create(title=long, deadline="2100-01-01T00:00Z")
period.questions.create(position=1, text=long)
"""


def download(page, link, folder):
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click()
    started.value.save_as(file := folder / started.value.suggested_filename)
    return file


def test_it_opens_and_prints_with_no_network_and_a_gm_gets_everyones(devices, tmp_path):
    devices.set_up(CLUB, started=False)
    devices.server.python(FILL.format(devices.campaign_id))
    file = download(devices.phone("Ana"), "Save my sheet", tmp_path)

    page, requests, complaints = devices.screen(offline=True), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(file.as_uri())
    assert (len(requests), complaints) == (1, [])
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [512, 1400]
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "17px"
    assert faults(page, [(DESK, "dark"), (PHONE, "dark")]) == []
    for paper in ("A4", "Letter"):
        pages = [
            each.get_textpage().get_text_bounded() for each in pypdfium2.PdfDocument(page.pdf(format=paper))
        ]
        assert ("Ranged 2" in pages[0], "Homecoming" in pages[1], "Orders" in pages[-1]) == (True, True, True)

    with ZipFile(download(devices.gm("export/").page, "Download everyone’s sheets", tmp_path)) as archive:
        assert (len(archive.namelist()), archive.testzip()) == (2, None)
        assert file.name in archive.namelist()
    assert "Warning" not in devices.server.output
