"""What every command has, and what each must say of itself."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum, auto
from typing import Any, ClassVar, Self, dataclass_transform

from resolution.rules.refusals import Code

FigureId = str


@dataclass(frozen=True, slots=True)
class Die:
    """What the dice showed: one die's face, or the total of several."""

    face: int
    by_server: bool = False


NO_DIE = Die(0)
"""What is entered in a campaign with no dice."""


class Topic(StrEnum):
    """The filters of the log."""

    TESTS = auto()
    TASKS = auto()
    ATTACKS = auto()
    HARM = auto()
    HEALING = auto()
    DEATH = auto()
    FIGHTS = auto()
    GEAR = auto()
    SUPPLIES = auto()
    STORY = auto()
    MESSAGES = auto()
    CALLS = auto()
    CAST = auto()
    CORRECTIONS = auto()


DECLARED: list[type["Entered"]] = []
"""Every class that has a `kind` of its own."""


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class _Command:
    topic: ClassVar[Topic]
    changes_roster: ClassVar[bool]
    """Whether it can add or remove a tile, or change the tile of someone whom it doesn't name."""

    def __init_subclass__(
        cls, topic: Topic | None = None, changes_roster: bool = False, **kwargs: Any
    ) -> None:
        dataclass(frozen=True, kw_only=True)(cls)
        cls.changes_roster = changes_roster
        if topic:
            cls.topic = topic
        if vars(cls).get("kind"):
            DECLARED.append(cls)  # type: ignore[arg-type]


class Entered(_Command):
    """A command. Whoever acts is in a field called `by`, and whoever is acted on in `target`."""

    kind: str = ""
    secret: bool = False
    overrule: tuple[Code, ...] = ()
    drafted_at: datetime | None = None
    """When it really happened, if a GM drafted it out of range. The rules go by when it was entered."""

    @property
    def subjects(self) -> tuple[FigureId, ...]:
        """Those who are acted on. A command that has several overrides this."""
        return (target,) if (target := getattr(self, "target", None)) else ()

    @property
    def is_secret(self) -> bool:
        """A command that is secret by its nature overrides this. `secrecy.py` has the other reasons."""
        return self.secret

    def but(self, **changes: Any) -> Self:
        """A copy with these changes. Names that aren't its fields are ignored."""
        return replace(self, **{name: value for name, value in changes.items() if name in vars(self)})
