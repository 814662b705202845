"""Whatever the network does to a tap, there is one entry, and the page tells the truth."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE, Gm
from tests.browser.network import lose_the_reply, lose_the_request

pytestmark = pytest.mark.slow

CAST = 'armour.Vest = { defence = 1 }\ncharacters.Ana = { skills = { Piloting = 2 }, armour = "Vest" }'
TAPS = "**/panel/adjust/"
SELF_SERVICE = """
    from characters.models import Campaign
    Campaign.objects.filter(public_id={campaign!r}).update(self_service=True)
"""


@pytest.fixture
def gm(devices):
    devices.set_up(CAST)
    gm = devices.gm(size=PHONE)
    gm.pick("Ana")
    return gm


class Network:
    """Its route is never taken away: Playwright fails if that happens while a request is being handled."""

    def __init__(self, page, fault, taps=TAPS):
        self.fault = fault
        page.route(taps, lambda route: self.fault(route))

    def mend(self):
        self.fault = lambda route: route.continue_()


def hurt(gm):
    gm.panel.get_by_role("button", name="−1").click()


def expect_entries(gm, count):
    gm.settle()
    gm.page.reload()
    gm.expect_health("Ana", 4 - count)
    expect(gm.page.locator("#side li", has_text="Ana loses 1 Health")).to_have_count(count)


def test_a_dropped_request_is_sent_again(gm):
    network = Network(gm.page, lose_the_request)
    hurt(gm)
    expect(gm.page.get_by_text("No answer yet. Still sending…")).to_be_visible()
    gm.expect_health("Ana", 4)
    network.mend()
    expect(gm.result).to_contain_text("Health 4 → 3")
    expect_entries(gm, 1)


def test_a_dropped_reply_applies_once(gm):
    network = Network(gm.page, lose_the_reply)
    hurt(gm)
    expect(gm.page.get_by_text("No answer yet. Still sending…")).to_be_visible()
    gm.expect_health("Ana", 3)
    network.mend()
    expect(gm.result).to_contain_text("Health 4 → 3")
    expect_entries(gm, 1)


@pytest.mark.parametrize("fault", [lose_the_request, lose_the_reply], ids=["request", "reply"])
def test_a_reload_in_mid_send(gm, fault):
    network = Network(gm.page, fault)
    hurt(gm)
    expect(gm.page.get_by_text("Still sending…")).to_be_visible()
    gm.page.reload()
    expect(gm.page.locator("#outbox")).to_contain_text("Ana · −1")
    network.mend()
    expect(gm.result).to_contain_text("Health 4 → 3")
    expect_entries(gm, 1)


def test_two_quick_taps_both_count(gm):
    network = Network(gm.page, lose_the_request)
    hurt(gm)
    hurt(gm)
    network.mend()
    expect_entries(gm, 2)


def age_the_outbox(page):
    page.evaluate("""() => {
        for (const [name, stored] of Object.entries(localStorage))
            if (name.startsWith("tap:")) localStorage[name] = JSON.stringify({ ...JSON.parse(stored), at: Date.now() - 121000 });
    }""")  # noqa: E501
    page.reload()


@pytest.mark.parametrize(("answer", "entries"), [("Send it", 1), ("Discard it", 0)])
def test_an_old_tap_asks_first(gm, answer, entries):
    network = Network(gm.page, lose_the_request)
    hurt(gm)
    age_the_outbox(gm.page)
    network.mend()
    expect(gm.page.get_by_text("has waited over two minutes")).to_be_visible()
    gm.expect_health("Ana", 4)
    gm.press(answer, gm.page)
    expect_entries(gm, entries)


def test_an_old_tap_that_did_arrive_is_not_asked_about(gm):
    network = Network(gm.page, lose_the_reply)
    hurt(gm)
    gm.expect_health("Ana", 3)
    age_the_outbox(gm.page)
    network.mend()
    expect(gm.result).to_contain_text("Health 4 → 3")
    expect_entries(gm, 1)


def test_out_of_contact_and_back_after_a_crash(devices, gm):
    phone = devices.phone("Ana")
    gm.press("−1")
    gm.press("Close")
    gm.expect_health("Ana", 3)
    devices.server.kill()
    try:
        for page in (gm.page, phone):
            expect(page.get_by_text("Out of contact since")).to_be_visible()
        gm.pick("Ana")
        expect(gm.panel).to_contain_text("Health 3 of 4 · Defence 7 = 6 + Vest 1")
        expect(gm.panel).to_contain_text("Piloting 2")
        gm.press("Undo", gm.page.locator("#undo"))
        gm.page.keyboard.press("Escape")
        gm.more("End the session")
        expect(gm.tile("Ana")).to_be_attached()
    finally:
        devices.server.start()
    for page in (gm.page, phone):
        expect(page.get_by_text("Out of contact since")).to_be_hidden()
    gm.pick("Ana")
    gm.press("−1")
    expect(phone.locator("#vitals")).to_contain_text("2 of 4")
    expect_entries(gm, 2)


def test_five_seconds_of_silence_is_out_of_contact(devices):
    devices.set_up(CAST)
    phone = devices.screen()
    phone.clock.install()
    phone.route("**/live/", lambda route: None)
    phone.goto(f"{devices.url}/p/{devices.tokens['Ana']}/")
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 1)
    phone.clock.run_for(4000)
    assert phone.get_by_text("Out of contact since").is_visible()


def test_a_phone_catches_up_when_it_wakes(devices, gm):
    phone = devices.phone("Ana")

    def sleep(hidden):
        phone.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    sleep(True)
    gm.press("−1")
    expect(phone.get_by_text("Out of contact since")).to_be_visible()
    expect(phone.locator("#vitals")).to_contain_text("4 of 4")
    sleep(False)
    expect(phone.locator("#vitals")).to_contain_text("3 of 4")
    expect(phone.get_by_text("Out of contact since")).to_be_hidden()


def test_quick_fingers_never_act_on_the_last_character(devices):
    devices.set_up(CAST + "\ncharacters.Bo = {}")
    gm, held = devices.gm(), []
    gm.pick("Ana")
    gm.page.route("**/panel/?who=*", lambda route: held.append(route), times=1)
    with gm.page.expect_request("**/panel/?who=*"):
        gm.page.keyboard.type("/bo\n-")
    hurt(gm)
    held[0].continue_()
    gm.expect_health("Bo", 3)
    expect_entries(gm, 0)


def test_a_panel_that_does_not_open_says_so_even_if_an_update_follows_at_once(gm):
    update = "() => setTimeout(() => document.dispatchEvent(new Event('patched')))"
    gm.page.evaluate(f"addEventListener('htmx:sendError', {update})")
    gm.page.route("**/panel/test/*", lose_the_request, times=1)
    gm.press("Piloting")
    expect(gm.page.get_by_text("nothing opened")).to_be_visible()
    gm.press("Piloting")
    expect(gm.page.get_by_text("nothing opened")).to_be_hidden()
    expect(gm.panel.locator(".pad")).to_be_visible()


def test_an_update_does_not_let_a_waiting_tap_be_pressed_again(devices):
    devices.set_up('pools = ["Nerve"]\ncharacters.Ana = { pools = { Nerve = 3 } }')
    devices.server.python(SELF_SERVICE.format(campaign=devices.campaign_id))
    gm, ana = devices.gm(), Gm(devices.phone("Ana"))
    network = Network(ana.page, lose_the_request, "**/spend/")
    spend = ana.page.get_by_role("button", name="Spend 1 Nerve")
    ana.click(spend)
    gm.pick("Ana")
    gm.press("−1")
    expect(ana.page.locator("#vitals")).to_contain_text("3 of 4")
    ana.click(spend)
    network.mend()
    ana.settle()
    ana.page.reload()
    expect(ana.page.locator("#pools")).to_contain_text("2 of 3")
