"""How urgent a countdown looks on the wall."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from resolution.engine.state import Countdown

STAGES = {"over": timedelta(), "last-minute": timedelta(minutes=1), "soon": timedelta(minutes=5)}


def stage(countdown: Countdown, now: datetime) -> str:
    return next((name for name, left in STAGES.items() if countdown.ends_at - now <= left), "")


def changes(countdown: Countdown) -> Iterator[datetime]:
    return (countdown.ends_at - left for left in STAGES.values())
