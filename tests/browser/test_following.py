"""An open page follows play, and keeps what its user has typed."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE

pytestmark = pytest.mark.slow

CAST = """
settings.medlab_minutes = 1
weapons.Knife = { skill = "Melee", damage = 2 }
characters.Ana = { skills = { Melee = 2, Piloting = 1, Medicine = 1 }, weapons = ["Knife"] }
characters."Sørensen" = { health = 1, skills = { Piloting = 1 } }
characters.Thug = { kind = "npc", health = 1 }
"""
SHIP = """
rules = "traveller"
skills.Engineer = { attribute = "INT", untrained = false }
skills.Pilot = { attribute = "DEX", untrained = false }
characters.Orla = { upp = "777B77", skills = { Engineer = 3, Pilot = 1 } }
"""


@pytest.fixture
def gms(devices):
    devices.set_up(CAST)
    return devices.gm(), devices.gm(colleague=True)


def tick_secret(gm):
    gm.panel.get_by_text("Options").click()
    gm.panel.get_by_label("Secret").check()


def test_a_characters_panel_follows_their_fall_on_any_page(devices, gms):
    gm, colleague = gms
    gm.pick("Sørensen")
    colleague.pick("Sørensen")
    colleague.press("−1")
    expect(gm.panel.get_by_role("button", name="Declare a kill")).to_be_visible()
    expect(gm.panel.get_by_role("button", name="Unarmed")).to_be_hidden()

    at_the_log = devices.gm("log/")
    at_the_log.press("Down", at_the_log.alerts)
    colleague.press("+1")
    expect(at_the_log.panel.get_by_role("button", name="Unarmed")).to_be_visible()


def test_a_target_list_gains_new_npcs_and_keeps_its_options(gms):
    gm, colleague = gms
    gm.press("Fight", gm.page)
    gm.pick("Ana")
    gm.pick("Thug")
    gm.press("Start the fight")
    gm.page.wait_for_url("**/fights/**")
    tick_secret(gm)
    gm.panel.get_by_label("Reason").fill("smoke")
    colleague.page.goto(gm.page.url)
    colleague.more("Add NPCs")
    colleague.press("Add them")
    expect(gm.panel.get_by_role("button", name="Thug 1")).to_be_visible()
    expect(gm.panel.get_by_label("Reason")).to_be_focused()
    gm.press("Thug 1")
    gm.press("Unarmed")
    gm.press("→")
    expect(gm.panel.get_by_label("Secret")).to_be_checked()
    expect(gm.panel.get_by_label("Reason")).to_have_value("smoke")


def test_nothing_moves_under_a_finger(gms):
    gm, colleague = gms
    gm.pick("Sørensen")
    first_aid = gm.panel.get_by_role("button", name="First aid")
    first_aid.hover()
    place = first_aid.bounding_box()
    gm.page.mouse.down()
    colleague.pick("Sørensen")
    colleague.press("−1")
    gm.expect_health("Sørensen", 0)
    gm.page.wait_for_timeout(600)
    assert first_aid.bounding_box() == place
    gm.page.mouse.up()
    expect(gm.panel).to_contain_text("Who is the medic?")


def test_a_medlab_roll_is_offered_when_its_time_comes(devices, gms):
    gm, _ = gms
    gm.pick("Sørensen")
    gm.press("−1")
    devices.server.python(f"""
        from datetime import timedelta
        from django.utils import timezone
        from resolution.journal import journal
        from resolution.models import GameSession
        from resolution.play.healing.rules import Admit

        session = GameSession.objects.get(campaign__public_id={devices.campaign_id!r})
        doctor, patient, _ = journal.read(session).state.figures
        plan = lambda timeline: [Admit(by=doctor, target=patient)]
        journal.record_each(session, plan, None, "admitted", at=timezone.now() - timedelta(seconds=53))
    """)
    gm.page.reload()
    gm.pick("Sørensen")
    gm.press("Medlab roll")
    expect(gm.panel).to_contain_text("long enough")
    expect(gm.panel.locator(".pad")).to_be_visible()


def test_a_referees_task_keeps_its_terms_and_follows_the_players_rolls(devices):
    devices.set_up(SHIP)
    gm, phone = devices.gm(), devices.phone("Orla")
    gm.pick("Orla")
    gm.press("Pilot")
    gm.press("DM: one less")
    gm.press("Engineer")
    expect(gm.panel).to_contain_text("at 10 or less")
    gm.face(12)
    gm.press("Ask the player")
    gm.press("Carry on")
    phone.locator(".face[value='4']").click()
    expect(gm.panel).to_contain_text("Leave Well Enough Alone?")
    phone.get_by_role("button", name="Stop").click()
    expect(phone.locator("#panel")).to_contain_text("Engineer, success.")
    expect(gm.panel).to_contain_text("That task has ended.")


@pytest.mark.parametrize("height", [480, 600])
def test_what_needs_a_player_comes_into_view(devices, gms, height):
    gm, _ = gms
    phone = devices.phone("Sørensen")
    phone.set_viewport_size({"width": 360, "height": height})
    phone.locator("#xp").scroll_into_view_if_needed()
    gm.pick("Sørensen")
    gm.press("Piloting")
    gm.press("Ask the player")
    asked = phone.get_by_role("heading", name="A GM asks for")
    expect(asked).to_be_in_viewport(ratio=1)
    phone.evaluate("scrollTo(0, 9999)")
    expect(asked).not_to_be_in_viewport()
    reminder = phone.get_by_role("button", name="A GM asks for")
    expect(reminder).to_be_in_viewport(ratio=1)
    reminder.click()
    expect(asked).to_be_in_viewport(ratio=1)
    phone.get_by_role("button", name="Roll for me").click()
    expect(phone.locator("#panel").get_by_text("on a roll of")).to_be_in_viewport()

    gm.pick("Sørensen")
    gm.press("−1")
    expect(phone.get_by_role("heading", name="You are unconscious")).to_be_in_viewport()
    phone.locator("#xp").scroll_into_view_if_needed()
    gm.press("Declare a kill")
    gm.pick("Ana")
    expect(phone.get_by_role("heading", name="Someone is killing you")).to_be_in_viewport()


def test_a_calls_place_can_be_read_on_a_phone_before_and_after_it_is_taken(devices):
    devices.set_up(CAST)
    gm, phone = devices.gm(size=PHONE), devices.phone("Sørensen")
    where = "Behind the stage, by the second fire door on the left"
    phone.get_by_label("Where you are").fill(where)
    phone.get_by_role("button", name="Call a GM").click()
    place = gm.alerts.locator(".place")
    for label in ("Calling a GM", "A GM is going"):
        expect(gm.alerts).to_contain_text(label)
        expect(place).to_contain_text(where)
        assert place.evaluate("e => e.scrollHeight <= e.clientHeight + 1 && e.scrollWidth <= e.clientWidth")
        if label == "Calling a GM":
            gm.press("I’ll go", gm.alerts)


def test_the_grid_follows_an_undo_and_keeps_typing_that_never_arrived(devices):
    devices.set_up(CAST)
    gm = devices.gm("from-paper/")
    page, grid = gm.page, gm.page.url
    ana, thug = page.get_by_label("Ana: Health"), page.get_by_label("Thug: Health")
    ana.fill("1")
    page.get_by_role("button", name="Enter the changes").click()
    expect(page.get_by_text("1 row is entered")).to_be_visible()
    thug.fill("0")
    gm.press("Undo", page.locator("#undo"))
    expect(ana).to_have_attribute("placeholder", "4")
    expect(thug).to_have_value("0")

    page.route("**/sessions/1/from-paper/", lambda route: route.abort())
    with page.expect_event("load"):
        page.get_by_role("button", name="Enter the changes").click()
    page.goto(grid)
    expect(thug).to_have_value("0")
    expect(page.locator("td.changed")).to_have_count(1)


@pytest.mark.parametrize(("path", "field"), [("", "#find"), ("door/", "#arrival")])
def test_a_name_is_found_as_written_or_in_plain_letters(devices, path, field):
    devices.set_up(CAST)
    page = devices.gm(path).page
    for typed in ("sorensen", "SØREN"):
        page.locator(field).fill(typed)
        expect(page.locator(".tile:visible, .guest:visible")).to_contain_text(["Sørensen"])
        expect(page.locator(".tile:visible, .guest:visible")).to_have_count(1)
    devices.server.python(f"""
        from characters.models import Campaign
        from tests.support.factories import CharacterFactory
        campaign = Campaign.objects.get(public_id={devices.campaign_id!r})
        CharacterFactory(campaign=campaign, name="Åsa", dead=True)
    """)
    page.locator(field).fill("asa")
    expect(page.get_by_text("Åsa is dead.")).to_be_visible()
