"""What the desk shows in the panel's place while nobody is chosen."""

from dataclasses import dataclass
from functools import cached_property

from resolution.engine.state import Figure, State

MOST_LISTED = 5


@dataclass(frozen=True)
class Overview:
    state: State

    @cached_property
    def living(self) -> list[Figure]:
        return [figure for figure in self.state.present if not figure.sheet.dead]

    @cached_property
    def hurt(self) -> list[Figure]:
        return [figure for figure in self.living if figure.hurt or any(figure.sheet.wounds)]

    @property
    def down(self) -> int:
        return sum(not figure.conscious for figure in self.living)

    @property
    def dead(self) -> int:
        return sum(figure.sheet.dead for figure in self.state.figures.values())

    @property
    def untreated(self) -> list[Figure]:
        """Players' characters first, and then the worst hurt."""
        attended = {*self.state.treatments, *self.state.declarations}
        waiting = (figure for figure in self.hurt if figure.id not in attended)
        ranked = sorted(waiting, key=lambda f: (f.sheet.npc, f.conscious, f.health, -sum(f.sheet.wounds)))
        return ranked[:MOST_LISTED]

    @property
    def with_conditions(self) -> list[Figure]:
        return [figure for figure in self.living if figure.sheet.conditions][:MOST_LISTED]
