from datetime import datetime

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from characters.models import Campaign


class GameSession(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField()
    revision = models.PositiveIntegerField(default=0, help_text="The number of the last entry.")
    cache_version = models.PositiveIntegerField(
        default=0,
        db_default=0,
        help_text="Changed when entries are rewritten or replaced, so that every process reads them again.",
    )
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="sessions_numbered_once"),
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(ended_at=None), name="one_session_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return _("Session %(number)d") % {"number": self.number}

    @classmethod
    def find(cls, campaign: Campaign, number: int | None = None) -> "GameSession | None":
        """The session of that number, or else the latest."""
        wanted = {} if number is None else {"number": number}
        if session := cls.objects.filter(campaign=campaign, **wanted).first():
            session.campaign = campaign
        return session

    @property
    def running(self) -> bool:
        return self.ended_at is None

    @property
    def span(self) -> tuple[datetime, datetime]:
        """For a page that doesn't read the whole timeline."""
        return self.started_at, self.ended_at or timezone.now()


class Entry(models.Model):
    """Written once by the journal, and never deleted. Only erasing a player changes one."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=80)
    at = models.DateTimeField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, db_index=False)
    by_player = models.BooleanField(default=False)
    by_prop = models.CharField(max_length=40, blank=True, help_text="Its name, which outlasts its token.")
    format = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=40, help_text="The command's own, for queries.")
    # JSON, as text: pydantic reads that several times faster than it does a JSONField's dicts.
    command = models.TextField()
    outcome = models.TextField()
    checksum = models.BigIntegerField(
        null=True, help_text="SQLite can't tell if a byte of a row has changed."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["session", "number"], name="entries_numbered_once")]

    def __str__(self) -> str:
        return str(self.number)


class FinalState(models.Model):
    """How a session stood when it ended, so that a later change to the rules can't change it."""

    session = models.OneToOneField(GameSession, models.CASCADE, primary_key=True)
    format = models.PositiveSmallIntegerField()
    state = models.TextField()
    checksum = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return str(self.session)
