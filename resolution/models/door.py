from django.db import models


class CodeGuess(models.Model):
    """A wrong short code. It is stored so that all workers share one count."""

    source = models.CharField(max_length=64, help_text="A keyed hash of the address that it came from.")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)


class PhoneArrival(models.Model):
    """A phone that has opened the link of a "Can phones reach me?" check. All workers must see it."""

    check_id = models.CharField(max_length=32, unique=True)
    device = models.CharField(max_length=20, blank=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.device
