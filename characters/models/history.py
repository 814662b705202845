"""What is kept about earlier edits."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.models.campaign import Campaign
from characters.models.character import Character


class SheetRecord(models.Model):
    """A sheet's values after its last edit. They are compared with its values after the next edit."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="record")
    facts = models.JSONField()

    def __str__(self) -> str:
        return str(self.character)


class SheetChange(models.Model):
    """What one edit changed on one sheet. `characters.sheets.history` writes and describes these."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="changes")
    differences = models.JSONField()
    reason = models.CharField(max_length=200, blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.character} {self.at}"


class LastImport(models.Model):
    """What is needed to undo a campaign's latest import. `saving.undo` writes and reads `trace`."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    summary = models.CharField(max_length=200)
    trace = models.JSONField()

    def __str__(self) -> str:
        return self.summary


class SentForm(models.Model):
    """A form that has been acted on. `form_keys.once` writes and reads these."""

    key = models.CharField(max_length=32, unique=True, help_text="A digest of its own key and its values.")
    at = models.DateTimeField(default=timezone.now)
    led_to = models.TextField(help_text="The address of the page that followed it.")
    was_passed_on = models.BooleanField(default=False, help_text="The browser was told to post it there too.")

    def __str__(self) -> str:
        return self.key
