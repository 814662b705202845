"""A page asks the database the same few questions, however large the campaign or long the evening."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from characters.models import Campaign
from resolution.journal import journal, sessions
from tests.benchmarks import campaigns
from tests.benchmarks.game import Game


@pytest.fixture
def games(db):
    return [Game(**campaigns.build(*size, gms=1)) for size in (("Small", 14, 70), ("Large", 50, 350))]


@pytest.fixture
def count(django_capture_on_commit_callbacks):
    def count(path, headers, **data):
        client = Client(headers=headers)
        # A session is kept in memory once a transaction that read it has committed.
        with django_capture_on_commit_callbacks(execute=True):
            client.get(path)
        with CaptureQueriesContext(connection) as queries:
            reply = client.post(path, data) if data else client.get(path)
        assert reply.status_code == 200
        return len(queries)

    return count


def sheets(count, games):
    return [count(game.phone, game.as_player(game.free[0])) for game in games]


def test_a_sheet_in_play(games, count):
    small, large = sheets(count, games)
    assert small == large <= 5


def test_a_sheet_between_sessions(games, count):
    for campaign in Campaign.objects.all():
        sessions.end(sessions.latest(campaign), None, "the-last-tap")
    small, large = sheets(count, games)
    # With no session to hold it, the sheet is read from the character's tables and the catalogue's.
    assert small == large <= 6 + 14


def test_the_first_sheet_after_a_restart(games, django_assert_max_num_queries):
    journal.clear_cache()
    game = games[1]
    with django_assert_max_num_queries(5 + 2):
        assert Client(headers=game.as_player(game.free[0])).get(game.phone).status_code == 200


def test_a_gms_pages_do_not_grow(games, count):
    def pages(game):
        [fight] = game.fights
        paths = ["", f"?who={game.free[0]}", "?since=60", "log/", "medlab/", f"sessions/1/fights/{fight}/"]
        return [count(game.desk + path, game.as_gm()) for path in paths]

    small, large = map(pages, games)
    assert small == large


def test_an_attack_does_not_grow(games, count):
    small, large = (
        count(
            f"{game.panel}attack/",
            game.as_gm(),
            by=game.free[0],
            target=game.free[1],
            die=10,
            key="an-attack",
        )
        for game in games
    )
    assert small == large
