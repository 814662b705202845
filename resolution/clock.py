"""The time of play. It follows the computer's clock, but never goes back while a session runs.

Treatments and countdowns end at a stored time, so a clock set back an hour would add an hour to each.
"""

import time
from datetime import datetime, timedelta

from django.db.models import F, Max
from django.utils import timezone

from resolution.models import Entry

# Less than this is drift, and is not worth keeping.
SLIGHT = timedelta(seconds=1)

_lead = timedelta()
_last_look: tuple[datetime, float] | None = None


def now() -> datetime:
    return timezone.now() + _lead


def keep_steady() -> None:
    """The server calls this every two seconds."""
    global _lead, _last_look
    last_entries = Entry.objects.filter(session__ended_at=None, number=F("session__revision"))
    # After a restart, or on a spare laptop, the entries are all that is known of the earlier clock.
    reached = last_entries.aggregate(at=Max("at"))["at"]
    clock, seconds = timezone.now(), time.monotonic()
    if reached and _last_look:
        reached = max(reached, _last_look[0] + timedelta(seconds=seconds - _last_look[1]))
    _lead = reached - clock if reached and reached - clock > SLIGHT else timedelta()
    _last_look = (clock + _lead, seconds) if reached else None
