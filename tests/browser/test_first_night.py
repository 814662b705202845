"""A new club, from its spreadsheet to its second session, with the Wi-Fi failing on the way."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.network import Range, lose_the_reply
from tests.browser.qr_codes import scan_screen
from tests.browser.test_drafts import note
from tests.browser.waiting import button, link, only_button

pytestmark = pytest.mark.slow

SHEETS = {
    "Babylon 4": """Name;Player;Type;Skills;Weapons
Ana;Sam;PC;Ranged 2;Pistol
Bo;Kim;PC;Medicine 1;
Foe;;NPC;;""",
    "Foam weapons": """Our club

Name,Player,Type,Healing,Weapons
Ana,Sam,PC,,Sword
Bo,Kim,PC,2,
Foe,,NPC,,""",
    "Traveller": """Name,Player,Type,UPP,Skills
Ana,Sam,PC,789A87,Pilot-2
Bo,Kim,PC,777777,Medic-1
Foe,,NPC,777777,""",
}


def set_up(devices, gm, rules):
    page = gm.page
    page.goto(f"{devices.url}/campaigns/new/")
    page.get_by_label("Name", exact=True).fill(f"A club for {rules}")
    page.get_by_role("radio", name=re.compile(f"^{rules}")).check()
    button(page, "Create the campaign")
    link(page, "Import a spreadsheet")
    page.locator("[type=file]").set_input_files(
        {"name": "club.csv", "mimeType": "text/csv", "buffer": SHEETS[rules].encode()}
    )
    button(page, "Apply this import")
    expect(page.get_by_role("button", name="Apply this import")).to_have_count(0)

    link(page, "Story")
    link(page, "Handouts")
    link(page, "Write a handout")
    page.get_by_label("Title").fill("Alarm")
    page.get_by_label("Text", exact=True).fill("They are here.")
    page.get_by_label("Everyone", exact=True).check()
    button(page, "Save")
    link(page, "Scenes")
    link(page, "Add a scene")
    page.get_by_label("Title").fill("Ambush")
    page.get_by_label("Who").first.select_option(label="Foe")
    page.get_by_label("Alarm").check()
    button(page, "Save the scene")


def check_in(devices, gm, *names):
    page, phones = gm.page, []
    link(page, "Home")
    only_button(page, "Start, and check players in", exact=False)
    for name in names:
        page.get_by_role("button", name=re.compile(f"^{name}")).click()
        phones.append(devices.screen())
        phones[-1].goto(scan_screen(page))
        page.get_by_role("link", name="Next player").click()
    link(page, "Desk")
    return phones


def hurt_bo(gm, bo, rules):
    """Whoever enters it, its reply is lost, and it is sent again."""
    if rules == "Foam weapons":
        bo.route("**/mark/", lose_the_reply, times=1)
        bo.get_by_role("button", name="−1").click()
        return "4 of 5"
    gm.page.route(re.compile("/panel/(attack|wound)/$"), lose_the_reply, times=1)
    if rules == "Babylon 4":
        gm.pick("Ana")
        gm.press("Pistol")
        gm.pick("Bo")
        gm.face(7)
        return "2 of 4"
    gm.pick("Bo")
    gm.press("Wound")
    gm.panel.get_by_label("STR", exact=True).fill("2")
    gm.press("Apply the wound")
    return "5/7"


@pytest.mark.parametrize("rules", SHEETS)
def test_a_first_night(devices, rules):
    devices.set_up("", started=False)
    devices.server.python(f"""
        from django.contrib.auth.models import User
        User.objects.filter(memberships__campaign__public_id={devices.campaign_id!r}).update(is_superuser=True)
    """)
    gm = devices.gm()
    page = gm.page
    set_up(devices, gm, rules)
    ana, bo = check_in(devices, gm, "Ana", "Bo")

    wifi = Range(page)
    gm.press("Start", page.locator("#upcoming"))
    expect(gm.tile("Foe")).to_be_visible()
    button(ana, "Open")
    expect(ana.locator("#text")).to_have_text("They are here.")
    left = hurt_bo(gm, bo, rules)
    expect(bo.locator("#sheet")).to_contain_text(left)

    wifi.leave(page)
    gm.pick("Foe")
    gm.press("Note")
    note(gm, "Runs for the cellar")
    wifi.come_back()
    expect(page.locator("#side")).to_contain_text("Note on Foe: Runs for the cellar")

    gm.more("End the session")
    button(page, "End the session")
    expect(bo.get_by_text("No session is running")).to_be_visible()
    check_in(devices, gm, "Bo")
    expect(page.locator("#whereabouts")).to_contain_text("Session 2")
    expect(page.locator("#upcoming")).to_have_count(0)
    # Only Traveller's wounds outlast a session.
    expect(bo.locator("#sheet")).to_contain_text(
        {"Babylon 4": "4 of 4", "Foam weapons": "5 of 5"}.get(rules, left)
    )
    expect(bo.get_by_role("heading", name="A message for you")).to_be_visible()
