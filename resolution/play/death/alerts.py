from datetime import datetime
from typing import NamedTuple

from resolution.engine.state import Figure
from resolution.play.alerts import FeatureAlerts


class OpenDeclaration(NamedTuple):
    id: int
    killer: Figure
    victim: Figure
    at: datetime


class DeathAlerts(FeatureAlerts):
    @property
    def declarations(self) -> list[OpenDeclaration]:
        figures = self.state.figures
        return [
            OpenDeclaration(each.id, figures[each.killer], figures[victim], each.at)
            for victim, each in self.state.declarations.items()
        ]

    @property
    def count(self) -> int:
        return len(self.state.declarations)
