"""What set-up needs from play. `settings.PLAY` names the class that provides it."""

from collections.abc import Iterable
from typing import Protocol

from django.conf import settings
from django.contrib.auth.models import User
from django.utils.module_loading import import_string

from characters.models import Campaign, Player


class Play(Protocol):
    def in_session(self, campaign: Campaign) -> bool: ...

    def refresh(self, campaign: Campaign, by: User | None, recast: Iterable[int] = ()) -> None:
        """Apply edits of sheets, catalogue or rulings to the running session and the phones.

        `recast` are the players who have gained or lost a character.
        """

    def hang_up(self, who: User | Player | Campaign) -> None:
        """Close the streams of a GM, a player or a campaign's wall. Pages with access reconnect."""


def play() -> Play:
    provider: type[Play] = import_string(settings.PLAY)
    return provider()
