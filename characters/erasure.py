"""Erasing a player's personal data, while keeping their characters and the game's history."""

import re
from collections.abc import Callable, Iterator, Mapping
from operator import methodcaller
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet

from characters import players, portraits
from characters.edits import edited
from characters.models import Campaign, LastImport, LastingCondition, Player, Purchase, SheetChange, XpLine
from characters.play import play

BLANK = "[…]"
ADDRESS_OR_NUMBER = re.compile(r"\S@\S|\d[\d -]{6}")


@transaction.atomic
def erase(player: Player, by: User, notes: Mapping[int, str]) -> None:
    """`notes` replaces the GM notes of their characters, by id."""
    campaign = player.campaign
    campaign.lock()
    for pk, text in notes.items():
        player.characters.filter(pk=pk).update(gm_notes=text)
    player.refresh_from_db()
    for value in filter(ADDRESS_OR_NUMBER.search, player.details.values()):
        _blot_out(campaign, methodcaller("replace", value, BLANK))
    if player.name:
        _blot_out(campaign, _blotter(player))
    for character in player.characters.all():
        portraits.remove(character)
    player.applications.all().delete()
    play().erase_answers(player)
    LastImport.objects.filter(campaign=campaign).delete()
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Player))
    entries.filter(object_id=str(player.pk)).delete()
    player.name, player.details = "", {}
    player.save(update_fields=["name", "details"])
    players.revoke(player)
    edited(campaign, by)


def _blotter(player: Player) -> Callable[[str], str]:
    """Return a function that blanks the player's name in a text.

    Erasing Sam must not change the longer name Sam Carter, and erasing Will must not change the word "will".
    """
    name, campaign = player.name, player.campaign
    others = [
        *campaign.players.values_list("name", flat=True),
        *campaign.characters.values_list("name", flat=True),
    ]
    longer = [other for other in others if name.casefold() in other.casefold() and len(other) > len(name)]
    spared = "|".join(map(re.escape, longer)) or "(?!)"
    pattern = re.compile(
        rf"(?<!\w)(?:({spared})|{re.escape(name)})(?!\w)", re.IGNORECASE if " " in name else re.NOFLAG
    )
    # Never longer than the name, so that the text still fits its column.
    blank = BLANK if len(name) >= len(BLANK) else "…"
    return lambda text: pattern.sub(lambda found: found[1] or blank, text)


def _typed_text(campaign: Campaign) -> Iterator[tuple[QuerySet[Any], str]]:
    yield campaign.characters.all(), "gm_notes"
    yield from play().typed_text(campaign)
    for model, fields in (
        (XpLine, ("reason",)),
        (SheetChange, ("reason",)),
        (Purchase, ("waiver", "answer")),
        (LastingCondition, ("note",)),
    ):
        for field in fields:
            yield model.objects.filter(character__campaign=campaign), field


def _blot_out(campaign: Campaign, blot: Callable[[str], str]) -> None:
    for rows, field in _typed_text(campaign):
        for pk, text in rows.exclude(**{field: ""}).values_list("pk", field):
            if (blotted := blot(text)) != text:
                rows.filter(pk=pk).update(**{field: blotted})
    for pk, values in campaign.characters.values_list("pk", "details"):
        if (blotted_values := {key: blot(text) for key, text in values.items()}) != values:
            campaign.characters.filter(pk=pk).update(details=blotted_values)
