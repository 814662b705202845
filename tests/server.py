"""The real `babylon serve` or `babylon demo`, as a process on loopback.

with Server(tmp_path, "demo") as server:
    page.goto(server.links["Desk"])
    server.kill()
    server.start()  # the same port and the same data
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import textwrap
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import psycopg

BABYLON = [sys.executable, "-m", "babylon"]
POSTGRES = os.environ.get("DATABASE_URL")
PATIENCE = 120
PASSWORD = "correct horse battery"


def clean_environment(**extra):
    """Without the settings of the test process itself. With bytecode, or each start compiles Django anew."""
    ours = ("BABYLON_", "DJANGO_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | extra


def babylon(*arguments, env=None, stdin=""):
    return subprocess.run(
        [*BABYLON, *map(str, arguments)],
        env=clean_environment(**(env or {})),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


@contextmanager
def new_database():
    """The URL of an empty database on the tests' PostgreSQL."""
    name = f"babylon_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(POSTGRES, autocommit=True) as postgres:
            postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Server:
    """Under DATABASE_URL, `serve` gets a database of its own. The demo always uses SQLite."""

    def __init__(self, data_dir, command="serve", *options, env=None, program=BABYLON):
        self.program = program
        self.data_dir, self.command, self.options = Path(data_dir), command, options
        self.env = dict(env or {})
        self.port = 0
        self.links = {}
        self.process = None
        self._scratch = tempfile.TemporaryDirectory(prefix="babylon-server-")
        self._log = Path(self._scratch.name) / "output"
        self._database = None
        if POSTGRES and command == "serve" and "DATABASE_URL" not in self.env:
            self._database = new_database()
            self.env["DATABASE_URL"] = self._database.__enter__()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *exception):
        self.close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that the latest run has printed or logged."""
        return self._log.read_text("utf-8")

    def start(self):
        """A second start carries on with the same data: a demo's goes through `serve`, which keeps it."""
        resumed_demo = self.command == "demo" and self.process is not None
        command = ["serve"] if resumed_demo else [self.command, *map(str, self.options)]
        place = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", str(self.data_dir)]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*self.program, *command, *place, "--no-browser"],
                env=clean_environment(PYTHONUTF8="1", **self.env),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE
        while "Press Ctrl-C" not in self.output:
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.05)
        self.links = dict(re.findall(r"^(Desk|Player|Phones): (\S+)", self.output, re.MULTILINE))
        sockets = psutil.Process(self.process.pid).net_connections()
        self.port = next(each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN)
        httpx.get(f"{self.url}/health/", timeout=PATIENCE, trust_env=False)
        return self

    def stop(self):
        """As Ctrl-C does. Returns the exit code."""
        self.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        return self.process.wait(PATIENCE)

    def kill(self):
        """As `kill -9` does, to the workers too."""
        if self.process and self.process.poll() is None:
            workers = psutil.Process(self.process.pid).children(recursive=True)
            self.process.kill()
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
            self.process.wait()
            psutil.wait_procs(workers, timeout=2)

    def restart(self):
        self.kill()
        return self.start()

    def close(self):
        self.kill()
        self._scratch.cleanup()
        if self._database:
            self._database.__exit__(None, None, None)
            self._database = None

    def run(self, *arguments, stdin=""):
        """Another `babylon` command on this server's data."""
        return babylon(*arguments, "--data-dir", self.data_dir, env=self.env, stdin=stdin)

    def python(self, code):
        """Run code with Django set up on this server's data, running or not. Returns what it prints."""
        opening = (
            "import pathlib, sys, babylon.cli.data\n"
            "babylon.cli.data.open_data(pathlib.Path(sys.argv[1]), create=True)\n"
        )
        done = subprocess.run(
            [sys.executable, "-c", opening + textwrap.dedent(code), str(self.data_dir)],
            env=clean_environment(PYTHONUTF8="1", **self.env),
            cwd=Path(__file__).parent.parent,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def client(self):
        return httpx.Client(base_url=self.url, follow_redirects=True, trust_env=False, timeout=PATIENCE)

    def first_account(self, name="organiser"):
        """A client signed in as the administrator, made through the first-run link."""
        client = self.client()
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        submit(client, urlsplit(self.links["Desk"]).path, form).raise_for_status()
        return client


def submit(client, path, form=None, page=None, **more):
    """Open a page and post its form, as a browser would."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(page or path).text)[1]
    return client.post(path, data={"csrfmiddlewaretoken": token, **(form or {})}, **more)
