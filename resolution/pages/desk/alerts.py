"""What is going on, and what of it needs a GM: the alert strip, the side column and the medlab page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from resolution.engine.rolls.checks import Roll
from resolution.engine.rolls.tasks import Task
from resolution.engine.state import Call, Countdown, Figure, Request, State, Status
from resolution.narration.formatting import either, listed
from resolution.pages.log.rows import TurnedRoll
from resolution.play.conditions import rules as conditions_rules
from resolution.play.conditions.rules import Due, next_changes
from resolution.play.fights.context import FightPage
from resolution.play.skills.rules import failed, yet_to_roll
from resolution.play.traveller.rules import at_deaths_door

# How long a call that a GM has taken, or a player's use of a merit, stays on show.
REMIND_FOR = timedelta(minutes=5)


class Killing(NamedTuple):
    killer: Figure
    victim: Figure
    at: datetime
    declaration: int = 0


class Bed(NamedTuple):
    patient: Figure
    doctor: Figure
    ready_at: datetime
    ready: bool


class Poll(NamedTuple):
    request: Request
    skill: str
    answers: list[tuple[Figure, Roll | None]]
    yet_to_roll: Sequence[Figure] = ()
    failed: Sequence[Figure] = ()

    @property
    def answered(self) -> int:
        return sum(roll is not None for _figure, roll in self.answers)


@dataclass(frozen=True)
class Alerts:
    state: State
    now: datetime
    disputed: tuple[int, ...] = ()
    """The entries that today's rules judge differently."""
    turned: tuple[TurnedRoll, ...] = ()

    @cached_property
    def killings(self) -> list[Killing]:
        figures = self.state.figures
        return [
            Killing(figures[declaration.killer], figures[victim], declaration.at, declaration.id)
            for victim, declaration in self.state.declarations.items()
        ]

    @cached_property
    def down(self) -> list[Figure]:
        down = (
            f
            for f in self.state.figures.values()
            if f.down_since and f.present and f.status is Status.UNCONSCIOUS
        )
        return sorted(down, key=lambda figure: (figure.sheet.npc, figure.down_since))

    @property
    def dying(self) -> list[Figure]:
        return [figure for figure in self.down if at_deaths_door(figure)]

    @property
    def bleeding(self) -> list[Figure]:
        """Players' characters, the soonest first."""
        ends = {f.id: f.bleeds_until for f in self.down if f.bleeds_until and not f.sheet.npc}
        return [self.state.figures[who] for who in sorted(ends, key=ends.__getitem__)]

    @property
    def down_players(self) -> list[Figure]:
        """But for those who have a more urgent alert."""
        worse = {*self.state.declarations, *(figure.id for figure in (*self.dying, *self.bleeding))}
        return [figure for figure in self.down if not (figure.sheet.npc or figure.id in worse)]

    @cached_property
    def beds(self) -> list[Bed]:
        figures = self.state.figures
        return [
            Bed(
                figures[patient],
                figures[treatment.doctor],
                treatment.ready_at,
                treatment.ready_at <= self.now,
            )
            for patient, treatment in self.state.treatments.items()
        ]

    @property
    def ready_beds(self) -> list[Bed]:
        return [bed for bed in self.beds if bed.ready and bed.patient.present]

    @property
    def wounded(self) -> list[Figure]:
        """Those still waiting for a bed, the worst first."""
        hurt = (
            f for f in self.state.present if f.hurt and not f.sheet.dead and f.id not in self.state.treatments
        )
        return sorted(hurt, key=lambda figure: figure.health)

    @property
    def waiting_beds(self) -> list[Bed]:
        return [bed for bed in self.beds if not bed.ready]

    @property
    def ticking(self) -> list[Countdown]:
        return [countdown for countdown in self.state.countdowns.values() if countdown.ends_at > self.now]

    @property
    def fights(self) -> list[FightPage]:
        return [FightPage(self.state, fight) for fight in self.state.fights.values()]

    @property
    def run_out(self) -> list[Countdown]:
        return [countdown for countdown in self.state.countdowns.values() if countdown.ends_at <= self.now]

    @cached_property
    def due(self) -> list[Due]:
        return conditions_rules.effects_due(self.state, self.now)

    @property
    def due_names(self) -> str:
        return listed(dict.fromkeys(each.condition.name for each in self.due))

    @property
    def due_count(self) -> int:
        return len({each.figure.id for each in self.due})

    @cached_property
    def next_due(self) -> datetime | None:
        """When the clock alone will change the alerts."""
        due = [
            *(bed.ready_at for bed in self.beds),
            *(figure.bleeds_until for figure in self.down if figure.bleeds_until),
            *(each.ends_at for each in self.state.countdowns.values()),
            *(call.taken_at + REMIND_FOR for call in self.state.calls.values() if call.taken_at),
            *(each.at + REMIND_FOR for each in self.turned),
            *next_changes(self.state, self.now),
        ]
        return min((at for at in due if at > self.now), default=None)

    @property
    def calls(self) -> list[tuple[Figure, Call]]:
        return [
            (self.state.figures[call.by], call) for call in self.state.calls.values() if not call.taken_at
        ]

    @property
    def taken_calls(self) -> list[tuple[Figure, Call]]:
        """So that the GM who is going can still see where to."""
        calls = (c for c in self.state.calls.values() if c.taken_at and c.taken_at + REMIND_FOR > self.now)
        return [(self.state.figures[call.by], call) for call in calls]

    @property
    def polls(self) -> list[Poll]:
        state = self.state
        return [
            Poll(
                request,
                either(skill.name for skill in state.catalogue.skills_among(request.terms.skills)),
                [(state.figures[who], roll) for who, roll in request.answers.items()],
                yet_to_roll(state, request),
                failed(state, request),
            )
            for request in state.requests.values()
        ]

    @property
    def tasks(self) -> list[tuple[Figure, Task]]:
        return [(self.state.figures[task.by], task) for task in self.state.tasks.values()]

    @cached_property
    def count(self) -> int:
        urgent = (self.killings, self.dying, self.bleeding, self.calls, self.run_out, self.ready_beds)
        others = (self.taken_calls, self.turned, self.state.requests, self.state.tasks, self.down_players)
        return bool(self.disputed) + bool(self.due) + sum(len(kind) for kind in (*urgent, *others))

    @property
    def is_calm(self) -> bool:
        return not self.count
