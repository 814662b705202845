"""What came of an entry, as data. These are stored, and worded when shown."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from characters.sheets.frozen.totals import Total, TotalPart
from resolution.engine.commands import FigureId
from resolution.engine.refusals import Code, Refusal
from resolution.engine.rolls.checks import Roll, Verdict
from resolution.engine.rolls.tasks import Task
from resolution.engine.state import Deed


class Happened(StrEnum):
    HEALTH = auto()
    WOUNDS = auto()
    FELL = auto()
    WOKE = auto()
    DIED = auto()
    REVIVED = auto()
    LAPSED = auto()
    AWAITS_GM = auto()
    DRAWN_IN = auto()
    TASK_ENDED = auto()
    ITEMS = auto()
    POOL = auto()
    AFFLICTED = auto()
    CURED = auto()
    SUFFERED = auto()
    BLEEDS = auto()
    ALREADY_MARKED = auto()
    ALREADY_ENTERED = auto()

    @property
    def is_felt(self) -> bool:
        """A character knows of it even when its cause is secret."""
        return self not in (Happened.LAPSED, Happened.AWAITS_GM, Happened.DRAWN_IN, Happened.TASK_ENDED)


@dataclass(frozen=True, slots=True)
class Event:
    what: Happened
    who: FigureId
    by: FigureId | None = None
    before: int = 0
    after: int = 0
    attribute: str = ""
    """The name of the attribute, item, pool or condition."""
    thing: int | None = None
    """The id of the item or pool."""
    hidden: bool = False
    """It is about a hidden condition."""

    @property
    def is_felt(self) -> bool:
        return self.what.is_felt and not self.hidden


@dataclass(frozen=True, slots=True)
class Round:
    fight: int
    name: str
    number: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    names: Mapping[FigureId, str] = field(default_factory=dict)
    """Everyone concerned, as they were then called."""
    events: tuple[Event, ...] = ()
    secret: bool = False
    overruled: tuple[Code, ...] = ()
    actor: FigureId | None = None
    """Who acted, where the command leaves that to the state: the doctor, the killer, the caller."""
    thing: str = ""
    """The weapon, skill, merit, gear or countdown concerned."""
    other_thing: str = ""
    """The second skill, where either may be used."""
    amount: int = 0
    """The damage or healing that a roll earned, whether or not it has landed."""
    roll: Roll | None = None
    defence: Total | None = None
    damage: Total | None = None
    critical_damage: int = 1
    """What a critical would add to `damage`."""
    soak: TotalPart | None = None
    task: Task | None = None
    tasks: tuple[Task, ...] = ()
    """In place of `task`, when several characters are asked at once."""
    round: Round | None = None
    deeds: tuple[Deed, ...] = ()
    # A correction keeps what it did to other entries, so that no stored entry is ever rewritten.
    also_struck: Mapping[int, Refusal] = field(default_factory=dict)
    rejudged: Mapping[int, "Outcome"] = field(default_factory=dict)

    @property
    def skill(self) -> str:
        """The name of the skill that was rolled, or else `thing`."""
        skill = self.roll and self.roll.check.skill
        return skill.name if skill else self.task.skill if self.task else self.thing

    @property
    def verdict(self) -> Verdict | None:
        if self.roll:
            return self.roll.verdict
        return self.task.verdict if self.task and self.task.ended and self.task.rolls else None

    def change(self, attribute: str = "") -> int:
        """What one character's Health, or else that attribute, really gained or lost."""
        repeats = (Happened.ALREADY_MARKED, Happened.ALREADY_ENTERED)
        changes = (
            event for event in self.events if event.attribute == attribute and event.what not in repeats
        )
        return sum(event.after - event.before for event in changes)

    @property
    def repeats_a_hit(self) -> bool:
        """Whether it is a player's mark of a hit that a GM had entered."""
        return any(event.what is Happened.ALREADY_ENTERED for event in self.events)
