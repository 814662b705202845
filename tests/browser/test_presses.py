"""A press does what its page showed. The back-forward cache is on, as it is for users."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE, back_from_cache

pytestmark = pytest.mark.slow

CAST = """
characters.Ana = { skills = { Melee = 2 } }
characters.Bo = { health = 1 }
characters.Cy = { health = 1 }
characters.Di = {}
"""
ENTER = """
from uuid import uuid4
from resolution.journal import journal
from resolution.models import GameSession
from resolution.play.attacks.rules import Hazard
from resolution.play.death.rules import DeclareKill
from resolution.play.fights.rules import StartFight

session = GameSession.objects.get(campaign__public_id={campaign!r})
ana, bo, cy, di = journal.read(session).state.figures
journal.record_each(session, lambda timeline: [{commands}], None, uuid4().hex)
"""
# The page presses for itself as the update lands, because a test's own press could be any time later.
# The press is dated 350 ms after the update.
FINGER = """([selector, key]) => {
  const box = document.querySelector(selector).getBoundingClientRect();
  const [clientX, clientY] = [box.x + box.width / 2, box.y + box.height / 2];
  const there = () => document.elementFromPoint(clientX, clientY).closest("button");
  const meant = there();
  window.pressed = false;
  document.addEventListener("patched", function press() {
    if (there() === meant) return;
    document.removeEventListener("patched", press);
    const down = new PointerEvent("pointerdown", { bubbles: true });
    const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY });
    const keydown = new KeyboardEvent("keydown", { bubbles: true, key });
    queueMicrotask(() => {
      for (const event of key ? [keydown] : [down, click]) {
        Object.defineProperty(event, "timeStamp", { value: event.timeStamp + 350 });
        there().dispatchEvent(event);
      }
      window.pressed = true;
    });
  });
}"""


@pytest.fixture
def devices(caching_devices):
    caching_devices.set_up(CAST)
    return caching_devices


def enter(devices, commands):
    devices.server.python(ENTER.format(campaign=devices.campaign_id, commands=commands))


def expect_dropped(page):
    expect(page.get_by_text("That changed as you pressed it")).to_be_visible()
    assert page.evaluate("window.pressed")


def test_a_press_meant_for_one_kill_does_not_interrupt_another(devices):
    kills = "DeclareKill(by=ana, target=bo), DeclareKill(by=di, target=cy)"
    enter(devices, f"Hazard(victims=(bo, cy), amount=1), {kills}")
    quick, slow = devices.gm(), devices.gm(size=PHONE, colleague=True)
    slow.page.evaluate(FINGER, ["#alerts [data-key=i]", ""])
    quick.press("Interrupted", quick.alerts)
    expect_dropped(slow.page)
    slow.settle()
    expect(quick.alerts.get_by_text("Kill declared")).to_have_count(1)
    slow.press("Interrupted", slow.alerts)
    expect(quick.alerts.get_by_text("Kill declared")).to_have_count(0)


def test_end_round_pressed_by_two_gms_ends_one_round(devices):
    enter(devices, "StartFight(fighters=(ana, di))")
    quick, slow = devices.gm("sessions/1/fights/3/"), devices.gm("sessions/1/fights/3/", colleague=True)
    for next_round, key in ((2, ""), (3, "e")):
        expect(slow.page.get_by_text("That changed as you pressed it")).to_be_hidden()
        slow.page.evaluate(FINGER, ["[data-key=e]", key])
        quick.press("End round", quick.page)
        expect_dropped(slow.page)
        slow.settle()
        expect(slow.page.locator("h1")).to_contain_text(f"Round {next_round} ")

    quick.more("End the fight")
    expect(slow.panel).to_contain_text("That fight is over.")


def test_a_result_shows_that_it_was_struck_and_undo_takes_nothing_else(devices):
    gm, colleague = devices.gm(size=PHONE), devices.gm(colleague=True)
    gm.pick("Ana")
    gm.press("−1")
    gm.press("Melee")
    gm.face(9)
    expect(colleague.page.locator("#entry-4")).to_be_visible()
    colleague.press("Change", colleague.page.locator("#entry-4"))
    colleague.press("Strike it out")
    expect(gm.result).to_contain_text("Struck by")
    expect(gm.result.locator(".sentence")).to_have_count(0)
    gm.press("Undo", gm.page.locator("#undo"))
    expect(gm.panel).to_contain_text("nothing was undone")
    colleague.expect_health("Ana", 3)
    gm.press("Undo entry 3")
    colleague.expect_health("Ana", 4)


def test_an_award_from_a_page_that_back_restored_counts(devices):
    page = devices.gm("set-up/award/").page

    def award(amount, *names):
        for name in names:
            page.get_by_label(name).check()
        page.get_by_label("XP", exact=True).fill(str(amount))
        page.get_by_label("Reason").fill("Crewing")
        with page.expect_navigation():
            page.locator("main form button").last.click()

    award(2, "Ana")
    back_from_cache(page)
    award(5, "Ana", "Bo", "Cy")
    expect(page.get_by_text("3 characters have had +5 XP.")).to_be_visible()
    back_from_cache(page)
    award(5, "Ana", "Bo", "Cy")
    expect(page.get_by_text("That form was sent before")).to_be_visible()
