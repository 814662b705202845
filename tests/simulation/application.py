"""The real application, loaded and ready. Each new server is a fork of a process that has done only this."""

import gc
import traceback
from pathlib import Path
from typing import NamedTuple

import httpx
from django.conf import settings
from django.core.signals import got_request_exception, request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from django.template.loader import get_template
from django.urls import reverse
from django.utils import translation

from tests.simulation import control


class Sent(NamedTuple):
    method: str
    url: str
    headers: list
    body: bytes
    now: object
    seed: int


class Answer(NamedTuple):
    status: int
    headers: list
    body: bytes
    traceback: str


def answer(sent):
    control.set_clock(sent.now)
    control.seed_randomness(sent.seed)
    request = httpx.Request(sent.method, sent.url, headers=sent.headers, content=sent.body)
    response = _transport.handle_request(request)
    body, raised = response.read(), "".join(_tracebacks)
    response.close()
    _tracebacks.clear()
    return Answer(response.status_code, response.headers.multi_items(), body, raised)


def _keep_traceback(**kwargs):
    _tracebacks.append(traceback.format_exc(limit=-6))


_transport = httpx.WSGITransport(get_wsgi_application())
_tracebacks = []
got_request_exception.connect(_keep_traceback)
# A trial runs a request inside a transaction, which these would end.
request_started.disconnect(close_old_connections)
request_finished.disconnect(close_old_connections)

for _code, _name in settings.LANGUAGES:
    with translation.override(_code):
        reverse("home")
_templates = Path(settings.TEMPLATES[0]["DIRS"][0])
for _path in _templates.rglob("*.html"):
    get_template(_path.relative_to(_templates).as_posix())
gc.freeze()
gc.set_threshold(10_000)
