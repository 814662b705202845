from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.models.campaign import Campaign


class LastImport(models.Model):
    """What is needed to undo a campaign's latest import. `spreadsheets.undo` writes and reads `trace`."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    summary = models.CharField(max_length=200)
    trace = models.JSONField()

    def __str__(self) -> str:
        return self.summary
