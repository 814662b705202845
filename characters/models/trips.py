"""A campaign's trip from its home to a laptop in the hall, and back. `babylon.hand_over` makes each move."""

from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from characters.common import tokens
from characters.common.text import bidi_isolated


class Trip(models.Model):
    """The latest one. Home and the laptop each have a row, with the same key."""

    # Home leaves this many ids unused in each table, for the rows that are made in the hall.
    RESERVED_IDS = 1_000_000

    class Stage(models.TextChoices):
        # At home
        AWAY = "away"
        BACK = "back"
        TAKEN_BACK = "taken_back"
        # On the laptop
        IN_HALL = "in_hall"
        SENT_HOME = "sent_home"

    AT_HOME = (Stage.AWAY, Stage.BACK, Stage.TAKEN_BACK)
    READ_ONLY = (Stage.AWAY, Stage.SENT_HOME)

    campaign = models.OneToOneField("Campaign", models.CASCADE, related_name="trip")
    key = models.CharField(max_length=32, default=tokens.secret)
    left_at = models.DateTimeField(default=timezone.now)
    home_address = models.CharField(max_length=255, blank=True)

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.AWAY)
    moved_at = models.DateTimeField(default=timezone.now, help_text="When it reached this stage.")
    moved_by = models.CharField(max_length=150, blank=True, help_text="Empty for a command.")
    copied_at = models.DateTimeField(null=True, help_text="When the laptop made the copy that came back.")

    last_id = models.BigIntegerField(help_text="No row had a higher id as it left home.")
    id_shift = models.BigIntegerField(default=0, help_text="What the laptop has added to each of home's ids.")
    accounts = models.JSONField(default=dict, help_text="Who the laptop's accounts are at home, by id.")
    players = models.JSONField(default=list, help_text="The subjects of those who came to the hall.")

    def __str__(self) -> str:
        return self.stage

    @property
    def is_home(self) -> bool:
        return self.stage in self.AT_HOME

    @property
    def is_read_only(self) -> bool:
        return self.stage in self.READ_ONLY

    @property
    def version(self) -> str:
        """A form sends it, so that a page from before a move can't make another."""
        return self.moved_at.isoformat()

    @property
    def read_only_notice(self) -> str:
        if self.is_home and self.moved_by:
            # Translators: `day` is a date and a time. The hall is wherever the game is played.
            words = _("Read-only: %(name)s took this campaign to the hall on %(day)s.")
        elif self.is_home:
            words = _("Read-only: this campaign was taken to the hall on %(day)s.")
        elif self.moved_by:
            words = _("Read-only: %(name)s sent this campaign home on %(day)s.")
        else:
            words = _("Read-only: this campaign was sent home on %(day)s.")
        return words % {"name": bidi_isolated(self.moved_by), "day": self.in_words(self.moved_at)}

    def in_words(self, moment: datetime) -> str:
        return date_format(timezone.localtime(moment, self.campaign.zone), "DATETIME_FORMAT")
