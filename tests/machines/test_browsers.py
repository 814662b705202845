import pytest

from tests.browser.hall import Hall
from tests.machines.browsers import Screen, firefox, webkit
from tests.server import Server

pytestmark = pytest.mark.machines

CAST = """
weapons.Knife = { skill = "Melee", damage = 2 }
characters.Ana = { skills = { Melee = 3 }, weapons = ["Knife"] }
characters.Bo = { health = 2 }
"""


@pytest.mark.parametrize("launch", [webkit, firefox])
def test_a_short_evening(launch, tmp_path):
    with Server(tmp_path) as server, launch(server) as laptop, launch(server) as handset:
        hall = Hall(None, server)
        hall.set_up(CAST)
        gm = Screen(laptop, f"{hall.url}/sign-in/", (1440, 1000))
        laptop.add_cookie({"name": "sessionid", "value": hall.cookies[0], "path": "/"})
        laptop.get(f"{hall.url}/c/{hall.campaign_id}/")
        bo = Screen(handset, f"{hall.url}/p/{hall.tokens['Bo']}/", (450, 900))
        assert handset.execute_script("return isSecureContext") is False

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
        server.start()
        for screen in (gm, bo):
            screen.find(".lamp", "Live")
        gm.press("#alerts button", "Interrupted")
        bo.find("h2", "You are unconscious")

        laptop.set_window_size(450, 900)
        gm.press(".hamburger")
        gm.press("#pages a", "Log")
        gm.find("#entries", "Ana hits Bo")
        assert "Traceback" not in server.output
