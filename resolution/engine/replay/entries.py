"""One entry of a session."""

from dataclasses import dataclass
from datetime import datetime

from resolution.engine.commands import Command, FigureId
from resolution.engine.outcomes import Outcome


@dataclass(frozen=True, slots=True)
class Author:
    """A GM, a player, a prop, or else the command line. A player is never named."""

    user: int | None = None
    name: str = ""
    player: bool = False
    prop: bool = False


NO_AUTHOR = Author()
# In an entry's key, this stands between the tap's own key and a digest of the values that it came with.
DIGEST_SEPARATOR = "~"


@dataclass(frozen=True, slots=True)
class JournalEntry:
    """An entry in memory, before any correction. Entries are numbered from 1, with no gaps."""

    number: int
    at: datetime
    command: Command
    outcome: Outcome
    author: Author = NO_AUTHOR
    key: str = ""
    """The tap that made it. One tap can make several."""

    def __hash__(self) -> int:
        """Not of every field, because an outcome holds mappings."""
        return hash((self.number, self.at))

    @property
    def actor(self) -> FigureId | None:
        """The command's `by`, or else the actor that the rules found, such as a patient's doctor."""
        return getattr(self.command, "by", None) or self.outcome.actor
