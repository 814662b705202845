"""Follow the Dockerfile without Docker: `python -m tests.tools.check_dockerfile PATH_OF_PYTHON`.

A new virtual environment stands for the base image, and a new folder for its root. The server and its proxy
each get a network namespace, which needs root and iproute2.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx

from tests.machines.network import LAPTOP, PHONE, Wifi
from tests.support.proxy import Proxy
from tests.support.server import (
    DATABASE,
    HTTPX_OPTIONS,
    PASSWORD,
    TIMEOUT_SECONDS,
    clean_environment,
    submit,
)
from tests.tools.check_install import check

CHECKOUT = Path(__file__).parents[2]
PLATFORM_PORT = 10_000
# How long `docker stop` waits.
STOP_SECONDS = 10


def instructions(file):
    lines = map(str.strip, file.read_text("utf-8").replace("\\\n", " ").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def copy_context(destination):
    """It knows only the form of .dockerignore that excludes everything, and then names what to keep."""
    first, *rules = instructions(CHECKOUT / ".dockerignore")
    kept = [rule.removeprefix("!") for rule in rules if rule.startswith("!")]
    dropped = [rule.removeprefix("**/") for rule in rules if rule.startswith("**/")]
    assert first == "*"
    assert len(kept + dropped) == len(rules)
    for name in kept:
        if (CHECKOUT / name).is_dir():
            shutil.copytree(CHECKOUT / name, destination / name, ignore=shutil.ignore_patterns(*dropped))
        else:
            shutil.copy(CHECKOUT / name, destination)


class Image:
    def __init__(self, root, python):
        self.root = self.workdir = root
        self.env = {"PATH": f"{root}/usr/bin:/usr/bin:/bin"}
        for line in instructions(CHECKOUT / "docs" / "Dockerfile"):
            match line.split(maxsplit=1):
                case "FROM", name:
                    version = subprocess.check_output([python, "--version"], text=True)
                    assert name == "python:{}-slim".format(re.search(r"\d+\.\d+", version)[0]), version
                    subprocess.run([python, "-m", "venv", root / "usr"], check=True)
                case "WORKDIR", path:
                    self.workdir = Path(self._below_root(path))
                    self.workdir.mkdir(parents=True)
                case "COPY", ". .":
                    copy_context(self.workdir)
                case "RUN", command:
                    self._run(command)
                case "ENV", pairs:
                    for name, _, value in (pair.partition("=") for pair in shlex.split(pairs)):
                        self.env[name] = self._below_root(value)
                case "EXPOSE", port:
                    self.exposed_port = int(port)
                case "CMD", command:
                    self.command = json.loads(command)
                case _:
                    raise NotImplementedError(line)

    def _below_root(self, value):
        return f"{self.root}{value}" if value.startswith("/") else value

    def _run(self, command):
        # With this machine's settings for pip. Compiling every module would take longer than all the rest.
        env = clean_environment(PIP_QUIET="2", PIP_COMPILE="0", **self.env)
        subprocess.run(command, shell=True, cwd=self.workdir, env=env, check=True)


@contextmanager
def running(image, network, **settings):
    """Yields the log. At the end it stops the server as a platform does."""
    log = image.root / "log"
    env = image.env | {"HOME": str(image.root / "root")} | settings
    with network.on_laptop(), log.open("wb") as output:
        process = subprocess.Popen(
            image.command, cwd=image.workdir, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while "Press Ctrl-C" not in log.read_text("utf-8"):
            assert process.poll() is None, log.read_text("utf-8")
            assert time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.05)
        yield log.read_text("utf-8")
        process.terminate()
        assert process.wait(STOP_SECONDS) == 0
        assert "Traceback" not in log.read_text("utf-8"), log.read_text("utf-8")
    finally:
        process.kill()
        process.wait()


def check_health(port):
    reply = httpx.get(f"http://{LAPTOP}:{port}/health/", timeout=TIMEOUT_SECONDS, **HTTPX_OPTIONS)
    assert reply.text == "ok\n", reply


def main(python):
    with tempfile.TemporaryDirectory() as root:
        image = Image(Path(root), python)
        with Wifi() as network, Proxy(source=PHONE, target=LAPTOP) as proxy:
            organiser = proxy.client()
            proxy.server = SimpleNamespace(port=image.exposed_port)
            with running(image, network, BABYLON_PUBLIC_ADDRESS=proxy.url) as log:
                check_health(image.exposed_port)
                link = re.search(r"^Desk: (\S+)", log, re.MULTILINE)[1]
                form = {"username": "organiser", "password1": PASSWORD, "password2": PASSWORD}
                submit(organiser, link, form).raise_for_status()
                check(organiser, "/", "New campaign")
            volume = image.root / "data"
            assert (volume / DATABASE).exists()
            assert list(volume.glob("backups/*.zip"))

            # A deploy keeps only the volume.
            shutil.rmtree(image.root / "root", ignore_errors=True)
            shutil.rmtree(image.workdir)
            image.workdir.mkdir()
            proxy.server.port = PLATFORM_PORT
            with running(image, network, BABYLON_PUBLIC_ADDRESS=proxy.url, PORT=str(PLATFORM_PORT)) as log:
                check_health(PLATFORM_PORT)
                assert "first-run" not in log
                check(organiser, "/", "New campaign")
    print("The Dockerfile's commands give a desk that works through a proxy, and keeps its data")


if __name__ == "__main__":
    main(sys.argv[1])
