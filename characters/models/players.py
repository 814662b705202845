"""Players, their phones and their applications to join."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import standard_or_own
from characters.common import tokens
from characters.models.campaign import Campaign


class Player(models.Model):
    """A person who plays. This is the only place that holds their name and details."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="players", verbose_name=_("campaign"))
    # The same in every copy of the data. After a restore, an id may be given to someone else.
    public_id = models.CharField(max_length=10, default=tokens.public_id, editable=False)
    name = models.CharField(_("name"), max_length=80, blank=True)
    details = models.JSONField(default=dict, editable=False)
    # Kept as they are, not hashed, because the door and the print pack show them again.
    token = models.CharField(max_length=32, unique=True, default=tokens.secret, editable=False)
    code = models.CharField(max_length=16, unique=True, default=tokens.short_code, editable=False)
    needs_new_card = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["name"]
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name or gettext("Unnamed player")


class Revocation(models.Model):
    """A player's link and code as they were before a revocation, for as long as it can be undone."""

    LIFETIME = timedelta(minutes=10)

    player = models.OneToOneField(Player, models.CASCADE, related_name="revocation")
    token = models.CharField(max_length=32)
    code = models.CharField(max_length=16)
    needed_new_card = models.BooleanField()
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="revocations")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.player)

    @classmethod
    def undoable(cls) -> models.QuerySet["Revocation"]:
        return cls.objects.filter(made_at__gt=timezone.now() - cls.LIFETIME)


class Phone(models.Model):
    """A browser that is signed in as a player. It has its own secret, so it outlasts the player's link."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="phones")
    token = models.CharField(max_length=32, unique=True, default=tokens.secret)
    device = models.CharField(max_length=60, blank=True)
    host = models.CharField(max_length=255, blank=True)  # the desk's address, for which it has its cookie
    joined_at = models.DateTimeField(default=timezone.now)
    joined_with = models.CharField(max_length=32)  # the token of the link or door code
    # The account that was signed in on that browser. Removing it from the campaign shuts the phone out.
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="phones")
    # It is told of the player's other phones that have a higher id than this.
    knows_up_to = models.BigIntegerField(default=0)
    revocation = models.ForeignKey(Revocation, models.CASCADE, null=True, related_name="phones")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.device

    @classmethod
    def signed_in(cls) -> models.QuerySet["Phone"]:
        return cls.objects.filter(revocation=None)


class DoorCode(models.Model):
    """What the Door shows in place of a player's own link and code. It lets one phone in."""

    LIFETIME = timedelta(minutes=2)

    player = models.ForeignKey(Player, models.CASCADE, related_name="door_codes")
    token = models.CharField(max_length=32, unique=True, default=tokens.secret)
    code = models.CharField(max_length=16, unique=True, default=tokens.short_code)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="door_codes")
    made_at = models.DateTimeField(default=timezone.now)
    is_used = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.player)

    @property
    def is_waiting(self) -> bool:
        return not self.is_used and self.made_at > timezone.now() - self.LIFETIME

    @classmethod
    def waiting(cls) -> models.QuerySet["DoorCode"]:
        return cls.objects.filter(is_used=False, made_at__gt=timezone.now() - cls.LIFETIME)


class Application(models.Model):
    """What a new player sent by the join link. Nothing of it is in the campaign until a GM approves."""

    class State(models.TextChoices):
        WAITING = "waiting", standard_or_own("gm", _("Waiting for a GM"), _("Waiting for an answer"))
        SENT_BACK = "sent_back", _("Sent back for changes")
        APPROVED = "approved", _("Approved")
        DECLINED = "declined", pgettext_lazy("application", "Declined")

    # In these states it is the applicant's to change.
    OPEN = (State.WAITING, State.SENT_BACK)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="applications")
    token = models.CharField(max_length=32, unique=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    at = models.DateTimeField(default=timezone.now)
    version = models.PositiveIntegerField(default=1)
    # These three are personal data, and are emptied once a GM has approved or declined.
    answers = models.JSONField(default=dict)
    portrait = models.BinaryField(default=b"")
    source = models.CharField(max_length=64, blank=True)

    reply = models.TextField(blank=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="applications")
    # The player's token at approval. Once that is revoked, this application no longer opens their sheet.
    player_token = models.CharField(max_length=32, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.campaign} {self.at}"

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN

    @property
    def opens_sheet(self) -> bool:
        return self.player is not None and self.player.token == self.player_token
