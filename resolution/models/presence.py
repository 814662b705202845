from django.conf import settings
from django.db import models

from resolution.models.sessions import GameSession


class Presence(models.Model):
    """When one of the crew's devices was last heard from. It is stored so that every worker knows."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="presences")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    sign_in = models.CharField(max_length=16, help_text="A hash of the device's session key.")
    device = models.CharField(max_length=60, blank=True)
    heard_at = models.DateTimeField()

    class Meta:
        ordering = ["heard_at"]
        constraints = [
            models.UniqueConstraint(fields=["session", "sign_in"], name="one_presence_to_a_device")
        ]

    def __str__(self) -> str:
        return self.device
