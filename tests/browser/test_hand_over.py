"""Two months between a host behind a proxy and a laptop. The host is on PostgreSQL if DATABASE_URL is set."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import DESK, Devices, Gm
from tests.browser.page_checks import LOOKS, check_page
from tests.browser.qr_codes import scan_screen
from tests.browser.waiting import button, link, only_button
from tests.resolution.support.club import CLUB
from tests.support.proxy import Proxy
from tests.support.server import PASSWORD, Server

pytestmark = pytest.mark.slow

SUMMARY = """
import json
from characters.models import Campaign
from resolution.journal import journal, storage
storage.check(whole=True)
campaign = Campaign.objects.get(public_id={!r})
print(json.dumps({{
    "characters": dict(campaign.characters.values_list("name", "pk")),
    "sessions": [
        [[e.command.kind, e.author.name, *e.outcome.names.values()] for e in journal.read(one).entries]
        for one in campaign.sessions.reverse()
    ],
}}))
"""


@pytest.fixture
def host(chromium, tmp_path):
    with Proxy() as proxy, Server(tmp_path / "host", env={"BABYLON_PUBLIC_ADDRESS": proxy.url}) as server:
        proxy.server = server
        devices = Devices(chromium, server)
        devices.url = proxy.url
        yield devices
        devices.close()
        assert not devices.script_errors
        assert "Traceback" not in server.output


@pytest.fixture
def laptop(chromium, tmp_path):
    with Server(tmp_path / "laptop", env={"DATABASE_URL": ""}) as server:
        devices = Devices(chromium, server)
        yield devices
        devices.close()
        assert not devices.script_errors
        assert "Traceback" not in server.output


def summary(devices, campaign_id):
    return json.loads(devices.server.python(SUMMARY.format(campaign_id)))


def look_at(page):
    check_page(page, LOOKS[::3])


def add_character(page, name):
    for each in ("Characters", "Add a character"):
        link(page, each)
    page.get_by_label("Name", exact=True).fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text(name)


def hand_over(page, words, folder):
    link(page, "Home")
    link(page, words)
    expect(page.locator("h1")).to_have_text("Home and hall")
    look_at(page)
    with page.expect_download() as download:
        button(page, words)
    download.value.save_as(file := folder / download.value.suggested_filename)
    expect(page.locator("#read-only")).to_contain_text("Read-only: gm")
    look_at(page)
    return file


def open_file(page, file, words):
    page.get_by_label("The campaign’s file").set_input_files(file)
    button(page, words)


def sign_in_by_code(laptop, desk, name):
    desk.get_by_role("button", name=f"Show a code {name}").click()
    phone = laptop.screen(ignore_https_errors=True)
    code = scan_screen(desk)
    look_at(desk)
    phone.goto(laptop.server.https_url + code.partition("#")[2])
    button(phone, f"Sign in as {name}")
    expect(desk.locator("#crew")).to_contain_text("Signed in")
    return phone


def play(laptop, desk, colleague, token, newcomer):
    """The colleague starts the session, a new character is hurt, and Ana's own link works."""
    add_character(desk, newcomer)
    colleague.goto(f"{laptop.server.https_url}/")
    only_button(colleague, re.compile("^Start with"))
    ana = laptop.screen(ignore_https_errors=True)
    ana.goto(f"{laptop.server.https_url}/p/{token}/")
    expect(ana.locator("h1")).to_contain_text("Ana")
    link(desk, "Desk")
    gm = Gm(desk)
    gm.pick(newcomer)
    gm.press("−1")
    gm.expect_health(newcomer, 3)
    gm.more("End the session")
    button(desk, "End the session")
    expect(ana.locator("#absent")).to_contain_text("No session is running")


def test_two_months(host, laptop, tmp_path):
    trusting = {"ignore_https_errors": True}
    host.set_up(CLUB, started=False)
    other_id, other = host.campaign_id, host.gm(**trusting).page
    host.set_up(CLUB, started=False)
    home, ana = host.gm(**trusting).page, host.phone("Ana", **trusting)
    desk = laptop.screen(DESK)
    gm_name, colleague_name = "gm2", "colleague2"

    for month in ("May", "June"):
        file = hand_over(home, "Take it to the hall", tmp_path)
        expect(ana.locator("#read-only")).to_contain_text(f"{gm_name} took this campaign to the hall")
        add_character(other, f"Meanwhile in {month}")
        expect(other.locator("#read-only")).to_be_hidden()

        if month == "May":
            desk.goto(laptop.server.links["Desk"])
            link(desk, "Open a campaign’s file")
            look_at(desk)
            open_file(desk, file, "Open it")
            desk.get_by_label("Your name").fill(gm_name)
            for label in ("Password", "The password again"):
                desk.get_by_label(label, exact=True).fill(PASSWORD)
            button(desk, "Make my account")
            colleague = sign_in_by_code(laptop, desk, colleague_name)
        else:
            link(desk, "Open the next file")
            open_file(desk, file, "Open it")
            expect(desk.locator("#crew")).to_contain_text("Signed in")
        play(laptop, desk, colleague, host.tokens["Ana"], f"New in {month}")

        open_file(home, hand_over(desk, "Send it home", tmp_path), "Bring it home")
        expect(home.locator("main")).to_contain_text("is home, as it was in the hall", timeout=60_000)
        expect(ana.locator("#read-only")).to_be_hidden()
        assert summary(host, host.campaign_id) == summary(laptop, host.campaign_id)
        add_character(home, f"After {month}")

    ours, theirs = summary(host, host.campaign_id), summary(host, other_id)
    assert set(ours["characters"]) >= {"Ana", "New in May", "After May", "New in June", "After June"}
    assert set(theirs["characters"]) >= {"Ana", "Meanwhile in May", "Meanwhile in June"}
    for month, entries in zip(("May", "June"), ours["sessions"], strict=True):
        assert entries[0] == ["start_session", colleague_name]
        assert ["adjust_health", gm_name, f"New in {month}"] in entries


def test_an_edit_on_a_page_that_was_open_is_refused_in_words_and_not_lost(devices):
    devices.set_up(CLUB)
    desk, editor = devices.gm(), devices.gm("characters/", colleague=True).page
    link(editor, "Ana")
    editor.get_by_role("link", name=re.compile("^Edit.*notes", re.IGNORECASE)).click()
    editor.locator("textarea").fill("Owes money")
    desk.pick("Ana")
    button(devices.gm("hand-over/").page, "Take it to the hall")
    expect(desk.page.locator("#read-only")).to_be_visible()

    desk.click(desk.panel.get_by_role("button", name=re.compile("^−1")))
    expect(desk.page.locator("#outbox")).to_contain_text("Nothing was changed")
    button(editor, "Save")
    expect(editor.locator(".refused")).to_contain_text("took this campaign to the hall")
    expect(editor.locator("textarea")).to_have_value("Owes money")
