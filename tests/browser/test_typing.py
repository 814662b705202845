"""What was typed and not sent survives, for whoever typed it and nobody else."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.devices import PHONE, back_from_cache
from tests.browser.page_checks import faults
from tests.browser.waiting import only_button

pytestmark = pytest.mark.slow

CAST = "characters.Ana = {}\ncharacters.Bo = {}"
PUT_BACK = "What you typed here is back"
SECOND_CHARACTER = """
from characters.campaigns.edits import after_edit
from characters.models import Character
ana, bo = Character.objects.filter(campaign__public_id={campaign!r}).order_by("name")
bo.player = ana.player
bo.save()
after_edit(ana.campaign, None)
"""
DEMOTE = """
from characters.models import Campaign
Campaign.objects.get(public_id={campaign!r}).members.filter(user__username__startswith="gm").update(role="marshal")
"""
SHARE_GMS = """
from characters.models import Campaign
first, second = (Campaign.objects.get(public_id=each) for each in {campaigns!r})
for member in first.members.all():
    second.members.create(user=member.user)
"""
SECRET_IS_SHOWN = """() => document.body.textContent.includes("spy")
  || [...document.querySelectorAll("input, textarea")].some(({ value }) => value.includes("spy"))"""


def stored(page):
    return page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def start_telling(gm, words):
    gm.pick("Ana")
    gm.press("Tell")
    gm.panel.get_by_label("A short message").fill(words)


def test_an_answer_outlasts_a_second_character_and_being_sent_out_of_range(caching_devices):
    devices = caching_devices
    devices.set_up(CAST)
    gm, ana = devices.gm(), devices.phone("Ana")
    start_telling(gm, "Who is there?")
    gm.press("Send the message")
    assert "Who is there?" not in stored(gm.page)
    only_button(ana, "Open")
    answer = ana.get_by_label("Answer the GMs")
    answer.fill("The envoy")
    with ana.expect_event("load"):
        devices.server.python(SECOND_CHARACTER.format(campaign=devices.campaign_id))
    expect(answer).to_have_value("The envoy")

    # Before the page has noticed that it is out of contact.
    ana.context.set_offline(True)
    only_button(ana, "Send")
    expect(ana.get_by_text("That was not sent")).to_be_in_viewport()
    expect(answer).to_have_value("The envoy")
    assert faults(ana) == []
    ana.context.set_offline(False)
    only_button(ana, "Send")
    expect(gm.alerts).to_contain_text("The envoy")
    expect(ana.locator("#replies li")).to_have_count(1)
    expect(answer).to_have_value("")
    assert "The envoy" not in stored(ana)


def test_a_line_outlasts_a_reload_and_the_end_of_the_session(caching_devices):
    devices = caching_devices
    devices.set_up(CAST)
    gm, other = devices.gm(size=PHONE), devices.gm(colleague=True)
    start_telling(gm, "Meet me <b>below</b>")
    gm.page.reload()
    gm.press("Carry on", gm.page)
    expect(gm.panel.get_by_label("A short message")).to_have_value("Meet me <b>below</b>")
    expect(gm.panel.get_by_role("checkbox", name="Ana")).to_be_checked()

    # It may be for someone else now, so a new form only offers it.
    gm.press("Close")
    gm.press("Tell", gm.page.locator(".tools"))
    expect(gm.panel.get_by_label("A short message")).to_have_value("")
    gm.press("Put it back")
    expect(gm.panel.get_by_label("A short message")).to_have_value("Meet me <b>below</b>")

    other.more("End the session")
    with gm.page.expect_event("load"):
        only_button(other.page, "End the session")
    expect(gm.page.locator(".unsent")).to_contain_text("Meet me <b>below</b>")
    expect(gm.page.get_by_role("button", name="Carry on")).to_have_count(0)
    assert faults(gm.page) == []
    gm.press("Discard it", gm.page)
    assert "Meet me" not in stored(gm.page)


def test_the_grid_outlasts_a_visit_to_the_door_but_does_not_cover_later_play(caching_devices):
    devices = caching_devices
    devices.set_up(CAST)
    page, other = devices.gm("from-paper/").page, devices.gm(colleague=True)
    ana, bo = page.get_by_label("Ana: Health"), page.get_by_label("Bo: Health")
    ana.fill("1")
    page.locator("#pages").get_by_role("link", name="Door").click()
    page.wait_for_url("**/door/")
    back_from_cache(page)
    assert page.evaluate("document.querySelector('td.changed [type=number]').value") == "1"
    page.goto(page.url)
    expect(ana).to_have_value("1")
    bo.fill("2")
    page.locator("#pages").get_by_role("link", name="Door").click()
    other.pick("Bo")
    other.press("−1")
    page.get_by_text("On the night").click()
    page.get_by_role("link", name="From paper").click()
    expect(ana).to_have_value("1")
    expect(bo).to_have_value("")
    expect(bo).to_have_attribute("placeholder", "3")
    expect(page.locator(".unsent")).to_contain_text("Bo: Health")
    only_button(page, "Put it back")
    only_button(page, "Enter the changes")
    other.expect_health("Ana", 1)
    other.expect_health("Bo", 2)
    expect(page.get_by_text("2 rows are entered")).to_be_visible()
    expect(page.locator(".unsent")).to_have_count(0)


def test_an_edit_is_kept_through_a_refusal_and_not_put_over_a_colleagues(devices):
    devices.set_up(CAST, started=False)
    mine, theirs = (devices.gm("characters/", colleague=each).page for each in (False, True))
    for page in (mine, theirs):
        page.get_by_role("link", name="Ana").click()
        page.get_by_role("link", name="Edit Ana").click()
    species, name = mine.get_by_label("Species", exact=True), mine.get_by_label("Name", exact=True)
    species.fill("Guild-born")
    name.fill("")
    only_button(mine, "Save")
    expect(mine.get_by_text("Nothing is saved yet")).to_be_visible()
    mine.reload()
    mine.get_by_role("link", name="Edit Ana").click()
    expect(mine.get_by_text(PUT_BACK)).to_be_visible()
    expect(species).to_have_value("Guild-born")
    name.fill("Ana")

    theirs.get_by_label("Faction", exact=True).fill("Docks")
    only_button(theirs, "Save")
    expect(theirs.locator(".who")).to_contain_text("Docks")
    mine.reload()
    mine.get_by_role("link", name="Edit Ana").click()
    expect(mine.locator(".unsent")).to_contain_text("This has changed since you typed")
    expect(species).to_have_value("")
    only_button(mine, "Put it back")
    only_button(mine, "Save")
    expect(mine.locator(".who")).to_contain_text(re.compile(r"Guild-born\s+·\s+Docks"))
    assert "Guild" not in stored(mine)


def test_a_shared_device_shows_nobody_anothers_typing_and_keeps_no_secret(devices):
    devices.set_up(CAST)
    page = devices.gm("messages/new/").page
    address, line = page.url, page.get_by_label("A short message")
    line.fill("Bo is the spy")
    hidden = page.locator("main [name=key], main [name=csrfmiddlewaretoken]").all()
    assert [each.input_value() in stored(page) for each in hidden] == [False, False]
    # No page that keeps typing has such a field yet.
    line.evaluate("""(line) => line.insertAdjacentHTML("afterend", '<input type="password" name="word">')""")
    page.locator("[name=word]").fill("correct horse")
    assert "horse" not in stored(page)
    page.goto(f"{devices.url}/password/")
    page.locator("[type=password]").first.fill("correct horse")
    assert "horse" not in stored(page)

    for cookie, shown in ((devices.cookies[1], ""), (devices.cookies[0], "Bo is the spy")):
        # An open page reloads itself for another user, which would abort the next load.
        page.goto("about:blank")
        page.context.add_cookies([{"name": "sessionid", "value": cookie, "url": devices.url}])
        page.goto(address)
        expect(line).to_have_value(shown)
    page.goto(f"{devices.url}/campaigns/")
    only_button(page, "Sign out")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert "spy" not in stored(page)


@pytest.mark.parametrize("fixture", ["devices", "caching_devices"])
def test_back_shows_the_next_user_nothing_that_the_last_one_typed(request, fixture):
    devices = request.getfixturevalue(fixture)
    devices.set_up(CAST)
    page = devices.gm("messages/new/").page
    page.get_by_label("A short message").fill("Bo is the spy")
    page.get_by_role("link", name="all campaigns").click()
    page.wait_for_url("**/campaigns/")
    page.context.add_cookies([{"name": "sessionid", "value": devices.cookies[1], "url": devices.url}])
    page.reload()
    with page.expect_request(lambda sent: sent.is_navigation_request(), timeout=5000):
        page.evaluate("setTimeout(() => history.back())")
    expect(page.get_by_label("A short message")).to_be_visible()
    page.wait_for_load_state()
    page.wait_for_timeout(300)
    assert not page.evaluate(SECRET_IS_SHOWN)


def test_an_open_page_drops_its_typing_when_another_user_signs_in(devices):
    devices.set_up(CAST)
    gm, ana = devices.gm(), devices.phone("Ana")
    start_telling(gm, "Bo is the spy")
    with gm.page.expect_event("load", timeout=5000):
        gm.page.context.add_cookies([{"name": "sessionid", "value": devices.cookies[1], "url": devices.url}])
        only_button(ana, "Call a GM")
    assert not gm.page.evaluate(SECRET_IS_SHOWN)


def test_typing_shows_in_no_other_role(devices):
    devices.set_up(CAST)
    gm = devices.gm()
    start_telling(gm, "Bo is the spy")
    gm.page.reload()
    assert gm.page.evaluate(SECRET_IS_SHOWN)
    devices.server.python(DEMOTE.format(campaign=devices.campaign_id))
    gm.page.reload()
    assert not gm.page.evaluate(SECRET_IS_SHOWN)


def test_nor_in_another_campaigns_form_at_the_same_path(devices):
    devices.set_up(CAST, started=False)
    page, first = devices.gm().page, devices.campaign_id
    devices.set_up(CAST, started=False)
    devices.server.python(SHARE_GMS.format(campaigns=(first, devices.campaign_id)))
    address = f"{devices.url}{reverse('admin:characters_weapon_add')}?campaign={first}"
    page.goto(address)
    name = page.get_by_label("Name", exact=True)
    name.fill("The spy’s knife")
    for campaign, shown in ((devices.campaign_id, ""), (first, "The spy’s knife")):
        page.goto(address.replace(first, campaign))
        expect(name).to_have_value(shown)
