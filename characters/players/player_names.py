"""Finding, renaming and assigning players by name."""

import re
from difflib import SequenceMatcher

from django.db import transaction

from characters import play
from characters.common.text import fold_name
from characters.models import Campaign, Character, Player

ALIKE = 0.75


def are_alike(had: str, typed: str) -> bool:
    """Priya N, Priya and Pirya Nair are all like Priya Nair. Tom Nair is not."""
    words = (re.sub(r"[^\w ]|_", "", fold_name(name)).split() for name in (had, typed))
    shortened = all(a.startswith(b) or b.startswith(a) for a, b in zip(*words, strict=False))
    return shortened or SequenceMatcher(None, fold_name(had), fold_name(typed)).ratio() >= ALIKE


def rename(player: Player, name: str) -> None:
    player.name = name
    player.save(update_fields=["name"])
    play.live_pages.notify(player.campaign, player.characters.values_list("pk", flat=True))


def assign(character: Character, name: str) -> None:
    """Assign the character to the named player, who is created if needed. The caller saves the character."""
    current, player = character.player, find(character.campaign, name)
    if name and not player:
        player = character.campaign.players.create(name=name)
    character.player = player
    if current and current != player:
        transaction.on_commit(lambda: play.live_pages.disconnect(current))


def find(campaign: Campaign, name: str) -> Player | None:
    # Compared here, because SQLite folds the case of ASCII letters only.
    return next((p for p in campaign.players.all() if name and fold_name(p.name) == fold_name(name)), None)
