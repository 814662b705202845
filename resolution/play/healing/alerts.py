from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from resolution.engine.state import Figure
from resolution.play.alerts import FeatureAlerts
from resolution.play.traveller.rules import at_deaths_door


class Bed(NamedTuple):
    patient: Figure
    doctor: Figure
    ready_at: datetime
    ready: bool


class HealingAlerts(FeatureAlerts):
    @property
    def bleeding(self) -> list[Figure]:
        """Players' characters, the soonest to bleed out first."""
        ends = {f.id: f.bleeds_until for f in self.state.unconscious if f.bleeds_until and not f.sheet.npc}
        return [self.state.figures[who] for who in sorted(ends, key=ends.__getitem__)]

    @property
    def down_players(self) -> list[Figure]:
        """Players' unconscious characters, except those who have a more urgent alert."""
        down = (each for each in self.state.unconscious if not (each.sheet.npc or each.bleeds_until))
        return [each for each in down if not (each.id in self.state.declarations or at_deaths_door(each))]

    @cached_property
    def beds(self) -> list[Bed]:
        figures = self.state.figures
        return [
            Bed(figures[patient], figures[each.doctor], each.ready_at, each.ready_at <= self.now)
            for patient, each in self.state.treatments.items()
        ]

    @property
    def ready_beds(self) -> list[Bed]:
        return [bed for bed in self.beds if bed.ready and bed.patient.present]

    @property
    def waiting_beds(self) -> list[Bed]:
        return [bed for bed in self.beds if not bed.ready]

    @property
    def wounded(self) -> list[Figure]:
        """Those still waiting for a bed, the worst first."""
        hurt = (each for each in self.state.present if each.hurt and not each.sheet.dead)
        return sorted((each for each in hurt if each.id not in self.state.treatments), key=lambda f: f.health)

    @property
    def count(self) -> int:
        return len(self.bleeding) + len(self.down_players) + len(self.ready_beds)

    def change_times(self) -> Iterator[datetime]:
        yield from (bed.ready_at for bed in self.beds)
        yield from (each.bleeds_until for each in self.state.unconscious if each.bleeds_until)
