"""What a page can listen to."""

from django.contrib.auth.models import User

from characters.models import Player

EVERYONE = "everyone"


def desk(campaign: int) -> str:
    return f"desk:{campaign}"


def wall(campaign: int) -> str:
    return f"wall:{campaign}"


def phones(campaign: int) -> str:
    return f"phones:{campaign}"


def character(who: int | str) -> str:
    return f"character:{who}"


def viewer(who: User | Player) -> str:
    """One person's pages. Used to close their streams, or when a player gains or loses a character."""
    return f"{who._meta.model_name}:{who.pk}"
