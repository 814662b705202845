"""The few columns that pages of play read from characters. Nothing here checks permissions."""

from typing import NamedTuple

from characters.catalogue.details import DetailValues
from characters.models import Campaign, Character, Player


class OwnCharacter(NamedTuple):
    id: int
    name: str
    details: DetailValues
    portrait_version: str
    has_played: bool = False


class CharacterProfile(NamedTuple):
    """What a GM's panel shows of a character, beside the sheet."""

    gm_notes: str = ""
    player: str | None = None
    portrait_version: str = ""
    details: DetailValues | None = None
    player_details: DetailValues | None = None


_OWN = Character.objects.order_by("retired", "dead", "number").values_list(*OwnCharacter._fields)
_PROFILES = Character.objects.order_by().values_list(
    "gm_notes", "player__name", "portrait_version", "details", "player__details"
)


def own_characters(player: Player) -> list[OwnCharacter]:
    """The living come first."""
    return [OwnCharacter(*row) for row in _OWN.filter(player=player)]


def profile(campaign: Campaign, character: int | None) -> CharacterProfile:
    rows = _PROFILES.filter(campaign=campaign, pk=character or 0)
    return CharacterProfile(*next(iter(rows), ()))
