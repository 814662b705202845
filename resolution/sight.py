"""All that a player or the wall may know of play. Their pages are given this, and never the state."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from characters.sheet import Sheet
from resolution.narration.player import is_told as is_told
from resolution.narration.player import sees_entry as sees_entry
from resolution.narration.player import takes_part as takes_part
from resolution.rules.commands import FigureId
from resolution.rules.state import Call, Countdown, Figure, State
from resolution.rules.tasks import Task


@dataclass(frozen=True)
class Asked:
    """A roll that a GM is waiting for."""

    request: int
    skill: int
    against: int | None
    """None where the target is secret."""
    modifier: int


@dataclass(frozen=True)
class Sight:
    figure: Figure
    being_killed: bool = False
    medlab_ready_at: datetime | None = None
    asked: tuple[Asked, ...] = ()
    tasks: tuple[Task, ...] = ()
    calls: tuple[Call, ...] = ()

    @classmethod
    def of(cls, state: State, who: FigureId) -> Self | None:
        figure = state.figures.get(who)
        if not figure:
            return None
        declaration, treatment = state.declarations.get(who), state.treatments.get(who)
        return cls(
            figure=without_secrets(figure),
            being_killed=bool(declaration and not declaration.secret),
            medlab_ready_at=treatment.ready_at if treatment and not treatment.secret else None,
            asked=tuple(
                Asked(
                    request.id, terms.skill, *((None, 0) if terms.secret else (terms.against, terms.modifier))
                )
                for request in state.requests.values()
                if who in request.answers and not request.answers[who]
                for terms in [request.terms]
            ),
            tasks=tuple(
                task for task in state.tasks.values() if task.by == who and task.asked and not task.secret
            ),
            calls=tuple(call for call in state.calls.values() if call.by == who),
        )


def without_secrets(figure: Figure) -> Figure:
    sheet = player_sheet(figure.sheet)
    return replace(figure, sheet=sheet, filed=sheet)


def player_sheet(sheet: Sheet) -> Sheet:
    return replace(sheet, conditions=tuple(condition for condition in sheet.conditions if condition.visible))


@dataclass(frozen=True)
class Patient:
    name: str
    doctor: str
    """Empty where the doctor is hidden."""
    ready_at: datetime


@dataclass(frozen=True)
class WallSight:
    patients: tuple[Patient, ...] = ()
    countdowns: tuple[Countdown, ...] = ()


def wall_sight(state: State) -> WallSight:
    if state.ended:
        return WallSight()
    figures: Mapping[FigureId, Figure] = state.figures
    patients = (
        Patient(figures[who].name, "" if figures[t.doctor].hidden else figures[t.doctor].name, t.ready_at)
        for who, t in state.treatments.items()
        if not t.secret and not figures[who].hidden
    )
    return WallSight(tuple(patients), tuple(each for each in state.countdowns.values() if each.public))
