"""What a player's page offers beside the sheet. Between games, the next game and downtime come first."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils import timezone

from characters.models import Campaign, Character, Detail, Player
from characters.players.own_fields import EDITABLE
from characters.xp import ledger
from resolution.models import Attendance, Delivery, DowntimePeriod, Game, GameSession, Handout
from resolution.models.games import current_day
from resolution.story.downtime.own_downtimes import OwnDowntime, own_downtimes

GAMES_SHOWN = 6


class InUse(NamedTuple):
    """What the campaign uses. One query reads it, so that what a campaign doesn't use costs no more."""

    tags: bool
    recaps: bool
    games: bool
    downtime: bool
    own_fields: bool


_IN_USE = Campaign.objects.order_by().values_list(
    Exists(Handout.objects.filter(campaign=OuterRef("pk"), tag_is_on=True)),
    Exists(Handout.objects.filter(campaign=OuterRef("pk"), recap_of__isnull=False)),
    Exists(Game.objects.filter(campaign=OuterRef("pk"), session=None)),
    Exists(DowntimePeriod.objects.filter(campaign=OuterRef("pk"))),
    Exists(Detail.objects.filter(EDITABLE, campaign=OuterRef("pk"))),
)


@dataclass(frozen=True)
class OwnGame:
    game: Game
    attendance: Attendance | None

    @property
    def answer(self) -> str:
        return self.attendance.answer if self.attendance and self.attendance.day == self.game.day else ""

    @property
    def has_changed(self) -> bool:
        """Since they answered."""
        return bool(self.attendance and self.attendance.game_version != self.game.version)

    @property
    def choices(self) -> list[Attendance.Answer]:
        return list(Attendance.Answer)


@dataclass
class PlayerHome:
    player: Player
    last_session: GameSession | None
    character: int | None
    """The one whose sheet the page would show."""

    @cached_property
    def in_use(self) -> InUse:
        return InUse(*_IN_USE.get(pk=self.player.campaign_id))

    @cached_property
    def _games(self) -> list[OwnGame]:
        if not self.in_use.games:
            return []
        campaign = self.player.campaign
        games = list(campaign.games.filter(session=None, day__gte=current_day(campaign)))
        answered = {each.game_id: each for each in self.player.attendances.filter(game__in=games)}
        return [OwnGame(game, answered.get(game.pk)) for game in games]

    @property
    def games(self) -> list[OwnGame]:
        """The next first."""
        return [own for own in self._games if not own.game.is_cancelled][:GAMES_SHOWN]

    @property
    def cancelled_games(self) -> list[Game]:
        return [own.game for own in self._games if own.game.is_cancelled][:GAMES_SHOWN]

    @cached_property
    def downtimes(self) -> list[OwnDowntime]:
        """Those that are open, or have closed or been answered since the last session began."""
        if not self.in_use.downtime:
            return []
        since = min(self.last_session.started_at, timezone.now()) if self.last_session else None
        return own_downtimes(self.player, since)

    @property
    def has_news(self) -> bool:
        return bool(self._games or self.downtimes)

    @property
    def next_deadline(self) -> datetime | None:
        return min((each.deadline for each in self.downtimes if each.is_open), default=None)

    @property
    def xp(self) -> int:
        return ledger.balance(Character(pk=self.character))

    @cached_property
    def recap(self) -> int | None:
        """The delivery of the last session's. It is only what a GM has published, since they may cut it."""
        if not (self.last_session and self.in_use.recaps):
            return None
        own = Delivery.objects.on_phone_of(self.player).filter(message__handout__recap_of=self.last_session)
        return own.values_list("pk", flat=True).first()
