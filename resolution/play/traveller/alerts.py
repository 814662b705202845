from resolution.engine.rolls.tasks import Task
from resolution.engine.state import Figure
from resolution.play.alerts import FeatureAlerts
from resolution.play.traveller.rules import at_deaths_door


class TravellerAlerts(FeatureAlerts):
    @property
    def dying(self) -> list[Figure]:
        return [figure for figure in self.state.unconscious if at_deaths_door(figure)]

    @property
    def tasks(self) -> list[tuple[Figure, Task]]:
        return [(self.state.figures[task.by], task) for task in self.state.tasks.values()]

    @property
    def count(self) -> int:
        return len(self.dying) + len(self.state.tasks)
