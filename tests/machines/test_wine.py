"""The zip for Windows, under Wine, through its own launchers."""

import re
import shutil
import signal
import socket
import ssl
import struct
from contextlib import ExitStack, closing
from itertools import islice
from urllib.parse import urlsplit

import httpx
import pytest
from PIL import Image
from pillow_heif import from_pillow
from playwright.sync_api import expect

from tests.browser.devices import DESK, Devices, Gm
from tests.browser.waiting import button, link, only_button
from tests.machines.network import LAPTOP
from tests.machines.test_wifi import pass_warning
from tests.machines.windows import DEMO, GAME, LOCAL
from tests.support.server import HTTPX_OPTIONS, PASSWORD, TIMEOUT_SECONDS, Server, submit
from tests.tools.check_install import check_languages

pytestmark = pytest.mark.machines

FOLDER = "Zoë’s jeux & co! (1) 龍"
STORE_PYTHON = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local"
CAST = """
weapons.Knife = { skill = "Melee", damage = 2 }
characters.Ana = { skills = { Melee = 3 }, weapons = ["Knife"] }
characters.Bo = { health = 2 }
"""


def note(client, desk, text):
    tap = {"key": f"the-key-of-{len(text)}", "text": text, "csrfmiddlewaretoken": client.cookies["csrftoken"]}
    client.post(
        desk + re.search(r"sessions/\d+/panel/", client.get(desk).text)[0] + "note/", data=tap
    ).raise_for_status()


def stop_from_this_laptop(address, administrator):
    options = {"follow_redirects": True, "timeout": TIMEOUT_SECONDS, **HTTPX_OPTIONS}
    with httpx.Client(base_url=address, **options) as browser:
        submit(browser, "/sign-in/", {"username": administrator, "password": PASSWORD})
        stop = re.search(r'href="(/laptop/stop/[^"]*)"', browser.get("/laptop/").text)[1]
        run = re.search(r'name="run" value="(\w+)"', browser.get(stop).text)[1]
        return submit(browser, stop, {"run": run}).text


def test_the_demo_https_a_tap_resets_a_crowd_a_backup_and_a_restore(windows):
    windows.extract(FOLDER)
    demo = windows.open(DEMO, *LOCAL)
    links = demo.links()
    client = httpx.Client(follow_redirects=True, timeout=TIMEOUT_SECONDS, **HTTPX_OPTIONS)
    with ExitStack() as crowd:
        way_in, certificate = links["Desk"], client.get(links["Certificate"]).text
        trust = ssl.create_default_context(cadata=certificate)
        trust.check_hostname = False
        token = {"Authorization": f"Bearer {links['Token']}"}
        prop = httpx.Client(verify=trust, trust_env=False, timeout=TIMEOUT_SECONDS, headers=token)
        assert links["API"].startswith("https://")
        prop.get(f"{links['API']}characters").raise_for_status()
        check_languages(client, f"http://127.0.0.1:{urlsplit(way_in).port}")

        desk, address = client.get(way_in).raise_for_status().url, ("127.0.0.1", urlsplit(way_in).port)
        for _ in range(50):
            with socket.create_connection(address) as abandoned:
                abandoned.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        # Windows' select() stops at 512.
        *_others, last = [
            crowd.enter_context(socket.create_connection(address, TIMEOUT_SECONDS)) for _ in range(600)
        ]
        last.sendall(b"GET /health/ HTTP/1.1\r\nHost: desk\r\n\r\n")
        assert last.recv(100).startswith(b"HTTP/1.1 200")

        with client.stream("GET", f"{desk}live/") as stream:
            lines = stream.iter_lines()
            assert next(lines) == "event: pulse"
            note(client, str(desk), "Written on Windows: Zoë")
            assert "event: changed" in islice(lines, 45)

    assert windows.open(DEMO, *LOCAL).wait() == 0
    assert windows.browser_tab(1) == windows.browser_tab(2) == way_in
    windows.run(
        "backup", "backup.zip", "--data-dir", windows.path(windows.home / "AppData/Local/babylon-desk-demo")
    )
    demo.press_ctrl_c()

    windows.run("restore", "backup.zip", "--data-dir", "spare #1 é")
    game = windows.open(GAME, *LOCAL, "--data-dir", "spare #1 é")
    address = game.links()["Desk"]
    assert client.get(f"{address}babylon-desk.pem").text == certificate
    desk = address + desk.path[1:]
    assert "Written on Windows: Zoë" in client.get(f"{desk}log/").text
    note(client, desk, "And on the spare")
    assert "keep its laptop awake" not in client.get(desk).text
    game.press_ctrl_c()
    assert any(windows.drive.glob("spare*/backups/*-in-play.zip"))


def test_an_evening_with_a_campaign_that_was_handed_over(wifi, windows, new_phone, tmp_path):
    file = tmp_path / "club.babylon"
    with closing(Server(tmp_path / "home", env={"DATABASE_URL": ""})) as home:
        club = Devices(None, home)
        club.set_up(CAST, started=False)
        assert home.run("hand-over", file, "--campaign", "Meridian Station").returncode == 0
    windows.extract(FOLDER)
    extracted = sorted(windows.folder.rglob("*"))
    with wifi.on_laptop():
        game = windows.open(GAME)
    assert game.links()["Phones"] == f"http://{LAPTOP}:8000/"
    first_run = windows.browser_tab(1)

    # The browser is on the Wi-Fi, so it stands in for the laptop's own over https.
    desk = new_phone()
    desk.set_viewport_size({"width": DESK[0], "height": DESK[1]})
    desk.goto(f"http://{LAPTOP}:8000/go/#{urlsplit(first_run).path}")
    pass_warning(desk)
    link(desk, "Open a campaign’s file")
    desk.get_by_label("The campaign’s file").set_input_files(file)
    button(desk, "Open it")
    desk.get_by_label("Your name").fill("gm1")
    for label in ("Password", "The password again"):
        desk.get_by_label(label, exact=True).fill(PASSWORD)
    button(desk, "Make my account")
    link(desk, "Home")
    only_button(desk, re.compile("^Start with"))

    # With the card that was printed at home.
    bo, gm = new_phone(), Gm(desk)
    bo.goto(f"http://{LAPTOP}:8000/go/#/p/{club.tokens['Bo']}/")
    pass_warning(bo)
    expect(bo.locator("#vitals")).to_be_visible()
    assert bo.url.startswith(f"https://{LAPTOP}:8443/")
    # Pictures are decoded by a second Python, which the zip must be able to start.
    from_pillow(Image.new("RGB", (64, 64), "teal")).save(photo := tmp_path / "photo.heic")
    link(bo, "Add a portrait")
    bo.get_by_label("A photograph").set_input_files(photo)
    button(bo, "Use this picture")
    link(bo, "Back to my sheet")
    expect(bo.locator("img.avatar")).to_have_js_property("naturalWidth", 64)
    gm.pick("Ana")
    gm.press("Knife")
    gm.pick("Bo")
    gm.face(7)
    expect(bo.get_by_role("heading", name="You are unconscious")).to_be_visible()

    with wifi.on_laptop():
        assert windows.open(GAME).wait() == 0
    assert windows.browser_tab(2) == "http://127.0.0.1:8000/"
    game.signal_python(signal.SIGKILL)
    assert sorted(windows.folder.rglob("*")) == extracted
    expect(desk.locator(".lamp")).to_contain_text("Offline", use_inner_text=True)

    # An upgrade, in mid-game, and after a crash.
    shutil.rmtree(windows.folder)
    windows.extract("Newer")
    with wifi.on_laptop():
        game = windows.open(GAME)
    game.links()
    expect(desk.locator(".lamp")).to_contain_text("Live", use_inner_text=True)
    desk.reload()
    gm.more("End the session")
    expect(desk.locator("#ending")).to_be_visible()
    button(desk, "End the session")
    expect(bo.locator("#absent")).to_contain_text("No session is running")
    with wifi.on_laptop():
        assert "The last backup is on this laptop." in stop_from_this_laptop(game.links()["Desk"], "gm1")
    game.closes_cleanly()
    assert any(windows.home.glob("babylon-desk-data/backups/*.zip"))


def test_data_from_a_store_python_is_moved(windows):
    with closing(Server(windows.home / STORE_PYTHON / "babylon-desk", env={"DATABASE_URL": ""})) as earlier:
        Devices(None, earlier).set_up(CAST, started=False)
    windows.extract(FOLDER)
    assert "Your data has moved" in windows.run("backup", "backup.zip")
    assert not earlier.data_dir.exists()
    assert "Ana" in windows.run("export", "--campaign", "Meridian Station")


@pytest.mark.parametrize(
    ("folder", "members", "advice"),
    [
        ("Temp1_babylon-desk.zip", lambda name: name == GAME, "Extract All"),
        ("Half", lambda name: "/django/" not in name, "files are missing"),
        ("x" * 160, lambda name: "/django/" not in name, "too long for Windows"),
    ],
    ids=["inside the zip", "half extracted", "too deep"],
)
def test_a_bad_extraction_is_explained(windows, folder, members, advice):
    windows.extract(folder, members)
    windows.open(GAME, *LOCAL).stays_open_with(advice)


def test_an_error_at_the_start_stays_on_the_screen(windows):
    windows.extract(FOLDER)
    (windows.home / "babylon-desk-data").touch()
    windows.open(GAME, *LOCAL).stays_open_with("Can't write to the folder")
