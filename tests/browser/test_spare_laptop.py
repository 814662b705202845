from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.devices import Devices
from tests.support.server import Server

pytestmark = pytest.mark.slow

LOST = "Out of contact since"


def test_open_pages_carry_on_after_a_restore_with_no_reload(chromium, tmp_path):
    with Server(tmp_path / "laptop") as laptop, closing(Devices(chromium, laptop)) as devices:
        devices.set_up("characters.Ana = {}\ncharacters.Bo = {}")
        gm, phone = devices.gm(), devices.phone("Ana")
        pages = (gm.page, phone)
        for page in pages:
            page.evaluate("window.neverReloaded = true")
        gm.pick("Bo")
        gm.press("−1")
        backup = tmp_path / "backup.zip"
        assert laptop.run("backup", backup).returncode == 0
        gm.pick("Ana")
        gm.press("−1")
        expect(phone.locator("#vitals")).to_contain_text("3 of 4")
        laptop.kill()

        spare = Server(tmp_path / "spare")
        spare.port, spare.https_port = laptop.port, laptop.https_port
        with spare:
            for page in pages:
                page.wait_for_event("response", lambda response: response.status == 503)
                expect(page.get_by_text(LOST)).to_be_visible()
            latecomer = devices.phone("Bo")
            expect(latecomer.get_by_role("heading")).to_have_text("The desk is not ready yet")

            organiser = devices.screen()
            organiser.goto(spare.links["Desk"] + "restore/")
            organiser.get_by_label("Backup file").set_input_files(backup)
            organiser.get_by_role("button", name="Restore").click()

            for page in pages:
                expect(page.get_by_text(LOST)).to_be_hidden()
            expect(latecomer.locator("#vitals")).to_contain_text("3 of 4")
            # The tap after the backup is gone, and no part of a page still shows it.
            gm.expect_health("Ana", 4)
            expect(phone.locator("#vitals")).to_contain_text("4 of 4")
            expect(gm.panel.locator(".health")).to_contain_text("4 of 4")
            gm.press("−1")
            expect(phone.locator("#vitals")).to_contain_text("3 of 4")
            phone.get_by_role("button", name="Call a GM").click()
            expect(gm.alerts).to_contain_text("Calling a GM")
            assert all(page.evaluate("window.neverReloaded") for page in pages)
            assert not devices.script_errors
