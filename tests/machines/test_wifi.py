"""The desk as phones and props meet it: from another address, across a link that can be listened to."""

import re
import ssl
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from characters.players.cookies import PHONE_COOKIE
from tests.browser.devices import Devices, Gm
from tests.browser.page_checks import check_page
from tests.machines.network import LAPTOP
from tests.machines.overheard import readable
from tests.support.server import PASSWORD, TIMEOUT_SECONDS, Server

pytestmark = pytest.mark.machines

# One word each, so that no encoding of a form changes them.
ON_THE_SHEET, PLAYERS_WORDS, GMS_WORDS = "Xanthippe", "Quoddlebury", "Zyxwvington"


def pass_warning(page):
    """Presses the buttons that the first step names."""
    expect(page.get_by_role("heading", name="One step, and you’re in")).to_be_visible()
    first, second = page.locator("ol b").all_inner_texts()
    with page.expect_event("framenavigated"):
        page.get_by_role("link", name="Continue").click(no_wait_after=True)
    page.get_by_role("button", name=first).click()
    page.get_by_role("link", name=second).click()


def prop_client(server, wifi):
    """It trusts the certificate that was downloaded on the laptop, and no other."""
    with wifi.on_laptop():
        trust = ssl.create_default_context(cadata=server.client().get("/babylon-desk.pem").text)
    trust.check_hostname = False
    return httpx.Client(verify=trust, trust_env=False, timeout=TIMEOUT_SECONDS)


def cookies(page):
    return {each["name"].removeprefix("plain-"): each["value"] for each in page.context.cookies()}


@pytest.mark.parametrize("options", [[], ["--players-over-http"]], ids=["usual", "players-over-http"])
def test_what_a_listener_learns_of_an_evening(wifi, new_phone, tmp_path, options):
    with wifi.serving(Server(tmp_path, "demo", *options, host=None)) as server:
        name = server.give_gm_a_password()
        server.python(f"from characters.models import *; Campaign.objects.update(name={ON_THE_SHEET!r})")
        prop, token = prop_client(server, wifi), server.links["Token"]
        api = f"{server.links['Phones']}api/v1/" if options else server.links["API"]
        gm, player = Gm(new_phone()), new_phone()

        with wifi.recording() as frames:
            gm.page.goto(server.links["Phones"])
            pass_warning(gm.page)
            gm.page.locator("[name=username]").fill(name)
            gm.page.locator("[name=password]").fill(PASSWORD)
            gm.page.keyboard.press("Enter")
            gm.page.wait_for_url("**/c/*/")
            gm.page.goto(f"{gm.page.url}?do=note")
            gm.panel.locator("[name=text]").fill(GMS_WORDS)
            gm.tap(gm.panel.locator("button.primary"))
            expect(gm.panel).to_contain_text(GMS_WORDS)

            player.goto(server.links["Player"])
            if not options:
                pass_warning(player)
            expect(player.locator(".whereabouts")).to_have_text(ON_THE_SHEET)
            player.get_by_label("Where you are").fill(PLAYERS_WORDS)
            player.get_by_role("button", name="Call a GM").click()
            expect(gm.alerts).to_contain_text(PLAYERS_WORDS)

            prop.headers["Authorization"] = f"Bearer {token}"
            who, before = player.locator("h1").inner_text(), player.locator("#vitals").text_content()
            [victim] = [each["id"] for each in prop.get(f"{api}characters").json() if each["name"] == who]
            hazard = {"victims": [victim], "amount": 1, "cause": "Radiation"}
            prop.post(f"{api}actions/hazard", json=hazard).raise_for_status()
            expect(player.locator("#vitals")).not_to_have_text(before)

            # The GM's phone has cookies by now. It scans a player's card, and uses plain http again.
            gms_cookies = cookies(gm.page)
            gm.page.goto(server.links["Player"])
            expect(gm.page.locator("#vitals")).to_be_visible()

        gms = {
            "password": PASSWORD.split()[-1],
            "GM's sign-in": gms_cookies["sessionid"],
            "GM's CSRF cookie": gms_cookies["csrftoken"],
            "GM's note": GMS_WORDS,
        }
        players = {
            "link": server.links["Player"].split("/")[-2],
            "player's cookie": cookies(player)[PHONE_COOKIE],
            "player's CSRF cookie": cookies(player)["csrftoken"],
            "player's call": PLAYERS_WORDS,
            "gzipped sheet": ON_THE_SHEET,
            "prop's token": token,
        }
        heard = readable(frames)
        assert "One step, and you’re in".encode() in heard
        found = {what for what, secret in (gms | players).items() if secret.encode() in heard}
        assert found == (set(players) if options else set())
        assert bool(re.search(rb"(?im)^(set-)?cookie:", heard)) == bool(options)

        # Both phones still have connections open.
        assert server.stop() == 0
        assert "timeout" not in server.output


def test_the_first_step_with_old_links_back_and_a_change_of_address(wifi, new_phone, tmp_path):
    with wifi.serving(Server(tmp_path, host=LAPTOP)) as server:
        devices = Devices(None, server)
        devices.set_up("characters.Ana = {}")
        plain, secure = f"http://{LAPTOP}:{server.port}", f"https://{LAPTOP}:{server.https_port}"
        desk, card = f"/c/{devices.campaign_id}/", f"/p/{devices.tokens['Ana']}/"
        prop = prop_client(server, wifi)
        with wifi.on_laptop():
            laptop = server.client()
            laptop.cookies["sessionid"] = devices.cookies[1]
            assert urlsplit(server.links["Desk"]).hostname == "127.0.0.1"
            assert f"{plain}/go/#/wall/" in laptop.get(f"{desk}wall/").text

        # This phone has a card and a GM's cookie from before the desk had https.
        phone = new_phone()
        phone.context.add_cookies([{"name": "sessionid", "value": devices.cookies[0], "url": plain}])
        phone.goto(plain + card)
        check_page(phone)
        pass_warning(phone)
        expect(phone.locator("#vitals")).to_be_visible()
        assert phone.url == f"{secure}{desk}phone/"
        assert phone.evaluate("'wakeLock' in navigator")

        phone.evaluate("history.back()")
        phone.wait_for_url(plain + card, wait_until="commit")
        phone.wait_for_function("() => !document.getElementById('accepted').hidden")

        phone = phone.context.new_page()
        for tag in f"{desk}phone/tag/?code=OLD", f"/go/#{desk}phone/tag/?code=NEW":
            phone.goto(plain + tag, wait_until="commit")
            expect(phone.get_by_label("The code on the tag")).to_have_value(tag[-3:])
        for link, arrival in [
            (f"/go/#{card}", f"{desk}phone/"),
            ("/code", "/code/"),
            (desk, f"/sign-in/?next={desk}"),
            ("/go/#//elsewhere.test/", "//elsewhere.test/"),
            ("/go/#@elsewhere.test/", "/sign-in/?next=/"),
        ]:
            phone.goto(plain + link, wait_until="commit")
            expect(phone).to_have_url(secure + arrival)
        # Going straight through leaves no first step for Back to land on.
        phone.evaluate("history.back()")
        expect(phone).to_have_url(f"{secure}//elsewhere.test/")

        server.kill()
        server.host = "192.168.77.21"
        wifi.give_laptop(server.host)
        with wifi.on_laptop():
            server.start()
        assert prop.get(f"https://{server.host}:{server.https_port}/health/").text == "ok\n"


def test_under_the_option_a_card_printed_without_it_needs_no_https(wifi, new_phone, tmp_path):
    with wifi.serving(Server(tmp_path, "serve", "--players-over-http", host=LAPTOP)) as server:
        devices, phone = Devices(None, server), new_phone()
        devices.set_up("characters.Ana = {}")
        plain = f"http://{LAPTOP}:{server.port}"
        phone.goto(f"{plain}/go/#/p/{devices.tokens['Ana']}/", wait_until="commit")
        expect(phone.locator("#vitals")).to_be_visible()
        assert phone.url.startswith(plain)
        phone.goto(f"{plain}/code")
        expect(phone.get_by_label("Your code")).to_be_visible()
        phone.goto(f"{plain}/go/#/pair/a-gms-code/")
        expect(phone.get_by_role("heading", name="One step")).to_be_visible()
