from collections.abc import Iterator
from datetime import datetime
from functools import cached_property

from resolution.narration.formatting import and_list
from resolution.play.alerts import FeatureAlerts
from resolution.play.conditions.rules import Due, effects_due, next_changes


class ConditionAlerts(FeatureAlerts):
    @cached_property
    def due(self) -> list[Due]:
        return effects_due(self.state, self.now)

    @property
    def due_names(self) -> str:
        return and_list(dict.fromkeys(each.condition.name for each in self.due))

    @property
    def due_count(self) -> int:
        return len({each.figure.id for each in self.due})

    @property
    def count(self) -> int:
        return int(bool(self.due))

    def change_times(self) -> Iterator[datetime]:
        return next_changes(self.state, self.now)
