"""Who or what a scene or a message leaves out, and why. Entries store these."""

from dataclasses import dataclass
from enum import StrEnum, auto


class OmissionReason(StrEnum):
    # Of a scene's cast
    ABSENT = auto()
    ABSENT_FIGHTERS = auto()
    COPIES_HIDDEN = auto()
    DEAD = auto()
    DELETED = auto()
    NO_FIGHTERS = auto()
    NOW_A_PC = auto()
    OTHER_FIGHT = auto()
    RETIRED = auto()
    STAYS_HIDDEN = auto()
    TWO_SIDES = auto()
    # Of a message's readers
    ABSENT_READERS = auto()
    DEAD_READERS = auto()
    HAVE_IT = auto()
    NO_PARTS = auto()
    NO_PLAYER = auto()
    NO_READERS = auto()
    # Of a scene's handout
    HANDOUT_DELETED = auto()
    REACHES_NOBODY = auto()


@dataclass(frozen=True, slots=True)
class Omission:
    why: OmissionReason
    names: tuple[str, ...] = ()
    """Empty if it is about everyone, or only about a handout."""
    title: str = ""
    """The handout's, if it is about one."""
