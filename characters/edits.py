"""`edited` must be called after every edit of a campaign, its catalogue or its characters."""

from collections.abc import Collection

from django.contrib.auth.models import User

from characters import history, play
from characters.models import Campaign


class RefusedError(Exception):
    """An edit that isn't allowed. It changed nothing, and its text tells the user why."""


def edited(
    campaign: Campaign, by: User | None, reason: str = "", *, only: Collection[int] | None = None
) -> None:
    """Call it last in the edit's transaction, so that the edit and its effect on play commit together.

    Give the ids of the characters as `only`, if no other sheet can have changed. Comparing every sheet of a
    very large campaign would keep taps waiting.
    """
    play.sessions.apply_edits(campaign, by, reassigned=history.record(campaign, by, reason, only), only=only)
