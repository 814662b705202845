from django.db import models

from characters.models.character import Character


class Portrait(models.Model):
    """In the database, because a backup holds nothing else."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return str(self.character)
