"""An attack's next panel is shown without waiting for the server."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

CAST = """
weapons.Pistol = { skill = "Ranged", damage = 2 }
characters.Ana = { health = 9, skills = { Ranged = 2 }, weapons = ["Pistol"] }
characters.Bo = { health = 20 }
"""


def test_an_attack_is_entered_before_its_odds_have_come(devices):
    devices.set_up(CAST)
    gm, held = devices.gm(), []
    gm.pick("Ana")
    gm.page.route("**/panel/attack/?*", lambda route: held.append(route))
    gm.click(gm.panel.get_by_role("button", name="Pistol"))
    gm.click(gm.tile("Bo"))
    expect(gm.panel).to_contain_text("→ Bo")
    gm.click(gm.panel.locator(".face[value='9']"))
    expect(gm.result).to_contain_text("Ana hits Bo with Pistol for 2.")
    assert held
