"""Players' links as a table, for a mail merge."""

import re
from collections.abc import Callable

from django.urls import reverse
from django.utils.translation import pgettext

from characters.models import Campaign, Detail

EMAIL = re.compile(r"[^\s@]+@[^\s@]+")


def export(campaign: Campaign, absolute: Callable[[str], str]) -> tuple[list[str], list[list[str]]]:
    """Each player with a character in play. Of their details, it has only those that are email addresses."""
    players = campaign.players.prefetch_related("characters")
    addresses = [
        detail
        for detail in campaign.details.filter(about=Detail.About.PLAYER)
        if any(EMAIL.fullmatch(player.details.get(detail.key, "")) for player in players)
    ]
    rows = [
        [
            player.name,
            *(player.details.get(detail.key, "") for detail in addresses),
            ", ".join(playing),
            absolute(reverse("player-link", args=[player.token])),
        ]
        for player in players
        if (playing := [each.name for each in player.characters.all() if not (each.dead or each.retired)])
    ]
    first, *rest = (
        pgettext("column heading", "Player"),
        pgettext("column heading", "Characters"),
        pgettext("column heading", "Link"),
    )
    return [first, *(detail.name for detail in addresses), *rest], rows
