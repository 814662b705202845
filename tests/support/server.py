"""The real `babylon serve` or `babylon demo`, as a process on loopback.

with Server(tmp_path, "demo") as server:
    page.goto(server.links["Desk"])
    server.kill()
    server.start()  # the same port and the same data
"""

import atexit
import os
import re
import shutil
import signal
import ssl
import subprocess
import sys
import tempfile
import textwrap
import time
import uuid
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import psycopg

from tests.support.data_process import DataProcess

BABYLON = [sys.executable, "-m", "babylon"]
POSTGRES = os.environ.get("DATABASE_URL")
TIMEOUT_SECONDS = 120
PASSWORD = "correct horse battery"
DATABASE = "babylon.sqlite3"
# With no proxy, and without loading certificates, which takes longer than most requests.
HTTPX_OPTIONS = {"trust_env": False, "verify": False}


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
        timeout=TIMEOUT_SECONDS,
    )


@contextmanager
def new_database(template="template1"):
    """The URL of a new database on the tests' PostgreSQL, empty unless it copies a `template`."""
    name = f"babylon_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(POSTGRES, autocommit=True) as postgres:
            postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


@cache
def migrated_folder():
    """A data folder with its tables and static files, and no rows. Copying it is quicker than making one."""
    folder = Path(tempfile.mkdtemp(prefix="babylon-migrated-"))
    atexit.register(shutil.rmtree, folder)
    with closing(DataProcess(folder, clean_environment())) as process:
        process.run("from babylon.server import static_files; static_files.collect()")
    return folder


@cache
def migrated_database():
    """As `migrated_folder`, for PostgreSQL: the name of a database to copy."""
    kept = ExitStack()
    atexit.register(kept.close)
    url = kept.enter_context(new_database())
    environment = clean_environment(DATABASE_URL=url)
    with tempfile.TemporaryDirectory() as folder, closing(DataProcess(folder, environment)) as process:
        process.run("pass")
    return urlsplit(url).path.lstrip("/")


class Server:
    """Under DATABASE_URL, `serve` gets a database of its own. The demo always uses SQLite.

    `serve` starts on a copy of migrated data, unless it is to start `from_nothing`.
    Give another `host`, or None for the default, only in a network namespace: see tests/machines/network.py.
    """

    def __init__(
        self,
        data_dir,
        command="serve",
        *options,
        env=None,
        program=BABYLON,
        from_nothing=False,
        host="127.0.0.1",
    ):
        self.program = program
        self.data_dir, self.command, self.options = Path(data_dir), command, options
        self.env = dict(env or {})
        self.host, self.port, self.https_port = host, 0, 0
        self.links = {}
        self.process = None
        self._scratch = tempfile.TemporaryDirectory(prefix="babylon-server-")
        self._log = Path(self._scratch.name) / "output"
        self._copies_migrated = command == "serve" and not from_nothing
        self._data_process = self._database = None
        if POSTGRES and command == "serve" and "DATABASE_URL" not in self.env:
            self._database = new_database() if from_nothing else new_database(migrated_database())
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
    def https_url(self):
        return f"https://127.0.0.1:{self.https_port}"

    @property
    def output(self):
        """All that the latest run has printed or logged."""
        return self._log.read_text("utf-8")

    def start(self):
        """A second start carries on with the same data: a demo's goes through `serve`, which keeps it."""
        self._copy_migrated()
        resumed_demo = self.command == "demo" and self.process is not None
        command = ["serve"] if resumed_demo else [self.command, *map(str, self.options)]
        place = ["--data-dir", str(self.data_dir)]
        place += [] if "PORT" in self.env else ["--port", str(self.port)]
        place += ["--host", self.host] if self.host else []
        place += ["--https-port", str(self.https_port)] if self.https_port else []
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*self.program, *command, *place, "--no-browser"],
                env=self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while "Press Ctrl-C" not in self.output:
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.05)
        self.links = dict(re.findall(r"^(\w+): (\S+)", self.output, re.MULTILINE))
        sockets = psutil.Process(self.process.pid).net_connections()
        ports = {each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN}
        # Behind a proxy there is one port, and the desk's link doesn't name it.
        self.port = urlsplit(self.links["Desk"]).port if len(ports) > 1 else min(ports)
        self.https_port = min(ports - {self.port}, default=0)
        httpx.get(f"{self.url}/health/", timeout=TIMEOUT_SECONDS, **HTTPX_OPTIONS)
        return self

    def stop(self):
        """As Ctrl-C does. Returns the exit code."""
        self.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        return self.process.wait(TIMEOUT_SECONDS)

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
        if self._data_process:
            self._data_process.close()
            self._data_process = None
        if self._database:
            self._database.__exit__(None, None, None)
            self._database = None

    def run(self, *arguments, stdin=""):
        """Another `babylon` command on this server's data."""
        return babylon(*arguments, "--data-dir", self.data_dir, env=self.env, stdin=stdin)

    def python(self, code):
        """Run code with Django set up on this server's data, running or not. Returns what it prints."""
        self._copy_migrated()
        self._data_process = self._data_process or DataProcess(self.data_dir, self._environment())
        return self._data_process.run(textwrap.dedent(code))

    def client(self):
        return httpx.Client(
            base_url=self.url, follow_redirects=True, **HTTPX_OPTIONS, timeout=TIMEOUT_SECONDS
        )

    def first_account(self, name="organiser"):
        """A client signed in as the administrator, made through the first-run link."""
        client = self.client()
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        submit(client, urlsplit(self.links["Desk"]).path, form).raise_for_status()
        return client

    def give_gm_a_password(self):
        """Gives PASSWORD to the first campaign's first GM, and returns their name."""
        return self.python(f"""
            from characters.models import Member
            user = Member.objects.earliest("pk").user
            user.set_password({PASSWORD!r})
            user.save()
            print(user.username, end="")
        """)

    def certificate_shown(self):
        """What the https port shows now, as PEM."""
        return ssl.get_server_certificate(("127.0.0.1", self.https_port))

    def _environment(self):
        return clean_environment(PYTHONUTF8="1", **self.env)

    def _copy_migrated(self):
        if self._copies_migrated and not any(self.data_dir.glob("*")):
            shutil.copytree(migrated_folder() / "static", self.data_dir / "static")
            if not self.env.get("DATABASE_URL"):
                shutil.copy(migrated_folder() / DATABASE, self.data_dir)


def submit(client, path, form=None, page=None, **more):
    """Open a page and post its form, as a browser would."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(page or path).text)[1]
    return client.post(path, data={"csrfmiddlewaretoken": token, **(form or {})}, **more)
