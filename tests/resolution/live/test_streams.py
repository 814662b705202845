"""The event streams, on the real server."""

import asyncio
import sys
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import psutil
import psycopg
import pytest

from resolution import live
from resolution.live.hub import Signal
from resolution.live.queues import PHONES_AT_ONCE
from resolution.live.streams import TOPICS_HEADER
from resolution.pages.door import short_codes
from tests.benchmarks.game import Game
from tests.support.server import HTTPX_OPTIONS, POSTGRES, TIMEOUT_SECONDS, Server

on_postgresql = pytest.mark.skipif(not POSTGRES, reason="needs DATABASE_URL")
QUICK_PULSE = [sys.executable, "-m", "tests.support.quick_pulse"]
# How long pulses may go on before something awaited counts as never coming.
WAIT_SECONDS = 30
HURT = "A hazard hurts you"


class Page:
    """Someone's browser: a stream, and a connection for all else."""

    def __init__(self, client, path):
        self.client, self.path = client, path

    def connect(self):
        """Returns the status. An open stream has been read as far as its greeting."""
        self.stream = self.client.send(self.client.build_request("GET", f"{self.path}live/"), stream=True)
        if self.stream.status_code == 200:
            self.lines = self.stream.iter_lines()
            assert self.next_event()[0] == "pulse"
        else:
            self.stream.close()
        return self.stream.status_code

    def listen(self):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while (status := self.connect()) == 503 and time.monotonic() < deadline:
            time.sleep(0.1)
        assert status == 200
        return self

    def next_event(self):
        if (line := next(self.lines, None)) is None:
            return "ended", None
        at, _blank = next(self.lines), next(self.lines)
        # An event is a word and a time, so it can't give away a secret.
        return line.removeprefix("event: "), int(at.removeprefix("data: ")) / 1000

    def news(self):
        """The next thing that isn't a pulse."""
        deadline = time.monotonic() + WAIT_SECONDS
        while time.monotonic() < deadline:
            if (name := self.next_event()[0]) != "pulse":
                return name
        return "nothing"

    def heard_nothing(self):
        """Whether there have been only pulses, up to one that was sent after this was asked."""
        asked = time.time()
        while (event := self.next_event())[0] == "pulse":
            if event[1] > asked:
                return True
        return False

    def post(self, path, **values):
        return self.client.post(path, data={"key": uuid4().hex, **values})

    def read(self):
        return self.client.get(self.path)


class Hall(ExitStack):
    def __init__(self, server, characters=6):
        super().__init__()
        self.server, self.name = server, uuid4().hex
        self.game = Game.staged(server, self.name, characters)
        self.cast = self.game.free
        # Staging is news too, and may still be on its way.
        desk = self.desk(-1).listen()
        assert any(desk.heard_nothing() for _ in range(15))

    def page(self, path, headers):
        client = httpx.Client(
            base_url=self.server.url, headers=headers, **HTTPX_OPTIONS, timeout=TIMEOUT_SECONDS
        )
        return Page(self.enter_context(client), path)

    def desk(self, gm=0):
        return self.page(self.game.desk, self.game.as_gm(gm))

    def phone(self, who):
        return self.page(self.game.phone, self.game.as_player(who))

    def tap(self, action, desk=None, **values):
        reply = (desk or self.desk()).post(f"{self.game.panel}{action}/", **values)
        assert reply.status_code == 200, reply.text
        return reply


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("live"), program=QUICK_PULSE) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def hall(server):
    with Hall(server) as hall:
        yield hall


def test_only_those_concerned_hear(hall):
    attacker, victim, bystander = (hall.phone(who).listen() for who in hall.cast[:3])
    colleague = hall.desk(1).listen()
    with Hall(hall.server) as elsewhere:
        strangers = elsewhere.desk().listen(), elsewhere.phone(elsewhere.cast[0]).listen()

        hall.tap("attack", by=hall.cast[0], target=hall.cast[1], die=10)
        assert [page.news() for page in (colleague, attacker, victim)] == ["changed"] * 3
        assert all(page.heard_nothing() for page in (bystander, *strangers))

        # Even a bare "changed" would tell the victim that something is afoot.
        hall.tap("attack", by=hall.cast[0], target=hall.cast[1], die=1, secret="on")
        assert colleague.news() == "changed"
        assert victim.heard_nothing()

        hall.desk().post(f"{hall.game.desk}sessions/1/end/")
        assert bystander.news() == "changed"
        assert all(page.heard_nothing() for page in strangers)


def test_a_stream_needs_the_right_to_see_the_page(hall):
    with Hall(hall.server) as elsewhere:
        assert hall.page(hall.game.desk, {}).connect() == 302
        assert hall.page(hall.game.desk, hall.game.as_player(hall.cast[0])).connect() == 302
        assert hall.page(hall.game.desk, elsewhere.game.as_gm()).connect() == 404
        assert hall.page(hall.game.phone, {}).connect() == 404
        assert hall.page(hall.game.phone, elsewhere.game.as_player(elsewhere.cast[0])).connect() == 404


def test_revoking_a_player_ends_their_stream(hall):
    revoked, other = (hall.phone(who).listen() for who in hall.cast[:2])
    player = hall.game.players[hall.cast[0]]["id"]
    assert hall.desk().post(f"{hall.game.desk}door/lost/{player}/revoke/").status_code == 302
    assert revoked.news() == "ended"
    assert revoked.connect() == 404
    assert other.heard_nothing()


def test_removing_a_gm_ends_their_stream(hall):
    removed, other = hall.desk(1).listen(), hall.desk(2).listen()
    assert hall.desk().post(f"{hall.game.desk}gms/{hall.game.gms[1]['member']}/remove/").status_code == 302
    assert removed.news() == "ended"
    assert removed.connect() == 404
    assert other.heard_nothing()


def test_an_import_from_the_command_line_reaches_open_pages(hall, tmp_path):
    desk, phone, other = hall.desk().listen(), *(hall.phone(who).listen() for who in hall.cast[:2])
    (roster := tmp_path / "roster.csv").write_text("Name,Faction\nCharacter 1,Smugglers\n")
    done = hall.server.run("import", roster, "--campaign", hall.name)
    assert done.returncode == 0, done.stderr
    for page in (desk, phone):
        assert page.news() == "changed"
        assert "Smugglers" in page.read().text
    assert other.heard_nothing()


@pytest.mark.slow
def test_ctrl_c_ends_the_streams_and_so_the_server(tmp_path):
    with Server(tmp_path, "serve", "--workers", 2 if POSTGRES else 1) as server, Hall(server) as hall:
        pages = [hall.desk().listen(), *(hall.phone(who).listen() for who in hall.cast)]
        assert server.stop() == 0
        # Had the server waited for them and then given up, they would be cut off, and reading would raise.
        assert {page.news() for page in pages} == {"ended"}
        assert "timeout" not in server.output


def worker_of(response, workers):
    _host, port = response.extensions["network_stream"].get_extra_info("client_addr")
    [worker] = (w for w in workers if any(c.raddr and c.raddr.port == port for c in w.net_connections()))
    return worker


@contextmanager
def paused(worker):
    """So that the other one takes the next connection."""
    worker.suspend()
    try:
        yield
    finally:
        worker.resume()


@on_postgresql
def test_a_phone_on_one_worker_hears_a_tap_made_on_the_other(tmp_path):
    with Server(tmp_path, "serve", "--workers", 2) as server, Hall(server) as hall:
        workers = psutil.Process(server.process.pid).children()
        phone, desk = hall.phone(hall.cast[0]).listen(), hall.desk()
        first = worker_of(phone.stream, workers)
        sheet = hall.phone(hall.cast[0])
        with paused(first):
            second = worker_of(desk.read(), workers)
        with paused(second):
            assert HURT not in sheet.read().text

        tapped = hall.tap("hazard", desk, victims=hall.cast[0], amount=1)
        assert phone.news() == "changed"
        fresh = sheet.read()
        assert HURT in fresh.text
        assert worker_of(fresh, workers) == first != second == worker_of(tapped, workers)


@on_postgresql
def test_wrong_codes_on_one_worker_count_on_the_other(tmp_path):
    with Server(tmp_path, "serve", "--workers", 2) as server, server.client() as one, server.client() as two:
        server.first_account()
        workers = psutil.Process(server.process.pid).children()
        first = worker_of(one.get("/code/"), workers)
        with paused(first):
            second = worker_of(two.get("/code/"), workers)

        def guess(client):
            wrong = {"code": "XXXXXXXX", "csrfmiddlewaretoken": client.cookies["csrftoken"]}
            return client.post("/code/", data=wrong)

        assert {guess(one).status_code for _ in range(short_codes.FROM_ONE_ADDRESS)} == {422}
        refused = guess(two)
        assert refused.status_code == 429
        assert worker_of(refused, workers) == second != first


@contextmanager
def cut_off(server, queries):
    """End the server's connections whose last query matches, and let it make no new ones."""
    name = urlsplit(server.env["DATABASE_URL"]).path[1:]
    with psycopg.connect(POSTGRES, autocommit=True) as postgres:
        postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            yield postgres.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = %s AND query ~ %s",
                [name, queries],
            ).rowcount
        finally:
            postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


@on_postgresql
def test_losing_only_the_listening_connection_stops_the_pulse_and_misses_nothing(hall):
    who = hall.cast[0]
    phone = hall.phone(who).listen()
    with cut_off(hall.server, "^(LISTEN .*|SELECT 1)$") as connections:
        assert connections == 1
        assert phone.news() == "ended"
        hall.tap("hazard", victims=who, amount=1)
        assert phone.connect() == 503
    # A page refetches when its stream opens.
    assert HURT in phone.listen().read().text
    hall.tap("adjust", target=who, amount=1)
    assert phone.news() == "changed"


@on_postgresql
def test_losing_the_database_stops_the_pulse_and_misses_nothing(hall):
    who = hall.cast[0]
    phone, desk = hall.phone(who).listen(), hall.desk()
    hazard = {"victims": who, "amount": 1, "key": "sent-twice"}
    with cut_off(hall.server, ""):
        assert phone.news() == "ended"
        assert phone.connect() == 503
        assert desk.post(f"{hall.game.panel}hazard/", **hazard).status_code == 503
    assert HURT not in phone.listen().read().text
    hall.tap("hazard", desk, **hazard)
    assert phone.news() == "changed"
    assert phone.read().text.count(HURT) == 1


class SlowDjango:
    """Answers `Streams` only when let, for races that the real server can't be made to run."""

    def __init__(self):
        self.streams, self.let = live.Streams(self), asyncio.Event()
        self.visits, self.asked = [], []

    async def __call__(self, scope, receive, send):
        self.asked.append(scope["path"])
        await self.let.wait()
        headers = [(TOPICS_HEADER.encode(), b"player:1")] if scope["path"].endswith("/live/") else []
        await send({"type": "http.response.start", "status": 200, "headers": headers})

    async def visit(self, path, *, give_up=False):
        """What the visitor is sent, now and later."""
        sent, received = [], asyncio.Queue()

        async def send(message):
            sent.append(message.get("status"))

        scope = {"type": "http", "method": "GET", "path": path}
        self.visits.append(asyncio.create_task(self.streams(scope, received.get, send)))
        if give_up:
            received.put_nowait({"type": "http.disconnect"})
        await self.settle()
        return sent

    async def settle(self):
        for _ in range(20):
            await asyncio.sleep(0)


def test_a_gm_overtakes_the_queue_of_phones_and_those_who_give_up_leave_it(monkeypatch):
    async def run():
        django = SlowDjango()
        for path in ["/c/x/phone/"] * PHONES_AT_ONCE:
            await django.visit(path)
        await django.visit("/c/x/phone/log/", give_up=True)
        await django.visit("/c/x/phone/messages/")
        await django.visit("/c/x/")
        await django.visit("/c/x/live/")
        django.let.set()
        await django.settle()
        return django.asked[PHONES_AT_ONCE:]

    monkeypatch.setattr(live.hub, "in_contact", True)
    assert asyncio.run(run()) == ["/c/x/", "/c/x/live/", "/c/x/phone/messages/"]


@pytest.mark.parametrize(("revoked", "status"), [(False, 200), (True, 503)])
def test_a_revocation_just_after_the_check_still_keeps_the_stream_shut(monkeypatch, revoked, status):
    async def run():
        monkeypatch.setattr(live.hub, "loop", asyncio.get_running_loop())
        django = SlowDjango()
        sent = await django.visit("/c/x/phone/live/")
        if revoked:
            live.hub.send(Signal.BYE, ["player:1"])
        django.let.set()
        await django.settle()
        return sent[0]

    monkeypatch.setattr(live.hub, "in_contact", True)
    assert asyncio.run(run()) == status
