"""The server on a Windows Python. `.ci/wine FOLDER` installs it, and WINE_FOLDER names that folder."""

import os
import re
import socket
import ssl
import struct
import subprocess
import threading
from contextlib import ExitStack, contextmanager
from itertools import islice, takewhile
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

from tests.support.server import HTTPX_OPTIONS, TIMEOUT_SECONDS, clean_environment

pytestmark = pytest.mark.machines

# Another process can't send Ctrl-Break to one with no console, so a line of input raises it from within.
BREAKS_ON_INPUT = """
import signal, sys, threading, babylon.cli
threading.Thread(target=lambda: input() or signal.raise_signal(signal.SIGBREAK), daemon=True).start()
babylon.cli.main()
"""


class Windows:
    def __init__(self, place):
        folder = Path(os.environ["WINE_FOLDER"])
        self.python, self.place = ["wine", str(folder / "python" / "python.exe")], place
        self.options = {
            "env": clean_environment(WINEPREFIX=str(folder / "prefix"), WINEDEBUG="-all"),
            "cwd": place,
        }

    def run(self, *arguments):
        command = [*self.python, "-m", "babylon", *arguments]
        done = subprocess.run(
            command, input=b"", capture_output=True, timeout=TIMEOUT_SECONDS, **self.options
        )
        assert done.returncode == 0, done.stderr

    @contextmanager
    def serving(self, *arguments):
        """Yields the links that it prints."""
        local = ["--host", "127.0.0.1", "--port", "0", "--no-browser"]
        # Pipes, because Python under Wine can't write its output to a file.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = [*self.python, "-c", BREAKS_ON_INPUT, *arguments, *local]
        process = subprocess.Popen(command, encoding="cp1252", **pipes, **self.options)
        watchdog = threading.Timer(2 * TIMEOUT_SECONDS, process.kill)
        watchdog.start()
        try:
            said = "".join(takewhile(lambda line: "Press Ctrl-C" not in line, process.stdout))
            assert "Desk: " in said, said
            yield dict(re.findall(r"^(\w+): (\S+)", said, re.MULTILINE))
            last_words, _ = process.communicate("\n", TIMEOUT_SECONDS)
            assert (process.returncode, last_words) == (0, "Babylon Desk has stopped.\n")
        finally:
            watchdog.cancel()
            process.kill()


def note(client, desk, text):
    tap = {"key": f"the-key-of-{len(text)}", "text": text, "csrfmiddlewaretoken": client.cookies["csrftoken"]}
    client.post(
        desk + re.search(r"sessions/\d+/panel/", client.get(desk).text)[0] + "note/", data=tap
    ).raise_for_status()


def test_the_demo_https_a_tap_resets_a_crowd_a_backup_and_a_restore(tmp_path):
    windows = Windows(tmp_path)
    client = httpx.Client(follow_redirects=True, timeout=TIMEOUT_SECONDS, **HTTPX_OPTIONS)
    with windows.serving("demo", "--data-dir", "demo") as links, ExitStack() as crowd:
        link, certificate = links["Desk"], client.get(links["Certificate"]).text
        trust = ssl.create_default_context(cadata=certificate)
        trust.check_hostname = False
        token = {"Authorization": f"Bearer {links['Token']}"}
        prop = httpx.Client(verify=trust, trust_env=False, timeout=TIMEOUT_SECONDS, headers=token)
        assert links["API"].startswith("https://")
        prop.get(f"{links['API']}characters").raise_for_status()

        desk, address = client.get(link).raise_for_status().url, ("127.0.0.1", urlsplit(link).port)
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
        windows.run("backup", "backup.zip", "--data-dir", "demo")

    windows.run("restore", "backup.zip", "--data-dir", "spare #1 100%")
    with windows.serving("serve", "--data-dir", "spare #1 100%") as links:
        assert client.get(f"{links['Desk']}babylon-desk.pem").text == certificate
        desk = links["Desk"] + desk.path[1:]
        assert "Written on Windows: Zoë" in client.get(f"{desk}log/").text
        note(client, desk, "And on the spare")
        assert "keep its laptop awake" not in client.get(desk).text
    assert any(tmp_path.glob("spare*/backups/*-in-play.zip"))
