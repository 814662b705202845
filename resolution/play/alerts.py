"""What a feature's `alerts.py` must give the desk."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from resolution.engine.replay.timeline import Timeline
from resolution.engine.state import State

# How long a reminder stays in the alert strip.
REMIND_FOR = timedelta(minutes=5)


@dataclass(frozen=True)
class FeatureAlerts:
    timeline: Timeline
    state: State
    """The timeline's state as it is at `now`."""
    now: datetime

    @property
    def count(self) -> int:
        """How many of its alerts are in the strip."""
        raise NotImplementedError

    def change_times(self) -> Iterable[datetime]:
        """When the clock alone changes them. It may include times that have passed."""
        return ()
