"""`edited` must be called after every edit of a campaign, its catalogue or its characters."""

from django.contrib.auth.models import User

from characters import history
from characters.models import Campaign
from characters.play import play


class RefusedError(Exception):
    """An edit that isn't allowed. It changed nothing, and its text tells the user why."""


def edited(campaign: Campaign, by: User | None, reason: str = "") -> None:
    """Call it last in the edit's transaction, so that the edit and its effect on play commit together."""
    play().refresh(campaign, by, recast=history.record(campaign, by, reason))
