from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.common.text import fold_without_spaces
from characters.models.campaign import Campaign


class Faction(models.Model):
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="factions", verbose_name=_("campaign")
    )
    name = models.CharField(_("name"), max_length=60)
    # The name without capitals or spaces. It is stored because SQLite folds only ASCII letters.
    key = models.TextField(editable=False)

    class Meta:
        ordering = ["key"]
        verbose_name = _("faction")
        verbose_name_plural = _("factions")
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="faction_named_once")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = fold_without_spaces(self.name)
        super().save(*args, **kwargs)

    @property
    def has_only_npcs(self) -> bool:
        """If so, players may not know that it exists."""
        return set(self.characters.values_list("kind", flat=True)) == {"npc"}
