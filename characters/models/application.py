from django.db import models
from django.utils import timezone

from characters.models.campaign import Campaign
from characters.models.player import Player


class Application(models.Model):
    """What a new player sent by the join link. Nothing of it is in the campaign until a GM approves."""

    class State(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        DECLINED = "declined"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="applications")
    token = models.CharField(max_length=32, unique=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    at = models.DateTimeField(default=timezone.now)
    # These two are personal data, and are emptied once a GM has answered.
    answers = models.JSONField(default=dict)
    source = models.CharField(max_length=64, blank=True)

    reply = models.CharField(max_length=200, blank=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="applications")
    # The player's token at approval. Once that is revoked, this application gives no way in.
    player_token = models.CharField(max_length=32, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.campaign} {self.at}"

    @property
    def gives_way_in(self) -> bool:
        return self.player is not None and self.player.token == self.player_token
