from collections.abc import Iterator
from datetime import datetime

from resolution.engine.state import Call, Figure
from resolution.play.alerts import REMIND_FOR, FeatureAlerts


class CallAlerts(FeatureAlerts):
    @property
    def waiting(self) -> list[tuple[Figure, Call]]:
        return [(self.state.figures[c.by], c) for c in self.state.calls.values() if not c.taken_at]

    @property
    def taken(self) -> list[tuple[Figure, Call]]:
        """These stay for a while, so that the GM who is going can still see where to."""
        calls = (c for c in self.state.calls.values() if c.taken_at and c.taken_at + REMIND_FOR > self.now)
        return [(self.state.figures[call.by], call) for call in calls]

    @property
    def count(self) -> int:
        return len(self.waiting) + len(self.taken)

    def change_times(self) -> Iterator[datetime]:
        return (call.taken_at + REMIND_FOR for call in self.state.calls.values() if call.taken_at)
