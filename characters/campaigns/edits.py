"""`after_edit` must be called after every edit of a campaign, its catalogue or its characters."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, cast

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from characters import play
from characters.accounts.audiences import ViewT
from characters.common.refusals import RefusedError
from characters.models import Campaign
from characters.sheets import history


def locking_posts(view: ViewT) -> ViewT:
    """Run a POST in a transaction that holds its campaign's lock, so that what its form checks stays true."""

    @wraps(view)
    def locked(request: HttpRequest, campaign_id: str, **kwargs: Any) -> Any:
        if request.method != "POST":
            return view(request, campaign_id, **kwargs)
        with transaction.atomic():
            Campaign.objects.get(public_id=campaign_id).lock()
            return view(request, campaign_id, **kwargs)

    return cast(ViewT, locked)


@contextmanager
def require_same_token(campaign: Campaign, field: str, shown: str | None) -> Iterator[None]:
    """Lock the campaign, and refuse unless the token in `field` is still the one that the page showed."""
    with transaction.atomic():
        campaign.lock()
        if shown not in (None, getattr(campaign, field)):
            raise RefusedError(_("The link has changed since you opened that page, so nothing was done."))
        yield


def after_edit(
    campaign: Campaign, by: User | None, reason: str = "", *, only: Collection[int] | None = None
) -> None:
    """Call it last in the edit's transaction, so that the edit and its effect on play commit together.

    `reason` is stored for all to read, so it is the user's own text, or in the campaign's language.

    Give the ids of the characters as `only`, if no other sheet can have changed. Comparing every sheet of a
    very large campaign would keep taps waiting.
    """
    reassigned = history.record_changes(campaign, by, reason, only)
    play.sessions.apply_edits(campaign, by, reassigned=reassigned, only=only)
