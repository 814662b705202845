from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """A form that has been acted on. `form_keys.once` writes and reads these."""

    key = models.CharField(max_length=32, unique=True, help_text="A digest of its own key and its values.")
    at = models.DateTimeField(default=timezone.now)
    led_to = models.TextField(help_text="The address of the page that followed it.")
    was_passed_on = models.BooleanField(default=False, help_text="The browser was told to post it there too.")

    def __str__(self) -> str:
        return self.key
