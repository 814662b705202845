"""Players' links as a table, for a mail merge."""

import re
from collections.abc import Callable

from django.urls import reverse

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
    return ["Player", *(detail.name for detail in addresses), "Characters", "Link"], rows
