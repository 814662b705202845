"""No page of the month between games asks the database more as a campaign grows."""

from datetime import time, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from characters.models import Character, Player
from resolution.models import Attendance, Downtime, DowntimeItem, DowntimeText, PlotPart
from tests.resolution.support.month import Month, in_days


def grown(characters, months):
    """Everyone has answered every game and written every downtime. The last month's are not released."""
    month, now = Month(), timezone.now()
    campaign, key = month.campaign, month.table.items["Key"]
    email = campaign.details.create(
        name="Email", about="player", seen_by="player", player_edits=True, at_door=True
    )
    players = Player.objects.bulk_create(
        Player(campaign=campaign, name=f"Player {n}", details={email.key: f"p{n}@example.org"})
        for n in range(characters - len(month.rows))
    )
    extra = [
        Character(campaign=campaign, name=f"C{n}", number=n, player=p) for n, p in enumerate(players, 10)
    ]
    cast = [month.rows["Ana"], *Character.objects.bulk_create(extra)]
    for ago in reversed(range(months)):
        month.game = game = campaign.games.create(day=in_days(9 - 30 * ago), time=time(19))
        Attendance.objects.bulk_create(
            Attendance(game=game, player_id=each.player_id, day=game.day, answer=("away", "playing")[n % 2])
            for n, each in enumerate(cast)
        )
        month.plot = plot = campaign.plots.create(title=f"Plot {ago}", owner=month.gm)
        PlotPart.objects.bulk_create(PlotPart(plot=plot, character=each) for each in cast[::3])
        campaign.scenes.create(title="Scene", game=game, plot=plot).roles.create(
            kind="character", character=cast[0]
        )
        deadline = now + timedelta(days=3 - 30 * ago)
        month.period = period = campaign.downtime_periods.create(title="Downtime", deadline=deadline)
        question = period.questions.create(position=1, text="What?")
        answered = {"answered_at": now, "answered_by": month.gm, "taken_by": month.gm, "xp": 1}
        downtimes = Downtime.objects.bulk_create(
            Downtime(
                period=period,
                character=each,
                player_id=each.player_id,
                written_at=now,
                answered_text_version=0 if ago or n % 2 else None,
                released_at=deadline if ago else None,
                **answered,
            )
            for n, each in enumerate(cast)
        )
        DowntimeText.objects.bulk_create(
            DowntimeText(downtime=d, question=question, text="Hide") for d in downtimes
        )
        DowntimeItem.objects.bulk_create(DowntimeItem(downtime=d, item=key, change=1) for d in downtimes[:20])
    return month


def queries(month):
    ana, game, plot, period = month.rows["Ana"].pk, month.game.pk, month.plot.pk, month.period.pk
    for_gms = [
        *(("desk",), ("next-game",), ("edit-game", game), ("door",), ("tonight",), ("scene",)),
        *(("plots",), ("plot", plot), ("edit-plot", plot), ("character", ana), ("character-history", ana)),
        *(("downtime-queue",), ("new-period",), ("period", period)),
        *(("downtime", period, ana), ("write-downtime", period, ana)),
    ]
    for_players = [
        *(("phone",), ("phone-sheet",), ("phone-rules",), ("phone-fields",), ("phone-calendar", game)),
        *(("phone-downtimes",), ("phone-downtime", period, ana)),
    ]
    counts = {}

    def count(client, route, *arguments, **query):
        with CaptureQueriesContext(connection) as asked:
            assert client.get(month.url(route, *arguments), query).status_code == 200
        counts[route] = len(asked)

    for client, pages in ((month.client, for_gms), (month.phones["Ana"], for_players)):
        for page in pages:
            count(client, *page)
    month.start()
    count(month.client, "panel", month.session.number, who=ana)
    count(month.client, "left-out")
    return counts


@pytest.mark.parametrize("size", [(30, 8), pytest.param((600, 60), marks=pytest.mark.slow)], ids=str)
def test_the_queries_do_not_grow(db, size):
    assert queries(grown(*size)) == queries(grown(8, 2))
