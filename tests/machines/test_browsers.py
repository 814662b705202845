import pytest
from selenium.webdriver import Keys

from tests.browser.devices import Devices
from tests.machines.browsers import Screen, firefox, webkit
from tests.machines.network import LAPTOP
from tests.support.server import PASSWORD, Server

pytestmark = pytest.mark.machines

CAST = """
weapons.Knife = { skill = "Melee", damage = 2 }
characters.Ana = { skills = { Melee = 3 }, weapons = ["Knife"] }
characters.Bo = { health = 2 }
"""


@pytest.mark.parametrize("launch", [webkit, firefox])
def test_past_the_warning_and_through_a_short_evening(launch, wifi, tmp_path):
    with wifi.serving(Server(tmp_path, host=None)) as server, launch() as laptop, launch() as handset:
        devices = Devices(None, server)
        devices.set_up(CAST)
        first_step = f"http://{LAPTOP}:{server.port}/go/#"
        gm = Screen(laptop, f"{first_step}/c/{devices.campaign_id}/", (1440, 1000))
        gm.find("[name=username]").send_keys(server.give_gm_a_password())
        gm.find("[name=password]").send_keys(PASSWORD, Keys.ENTER)
        card = f"{first_step}/p/{devices.tokens['Bo']}/"
        bo = Screen(handset, card, (450, 900))
        bo.find("#vitals")
        # A second scan goes straight through.
        handset.get(card)
        bo.find("#vitals")
        assert handset.execute_script("return [location.protocol, isSecureContext]") == ["https:", True]

        bo.press("button", "Call a GM")
        gm.press("#alerts button", "I’ll go")
        bo.find("#call", "A GM is on the way")

        gm.pick("Ana")
        gm.press("#panel button", "Knife")
        gm.pick("Bo")
        gm.press("#panel .face[value='7']")
        bo.find("h2", "You are unconscious")
        gm.pick("Bo")
        gm.press("#panel button", "Declare a kill")
        gm.pick("Ana")
        bo.find("h2", "Someone is killing you")
        gm.press("#alerts button", "Confirm")
        gm.press("#panel button.danger", "Bo")
        bo.find("h2", "You are dead")
        gm.press("#undo button")
        bo.find("h2", "Someone is killing you")

        server.kill()
        for screen in (gm, bo):
            screen.find(".lamp", "Offline")
        with wifi.on_laptop():
            server.start()
        for screen in (gm, bo):
            screen.find(".lamp", "Live")
        gm.press("#alerts button", "Interrupted")
        bo.find("h2", "You are unconscious")

        laptop.set_window_size(450, 900)
        gm.press(".hamburger")
        gm.press("#pages a", "Log")
        gm.find("#entries", "Ana hits Bo")
