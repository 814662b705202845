"""Players' email addresses, for a GM to copy. They are kept in custom fields, so are found by their shape."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from characters.models import Campaign, Detail, Player

BETWEEN_ADDRESSES = re.compile(r"""[\s,;:<>()"/]+""")


class AddressList(NamedTuple):
    detail: Detail
    text: str
    missing: int
    """How many of the players have no address in this field."""


def address_lists(campaign: Campaign, players: Collection[Player]) -> list[AddressList]:
    """One for each field that holds any, so that a next of kin's address is never among players' own."""
    lists = []
    for detail in campaign.details.filter(about=Detail.About.PLAYER):
        of_each = [list(_addresses_in(player.details.get(detail.key, ""))) for player in players]
        if text := ", ".join(dict.fromkeys(address for own in of_each for address in own)):
            lists.append(AddressList(detail, text, of_each.count([])))
    return lists


def _addresses_in(text: str) -> Iterator[str]:
    for word in BETWEEN_ADDRESSES.split(text) if "@" in text else ():
        with suppress(ValidationError):
            validate_email(address := word.strip("."))
            yield address
