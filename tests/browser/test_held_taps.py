"""A tap is held back while play goes on. Each ends as the GM meant, or asks."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

SMALL_PHONE = (360, 640)
CAST = """
characters.Ana = { skills = { Melee = 2 } }
characters.Bo = { skills = { Melee = 2 } }
characters.Cy = { health = 1 }
"""


class Hold:
    """Loses every tap of one page until it is released. The page stays in contact."""

    def __init__(self, gm):
        self.held = True
        gm.page.route("**/panel/**", self.carry)

    def carry(self, route):
        if self.held and route.request.method == "POST":
            route.abort()
        else:
            route.continue_()

    def release(self):
        self.held = False


def press(gm, name):
    """Without waiting for an answer."""
    gm.click(gm.page.get_by_role("button", name=name).first)


def face(gm, number):
    gm.click(gm.panel.locator(f".face[value='{number}']"))


@pytest.fixture
def gms(devices):
    devices.set_up(CAST)
    return devices.gm(size=SMALL_PHONE, has_touch=True), devices.gm(colleague=True)


def aim(gm, by, target):
    gm.pick(by)
    gm.press("Unarmed")
    gm.pick(target)


@pytest.fixture
def fight(gms):
    roaming, desk = gms
    desk.press("Fight", desk.page)
    for name in ("Ana", "Bo"):
        desk.pick(name)
    desk.press("Start the fight")
    desk.page.wait_for_url("**/fights/**")
    roaming.page.goto(desk.page.url)
    roaming.press("Bo")
    return gms


@pytest.fixture
def declared(gms):
    roaming, desk = gms
    desk.pick("Cy")
    desk.press("−1")
    desk.press("Declare a kill")
    desk.pick("Bo")
    assert roaming.alerts.get_by_text("Kill declared").evaluate("e => e.scrollWidth <= e.clientWidth")
    return gms


def test_undo_takes_back_the_held_tap_and_not_the_one_before(gms):
    roaming, desk = gms
    aim(roaming, "Ana", "Bo")
    roaming.face(7)
    roaming.press("Close")
    aim(roaming, "Bo", "Ana")
    hold = Hold(roaming)
    face(roaming, 8)
    expect(roaming.page.locator("#outbox")).to_contain_text("Bo · Attack · Ana · 8 hit")
    press(roaming, "Undo")
    hold.release()
    expect(roaming.result).to_contain_text("is undone")
    desk.page.reload()
    desk.expect_health("Ana", 4)
    desk.expect_health("Bo", 3)


def test_undo_pressed_again_while_it_waits_takes_back_one_entry(gms):
    _, desk = gms
    desk.pick("Ana")
    desk.press("−1")
    desk.expect_health("Ana", 3)
    desk.pick("Bo")
    updates = []
    with desk.page.expect_request("**/*since=*"):
        desk.page.route("**/*since=*", lambda route: updates.append(route), times=1)
        press(desk, "−1")
    expect(desk.result).to_contain_text("Health 4 → 3")
    hold = Hold(desk)
    press(desk, "Undo")
    # The late update replaces the button, since it is now for another entry.
    updates[0].continue_()
    desk.expect_health("Bo", 3)
    press(desk, "Undo")
    hold.release()
    desk.settle()
    desk.page.reload()
    desk.expect_health("Bo", 4)
    desk.expect_health("Ana", 3)


def test_undo_takes_back_a_new_tap_behind_an_undo_that_waits(gms):
    _, desk = gms
    desk.pick("Ana")
    desk.press("−1")
    desk.expect_health("Ana", 3)
    desk.pick("Bo")
    hold = Hold(desk)
    press(desk, "Undo")
    press(desk, "−1")
    # Any sooner, and it counts as an accidental second press.
    desk.page.wait_for_timeout(850)
    press(desk, "Undo")
    hold.release()
    desk.settle()
    desk.page.reload()
    desk.expect_health("Ana", 4)
    desk.expect_health("Bo", 4)


def test_undo_straight_after_a_key(gms):
    _, desk = gms
    aim(desk, "Ana", "Bo")
    desk.face(7)
    aim(desk, "Bo", "Ana")
    desk.page.keyboard.type("8u")
    expect(desk.result).to_contain_text("is undone")
    desk.expect_health("Ana", 4)
    desk.expect_health("Bo", 3)


def test_undo_on_another_device_takes_back_what_that_device_showed(devices, gms):
    roaming, _ = gms
    laptop = devices.gm()
    laptop.pick("Ana")
    laptop.press("−1")
    laptop.expect_health("Ana", 3)
    roaming.pick("Bo")
    hold = Hold(roaming)
    press(roaming, "−1")
    laptop.press("Undo", laptop.page.locator("#undo"))
    hold.release()
    laptop.expect_health("Bo", 3)
    laptop.expect_health("Ana", 4)


def test_end_round_on_this_device_waits_for_the_held_attack(fight):
    roaming, desk = fight
    hold = Hold(roaming)
    face(roaming, 7)
    press(roaming, "End round")
    hold.release()
    expect(desk.page.locator("h1")).to_contain_text("Round 2")
    desk.expect_health("Bo", 3)


def test_end_round_on_another_device_makes_the_held_attack_ask(fight):
    roaming, desk = fight
    hold = Hold(roaming)
    face(roaming, 7)
    desk.press("End round", desk.page)
    hold.release()
    expect(roaming.page.locator("#outbox")).to_contain_text("Round 1 ended before this arrived.")
    expect(roaming.page.locator(".lamp")).to_have_text("◐ Waiting", use_inner_text=True)
    press(roaming, "End round")
    expect(roaming.page.get_by_text("First send or discard the one that is waiting.")).to_be_visible()
    roaming.page.reload()
    roaming.press("Count it for round 1", roaming.page)
    desk.expect_health("Bo", 3)
    expect(desk.page.locator("h1")).to_contain_text("Round 2")
    expect(desk.tile("Ana")).to_contain_text("To act")


@pytest.mark.parametrize("device", ["this", "another"])
def test_ending_the_session_never_loses_a_held_death(gms, device):
    roaming, desk = gms
    roaming.pick("Ana")
    roaming.panel.get_by_text("More").click()
    roaming.press("Narrative death")
    roaming.panel.get_by_label("Cause").fill("Airlock")
    hold = Hold(roaming)
    press(roaming, "Ana dies")
    ender = roaming if device == "this" else desk
    press(roaming, "Back")
    press(roaming, "Close")
    ender.page.locator(".tools summary").click()
    ender.page.get_by_role("link", name="End the session").click()
    press(ender, "End the session")
    expect(roaming.page.locator("#next-step")).to_contain_text("No session is running")
    hold.release()
    press(roaming, "Reopen and enter it")
    expect(desk.tile("Ana")).to_contain_text("Dead")


def test_confirm_on_this_device_comes_after_the_held_interruption(declared):
    roaming, desk = declared
    hold = Hold(roaming)
    press(roaming, "Interrupted")
    press(roaming, "Confirm…")
    press(roaming, "Cy dies")
    hold.release()
    expect(roaming.panel).to_contain_text("There is no open kill declaration on Cy.")
    expect(desk.tile("Cy")).to_contain_text("Down")


def test_confirm_on_another_device_makes_the_held_interruption_ask(declared):
    roaming, desk = declared
    hold = Hold(roaming)
    press(roaming, "Interrupted")
    desk.press("Confirm…", desk.alerts)
    desk.press("Cy dies")
    expect(desk.tile("Cy")).to_contain_text("Dead")
    hold.release()
    expect(roaming.page.locator("#outbox")).to_contain_text("Cy would be unconscious, not dead.")
    roaming.press("Count it as if it came in time", roaming.page)
    expect(desk.tile("Cy")).to_contain_text("Down")


def test_a_second_touch_in_the_same_place_is_ignored(fight):
    roaming, desk = fight
    # As on iOS, neither click counts as a second one. Each is timed from when it is made.
    roaming.page.evaluate(
        """async () => {
          const { x, y } = document.querySelector("[data-key=e]").getBoundingClientRect();
          const at = { bubbles: true, cancelable: true, detail: 1, clientX: x + 9, clientY: y + 9 };
          const first = new MouseEvent("click", at);
          await new Promise((resume) => setTimeout(resume, 550));
          const second = new MouseEvent("click", at);
          document.querySelector("[data-key=e]").dispatchEvent(first);
          while (!document.querySelector("h1").textContent.includes("Round 2")) {
            await new Promise(requestAnimationFrame);
          }
          document.querySelector("[data-key=e]").dispatchEvent(second);
        }"""
    )
    roaming.settle()
    desk.page.reload()
    expect(desk.page.locator("h1")).to_contain_text("Round 2")


def test_no_answer_came_is_cleared_once_the_desk_answers_again(gms):
    roaming, desk = gms
    roaming.page.route("**/panel/?who=*", lambda route: route.abort(), times=1)
    roaming.tile("Ana").click()
    expect(roaming.page.get_by_text("No answer came")).to_be_visible()
    desk.pick("Bo")
    desk.press("−1")
    expect(roaming.page.get_by_text("No answer came")).to_be_hidden()
