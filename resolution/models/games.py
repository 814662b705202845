from datetime import date, datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from characters.common import tokens
from characters.models import Campaign, Player
from resolution.models.sessions import GameSession

# A night's games and scenes still count as that night's for this long after midnight, or after their time.
LATEST_START = timedelta(hours=6)


def current_day(campaign: Campaign) -> date:
    return timezone.localdate(timezone.now() - LATEST_START, campaign.zone)


def planned_games(campaign: Campaign) -> models.QuerySet["Game"]:
    """Those still to come. The first is the next game."""
    return campaign.games.filter(session=None, is_cancelled=False, day__gte=current_day(campaign))


def taken_up_early(campaign: Campaign) -> models.QuerySet["Game"]:
    """Those whose day is still to come, although a session has taken them up."""
    return campaign.games.filter(session__isnull=False, day__gte=current_day(campaign)).select_related(
        "session"
    )


class Game(models.Model):
    """A night that is announced ahead. Its day and times are on the campaign's clock."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="games")
    # Calendars know the game by this. After a restore, an id may be given to another game.
    public_id = models.CharField(max_length=10, default=tokens.public_id, editable=False)
    day = models.DateField(_("date"))
    # Translators: the label of the time at which a game starts.
    time = models.TimeField(_("starts"))
    # Translators: the label of the time at which a game ends.
    end_time = models.TimeField(_("ends"), null=True, blank=True)
    place = models.CharField(_("place"), max_length=200, blank=True)
    is_cancelled = models.BooleanField(default=False)
    session = models.OneToOneField(GameSession, models.SET_NULL, null=True, related_name="game")
    version = models.PositiveIntegerField(default=0, help_text="Raised by each edit.")

    class Meta:
        ordering = ["day", "time", "pk"]

    def __str__(self) -> str:
        return date_format(self.day, "WEEKDAY_DATE")

    @property
    def starts_at(self) -> datetime:
        return datetime.combine(self.day, self.time, self.campaign.zone)

    @property
    def ends_at(self) -> datetime | None:
        if self.end_time is None:
            return None
        day = self.day + timedelta(days=self.end_time <= self.time)
        return datetime.combine(day, self.end_time, self.campaign.zone)

    @property
    def days_to_go(self) -> int:
        return (self.day - timezone.localdate(timezone=self.campaign.zone)).days

    @property
    def has_passed(self) -> bool:
        return self.day < current_day(self.campaign)

    @property
    def is_planned(self) -> bool:
        return not (self.session_id or self.is_cancelled or self.has_passed)

    def answers(self) -> dict[int, str]:
        """By player. One doesn't count once the game has moved to another day."""
        return dict(self.attendances.filter(day=self.day).values_list("player", "answer"))


class Attendance(models.Model):
    """Whether a player is coming to a game."""

    class Answer(models.TextChoices):
        # Translators: a player's answer to a game's announcement. Keep it short: three share a row.
        PLAYING = "playing", _("Playing")
        # Translators: the answer of a player who will come to help, or to play NPCs.
        CREWING = "crewing", _("Crewing")
        # Translators: the answer of a player who won't come.
        AWAY = "away", _("Away")

    game = models.ForeignKey(Game, models.CASCADE, related_name="attendances")
    player = models.ForeignKey(Player, models.CASCADE, related_name="attendances")
    answer = models.CharField(max_length=10, choices=Answer)
    day = models.DateField(help_text="The game's, when they answered.")
    game_version = models.PositiveIntegerField(default=0, help_text="Likewise.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_answer_to_a_game")]

    def __str__(self) -> str:
        return self.get_answer_display()
