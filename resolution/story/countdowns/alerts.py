from collections.abc import Iterator
from datetime import datetime

from resolution.engine.state import Countdown
from resolution.play.alerts import FeatureAlerts


class CountdownAlerts(FeatureAlerts):
    @property
    def running(self) -> list[Countdown]:
        return [each for each in self.state.countdowns.values() if each.ends_at > self.now]

    @property
    def run_out(self) -> list[Countdown]:
        return [each for each in self.state.countdowns.values() if each.ends_at <= self.now]

    @property
    def count(self) -> int:
        return len(self.run_out)

    def change_times(self) -> Iterator[datetime]:
        return (each.ends_at for each in self.state.countdowns.values())
