from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.models.character import Character


class SheetRecord(models.Model):
    """A sheet as the last edit left it, for the next to be compared with."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="record")
    facts = models.JSONField()

    def __str__(self) -> str:
        return str(self.character)


class SheetChange(models.Model):
    """What one edit did to one sheet. `characters.history` writes these, and words them."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="changes")
    differences = models.JSONField()
    reason = models.CharField(max_length=200, blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.character} {self.at}"
