"""The weeks after a demo's session: the next game, a downtime and some plots."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import time
from itertools import cycle
from typing import NamedTuple
from uuid import uuid4

from django.contrib.auth.models import User
from django.utils import timezone

from babylon.demo.builder import DemoBuilder
from characters.models import Character, Detail
from resolution.models import Attendance, Downtime, DowntimePeriod, Game, Plot
from resolution.play.death.rules import ConfirmKill
from resolution.story.downtime import releasing
from resolution.story.downtime.period_forms import USUAL_QUESTION
from resolution.story.history.awards import Award
from resolution.story.messages import sending
from resolution.story.messages.readers import EVERYONE
from resolution.story.messages.recipients import OutgoingMessage

DAYS_SINCE_SESSION = 19
DAYS_TO_NEXT_GAME = 9
# In turn, for every player but the visitor's, who has yet to answer.
ANSWERS = ("playing", "playing", "", "playing", "crewing", "playing", "playing", "away", "playing")


class SamplePlot(NamedTuple):
    title: str
    text: str
    parts: Mapping[str, str]


class SampleDowntime(NamedTuple):
    character: str
    text: str
    answer: str = ""


class SampleMonth(NamedTuple):
    recap: str
    plots: tuple[SamplePlot, ...]
    """The demo's scenes belong to the first."""
    letter: SampleDowntime
    """It has been answered and released."""
    downtimes: tuple[SampleDowntime, ...]
    away: str
    """The first scene needs this character."""


def add_month(builder: DemoBuilder, month: SampleMonth, visitor: Character) -> None:
    _end_the_session(builder, month.recap)
    campaign = builder.campaign
    colleague = campaign.members.create(user=User.objects.create_user("Second GM")).user
    _add_custom_fields(builder)
    game = _announce_game(builder, visitor, builder.characters[month.away])
    plots = [_add_plot(builder, each, gm) for each, gm in zip(month.plots, cycle((builder.gm, colleague)))]
    campaign.scenes.update(game=game, plot=plots[0])
    campaign.scenes.earliest("pk").roles.create(**asdict(builder.pick(month.away)))

    letters = _open(builder, "Letters after session 1", -12, "What did your character make of the night?")
    releasing.release(campaign, [_write(builder, letters, month.letter).pk], builder.gm)
    period = _open(builder, "Downtime after session 1", 3, str(USUAL_QUESTION))
    last = [_write(builder, period, each) for each in month.downtimes][-1]
    last.taken_by = colleague
    last.save()


def _end_the_session(builder: DemoBuilder, recap: str) -> None:
    for victim in builder.state.declarations:
        builder.record(0, ConfirmKill(target=victim))
    builder.end_session()
    if builder.campaign.system.has_xp:
        Award(builder.session, builder.state).make(3, str(builder.session), builder.gm)
    handout = builder.add_handout("What happened in session 1", recap, EVERYONE, recap_of=builder.session)
    sending.send(builder.campaign, OutgoingMessage(handout.picks, handout=handout), builder.gm, uuid4().hex)
    for message in builder.campaign.messages.all():
        message.deliveries.update(opened_at=message.sent_at)


def _add_custom_fields(builder: DemoBuilder) -> None:
    own = {"about": Detail.About.PLAYER, "seen_by": Detail.SeenBy.PLAYER, "player_edits": True}
    email = builder.campaign.details.create(name="Email", **own)
    allergies = builder.campaign.details.create(name="Allergies", at_door=True, **own)
    for number, player in enumerate(builder.campaign.players.order_by("pk"), 1):
        player.details = {email.key: f"player{number}@example.org"}
        if number % 11 == 2:
            player.details[allergies.key] = "Nuts"
        player.save(update_fields=["details"])


def _announce_game(builder: DemoBuilder, visitor: Character, away: Character) -> Game:
    day = builder.moment(DAYS_TO_NEXT_GAME, time(19)).date()
    game = builder.campaign.games.create(
        day=day, time=time(19), end_time=time(23), place="Scout hall, Mill Lane"
    )
    players = builder.campaign.characters.active().exclude(player=None).exclude(pk=visitor.pk)
    for character, usual in zip(players, cycle(ANSWERS)):
        if answer := Attendance.Answer.AWAY if character == away else usual:
            Attendance.objects.create(game=game, player_id=character.player_id or 0, answer=answer, day=day)
    return game


def _add_plot(builder: DemoBuilder, sample: SamplePlot, owner: User) -> Plot:
    plot = builder.campaign.plots.create(title=sample.title, text=sample.text, owner=owner)
    for name, line in sample.parts.items():
        plot.parts.create(character=builder.characters[name], line=line)
    return plot


def _open(builder: DemoBuilder, title: str, closes_in_days: int, question: str) -> DowntimePeriod:
    deadline = builder.moment(closes_in_days, time(23, 59))
    period = builder.campaign.downtime_periods.create(title=title, deadline=deadline)
    period.questions.create(position=1, text=question)
    return period


def _write(builder: DemoBuilder, period: DowntimePeriod, sample: SampleDowntime) -> Downtime:
    character = builder.characters[sample.character]
    downtime = period.downtimes.create(
        character=character, player=character.player, written_at=timezone.now()
    )
    downtime.texts.create(question=period.questions.get(), text=sample.text, author=character.player)
    if sample.answer:
        downtime.answer, downtime.xp = sample.answer, int(builder.campaign.system.has_xp)
        downtime.answer_version, downtime.answered_text_version = 1, downtime.text_version
        downtime.answered_by, downtime.answered_at = builder.gm, timezone.now()
        downtime.save()
    return downtime
