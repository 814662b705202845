"""The server, the clock and the wire. Every request passes through here, and is checked."""

import io
import json
import random
import zipfile
from collections import Counter
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from urllib.parse import urlencode, urljoin

import httpx
from django.conf import settings
from django.db import connection, transaction

from tests.simulation import application, control, pages, people
from tests.simulation.filling import AS_MARKUP, marks_in
from tests.simulation.invariants import (
    challenges,
    downtimes,
    items,
    pools,
    presses,
    saved_sheets,
    switches,
    times,
    trips,
    xp,
)
from tests.simulation.invariants.broken import BrokenInvariantError
from tests.simulation.invariants.erasure import ErasedWords
from tests.simulation.invariants.secrets import Secrets
from tests.simulation.records import Change, Records
from tests.simulation.server import Server

ORIGIN = "http://127.0.0.1"
REPEAT_ELSEWHERE = 307


@dataclass
class Reply:
    url: str
    status: int
    headers: httpx.Headers
    body: bytes
    traceback: str
    change: Change | None = None

    @property
    def content_type(self):
        return self.headers.get("Content-Type", "")

    @property
    def is_download(self):
        return self.headers.get("Content-Disposition", "").startswith("attachment")

    @cached_property
    def files(self):
        """The text of each, if it is a zip, as a workbook and a campaign's file are."""
        if not self.body.startswith(b"PK"):
            return {}
        with zipfile.ZipFile(io.BytesIO(self.body)) as archive:
            return {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}

    @cached_property
    def text(self):
        return "\n".join(self.files.values()) or self.body.decode("utf-8-sig", "replace")

    @cached_property
    def document(self):
        return pages.parse(self.text) if "html" in self.content_type and not self.location else None

    @property
    def location(self):
        to = self.headers.get("Location") or self.headers.get("HX-Redirect")
        return to and urljoin(self.url, to)

    @cached_property
    def says(self):
        """What it tells the user of their request: a result, an error or a question."""
        if "json" in self.content_type:
            return json.loads(self.text).get("message", "") if self.status >= 400 else ""
        if self.document is None:
            return self.text.strip() if self.status >= 400 else ""
        headings = (
            self.document.findall(".//h1") if self.status >= 400 and self.status not in (409, 422) else []
        )
        # A form that comes back as it now stands, and is read out, says who got there first.
        headings += self.document.xpath("//form[@aria-live]/p") if self.status == 409 else []
        return " ".join(map(pages.words, [*headings, *pages.EXPLANATIONS(self.document)][:3]))

    @property
    def is_swapped(self):
        return self.status in (200, 409, 422) and self.document is not None


class SimulatedNetwork:
    def __init__(self, chance, now, seed):
        self.chance, self.server = chance, Server()
        self.steps, self.reached, self._posted = [], Counter(), set()
        self.now, self.chores_done, self.erased = now, Counter(), ErasedWords()
        self.language_chance = random.Random(seed)
        self.wait(0)

    def open(self, campaign):
        self.campaign, self.secrets, self.stock = campaign, Secrets(campaign.pk), items.Stock()
        self.read_records()
        self.erased.note_writers(self.records)
        self.server.start()

    def follow(self, campaign, shift):
        """To another computer, which adds `shift` to each id."""
        self.campaign = campaign
        for account in (self.secrets, self.stock, self.erased):
            account.renumber(shift)
        self.read_records()

    def tell(self, words):
        self.steps.append(f"{self.now:%a %H:%M:%S} {words}")

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)
        control.set_clock(self.now)

    def address(self, path):
        return urljoin(ORIGIN, path)

    def new_key(self):
        return f"{self.chance.getrandbits(64):016x}"

    def any_language(self, other_than=None):
        return self.language_chance.choice([code for code, _name in settings.LANGUAGES if code != other_than])

    def new_client(self):
        """Only its cookies and its encoding of requests are used."""
        return httpx.Client(transport=httpx.BaseTransport(), headers={"Accept-Encoding": "identity"})

    def read_records(self):
        self._data_version = _data_version()
        self.records = Records.read(self.campaign)
        self.secrets.judge(self.records)

    def _catch_up(self):
        if _data_version() != self._data_version:
            self.read_records()

    def is_new(self, request):
        return (request.url, *request.values) not in self._posted

    def send(self, device, request, **how):
        reply = self._send(device, request, **how)
        if reply.status == REPEAT_ELSEWHERE:
            first = reply.change
            reply = self._send(device, replace(request, url=reply.location), **how | {"meanwhile": None})
            reply.change = Change(first.before, self.records) if first else reply.change
        return reply

    def _send(self, device, request, *, meanwhile=None, keep_cookies=True, seed=None):
        self._catch_up()
        before, is_new, was_read_only = self.records, self.is_new(request), self.records.is_read_only
        if request.method == "POST":
            self._posted.add((request.url, *request.values))

        def in_between():
            nonlocal before
            self.tell(f"{device.name} presses “{request.words}”, and at the same moment:")
            meanwhile()
            before = self.records

        reply = self._exchange(device, request, meanwhile and in_between, keep_cookies, seed)
        self._catch_up()
        reply.change = Change(before, self.records) if self.records is not before else None
        self._tell_of(device, request, reply)

        _check_no_crash(reply)
        if (
            AS_MARKUP in reply.text
            and reply.document is not None
            and reply.document.xpath(f"//*[@{AS_MARKUP}]")
        ):
            raise BrokenInvariantError("A user’s text became markup.")
        cookies = {cookie.value for cookie in device.client.cookies.jar}
        shown, is_saved_sheet = reply.text + str(reply.location), request.route == "phone-save"
        self.secrets.check(device.person, cookies, shown, self.records, is_saved_sheet=is_saved_sheet)
        if request.route == "phone-news":
            self.secrets.check_for_everyone("Every phone", reply.text)
        marks_shown = marks_in(reply.text)
        self.erased.check(device.person, request, reply, marks_shown)
        saved_sheets.check(request, reply, self.secrets, self.records)
        trips.check(request, reply, before, self.records)
        if was_read_only:
            trips.check_refusal(request, reply, self.campaign)
        presses.check(request, reply, is_new)
        downtimes.check(device.person, request, reply, self.records, self.now)
        times.check(request, reply, self.records, self.campaign.pk)
        if not reply.files:
            device.person.marks_read |= marks_shown
        if reply.change:
            self.stock.check(request, reply.change)
            pools.check(reply.change)
            switches.check(self.campaign, reply.change)
            xp.check(reply.change)
            challenges.check(device.person, reply.change)
        return reply

    def send_unchecked(self, device, request):
        """For a computer that doesn't have the campaign yet, or has an old copy."""
        reply = self._exchange(device, request)
        self._tell_of(device, request, reply)
        _check_no_crash(reply)
        return reply

    def _exchange(self, device, request, meanwhile=None, keep_cookies=True, seed=None):
        built, sent = self._encode(device, request, seed)
        answer = self.server.answer(sent, meanwhile)
        reply = Reply(
            str(built.url), answer.status, httpx.Headers(answer.headers), answer.body, answer.traceback
        )
        if keep_cookies:
            device.client.cookies.extract_cookies(httpx.Response(200, headers=reply.headers, request=built))
        return reply

    def try_out(self, device, request, seed=None):
        """What the request would change if it were sent now. The server never hears of it."""
        _built, sent = self._encode(device, request, seed)
        with transaction.atomic():
            answer = application.answer(sent)
            if answer.status == REPEAT_ELSEWHERE:
                url = urljoin(sent.url, httpx.Headers(answer.headers)["Location"])
                application.answer(sent._replace(url=url))
            change = Change(self.records, Records.read(self.campaign))
            transaction.set_rollback(True)
        return change

    def _encode(self, device, request, seed=None):
        url, form = self.address(request.url), {}
        if request.method == "GET" and request.values:
            url = f"{url}?{urlencode(request.values)}"
        for name, value in request.values if request.method == "POST" else ():
            form.setdefault(name, []).append(value)
        headers = {"Accept-Language": device.language, **request.headers}
        built = device.client.build_request(
            request.method, url, data=form, files=request.files, json=request.json, headers=headers
        )
        seed = self.chance.getrandbits(64) if seed is None else seed
        return built, application.Sent(
            request.method, url, built.headers.multi_items(), built.read(), self.now, seed
        )

    def _tell_of(self, device, request, reply):
        was_let_in = reply.status < 400 and "/sign-in/" not in (reply.location or "")
        if was_let_in and (request.method == "GET" or reply.change or " " not in request.route):
            self.reached[request.method, request.route] += 1
        change = reply.change
        if request.chore and change and (change.entries or set(change.tables) - set(presses.BOOKKEEPING)):
            self.chores_done[request.chore] += 1
        path = request.url.removeprefix(ORIGIN).replace(f"/c/{self.campaign.public_id}", "…")
        did = f", and changed: {reply.change}" if reply.change else ""
        what = f"{request.method} {path} {people.described(request)}".strip()
        said = f" “{reply.says[:200]}”" if reply.says else ""
        self.tell(f"{device.name}: {request.words} ({what}) got {reply.status}{said}{did}")


def _check_no_crash(reply):
    if reply.status >= 500:
        raise BrokenInvariantError(f"That gave a {reply.status}.\n{reply.traceback}")


def _data_version():
    """It differs once another connection has committed."""
    connection.ensure_connection()
    return connection.connection.execute("PRAGMA data_version").fetchone()
