"""Parts of pages are cached under the values that they show. A key that lacked one would show the past."""

import re
from datetime import timedelta

from django.test import Client, override_settings
from django.utils import timezone

from resolution import journal, storage
from resolution.models import GameSession
from resolution.rules.standing import NOBODY
from tests.benchmarks import stage
from tests.benchmarks.game import Game
from tests.benchmarks.script import Script

NO_CACHE = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}


def test_all_evening_a_page_reads_as_it_would_with_no_cache(db, monkeypatch):
    game = Game(**stage.build("Meridian Station", 10, gms=1))
    session = GameSession.objects.get()
    evening = Script(journal.read(session), [NOBODY], 150).perform()
    watched = game.free[:3]
    pages = {
        who: [
            (Client(headers=game.as_gm()), f"{game.panel}?who={who}"),
            (Client(headers=game.as_player(who)), game.phone),
        ]
        for who in watched
    }

    def read(client, path):
        reply = client.get(path)
        assert reply.status_code == 200
        return re.sub(r'data-(csrf|now)="\w+"', "", reply.text)

    def compare(who, at):
        monkeypatch.setattr(timezone, "now", lambda: at)
        for page in pages[who]:
            cached = read(*page)
            with override_settings(CACHES=NO_CACHE):
                assert cached == read(*page)

    for line in evening.lines[session.revision :]:
        storage.append(session, [line])
        for who in pages.keys() & line.outcome.names:
            compare(who, line.at)
            if who in journal.read(session).state.treatments:
                compare(who, line.at + timedelta(minutes=1))
