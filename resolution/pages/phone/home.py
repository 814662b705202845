"""What a player's page offers beside the sheet. Between games, the next game and downtime come first."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils import timezone

from characters.catalogue import details
from characters.models import Campaign, Character, Detail, Player
from characters.xp import ledger
from resolution.models import Attendance, Delivery, DowntimePeriod, Game, GameSession, Handout
from resolution.story.downtime.own_downtimes import OwnDowntime, own_downtimes

LATER_GAMES_SHOWN = 3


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
    Exists(
        Detail.objects.filter(campaign=OuterRef("pk"), player_edits=True, seen_by__in=details.FOR_THE_PLAYER)
    ),
)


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
    def _games(self) -> list[Game]:
        campaign = self.player.campaign
        return list(campaign.games.planned(campaign)[: 1 + LATER_GAMES_SHOWN]) if self.in_use.games else []

    @property
    def game(self) -> Game | None:
        return next(iter(self._games), None)

    @property
    def later_games(self) -> list[Game]:
        return self._games[1:]

    @cached_property
    def attendance(self) -> Attendance | None:
        return self.player.attendances.filter(game=self.game).first()

    @property
    def answer(self) -> str:
        is_current = self.attendance and self.game and self.attendance.day == self.game.day
        return self.attendance.answer if self.attendance and is_current else ""

    @property
    def answers(self) -> list[tuple[str, str]]:
        return [(answer.value, str(answer.label)) for answer in Attendance.Answer]

    @cached_property
    def downtimes(self) -> list[OwnDowntime]:
        """Those that are open, or have closed or been answered since the last session began."""
        if not self.in_use.downtime:
            return []
        since = min(self.last_session.started_at, timezone.now()) if self.last_session else None
        return own_downtimes(self.player, since)

    @property
    def has_news(self) -> bool:
        return bool(self.game or self.downtimes)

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
