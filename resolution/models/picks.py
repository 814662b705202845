"""Whom a handout or a scene names: everyone, a faction or one character."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from django.db import models
from django.utils.translation import gettext as _

from characters.models import Character, Faction


class PickKind(models.TextChoices):
    EVERYONE = "everyone"
    FACTION = "faction"
    CHARACTER = "character"


@dataclass(frozen=True)
class Pick:
    kind: str
    name: str = ""
    character_id: int | None = None
    """None for a character who has since been deleted."""
    faction_id: int | None = None

    @classmethod
    def for_faction(cls, pk: int, name: str) -> Self:
        return cls(PickKind.FACTION, name, faction_id=pk)

    @property
    def value(self) -> str:
        """For a form."""
        return f"{self.kind}:{self.character_id or self.faction_id or self.name}"

    @property
    def names(self) -> tuple[str, ...]:
        """To store. "Everyone" has none, because that word depends on the reader's language."""
        return (self.name,) if self.name else ()

    @property
    def is_deleted(self) -> bool:
        return self.kind == PickKind.CHARACTER and self.character_id is None

    def includes(self, character_id: int, faction_id: int | None) -> bool:
        if self.kind == PickKind.CHARACTER:
            return self.character_id == character_id
        if self.kind == PickKind.FACTION:
            return faction_id is not None and self.faction_id == faction_id
        return True

    def __str__(self) -> str:
        return self.name or _("Everyone")


def is_meant_for(picks: Collection[Pick], character_id: int, faction_id: int | None) -> bool:
    """A handout that names nobody is for anyone."""
    return not picks or any(pick.includes(character_id, faction_id) for pick in picks)


class PickManager(models.Manager["StoredPick"]):
    def get_queryset(self) -> models.QuerySet["StoredPick"]:
        """With the rows whose names it shows."""
        return super().get_queryset().select_related("character", "faction")


class StoredPick(models.Model):
    kind = models.CharField(max_length=10, choices=PickKind)
    name = models.CharField(
        max_length=60, blank=True, help_text="Kept so that a deleted character can be named."
    )
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    faction = models.ForeignKey(Faction, models.RESTRICT, null=True, related_name="%(class)ss")

    objects = PickManager()

    class Meta:
        abstract = True
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.pick)

    @property
    def pick(self) -> Pick:
        name = (self.character or self.faction or self).name
        return Pick(self.kind, name, self.character_id, self.faction_id)
