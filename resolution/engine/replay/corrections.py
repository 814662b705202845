"""Which entries are struck, amended or moved, after every correction."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from resolution.engine.commands import Command, Correction
from resolution.engine.outcomes import Outcome
from resolution.engine.refusals import Code
from resolution.engine.replay.entries import Line


@dataclass(frozen=True, slots=True)
class Standing:
    struck_by: dict[int, Line] = field(default_factory=dict)
    amended_by: dict[int, Line] = field(default_factory=dict)
    replacements: dict[int, Command] = field(default_factory=dict)
    overruled: dict[int, tuple[Code, ...]] = field(default_factory=dict)
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    moved: dict[int, int] = field(default_factory=dict)
    """Entries that arrived late, each with the entry that it counts just before."""

    @classmethod
    def of(cls, lines: Sequence[Line]) -> Self:
        standing = cls()
        # Newest first, so that we know whether a correction was undone before we apply it.
        for line in reversed(lines):
            if isinstance(line.command, Correction):
                for number, outcome in line.outcome.rejudged.items():
                    standing.outcomes.setdefault(number, outcome)
                if line.number not in standing.struck_by:
                    standing._enforce(line, line.command)
        return standing

    def _enforce(self, line: Line, correction: Correction) -> None:
        struck = [*correction.along, *line.outcome.also_struck]
        if correction.replacement:
            self.amended_by.setdefault(correction.entry, line)
            self.replacements.setdefault(correction.entry, correction.replacement)
        elif correction.before:
            self.moved.setdefault(correction.entry, correction.before)
        elif not correction.rejudge:
            struck.append(correction.entry)
        for number in struck:
            self.struck_by.setdefault(number, line)
        for number, codes in correction.keep.items():
            self.overruled[number] = (*self.overruled.get(number, ()), *codes)

    def action(self, line: Line) -> Command | None:
        """What the line now does to play: nothing, if it is struck or is a correction."""
        if line.number in self.struck_by or isinstance(line.command, Correction):
            return None
        action = self.replacements.get(line.number, line.command)
        codes = self.overruled.get(line.number)
        return replace(action, overrule=(*action.overrule, *codes)) if codes else action

    def command(self, line: Line) -> Command:
        return self.replacements.get(line.number, line.command)

    def outcome(self, line: Line) -> Outcome:
        return self.outcomes.get(line.number, line.outcome)

    def place(self, number: int) -> int:
        return self.moved.get(number, number)

    def in_order(self, lines: Sequence[Line]) -> Sequence[Line]:
        """As they count, which for a late entry is not as they were made."""
        if not self.moved:
            return lines
        return sorted(lines, key=lambda line: (self.place(line.number), line.number not in self.moved))

    def touched(self) -> set[int]:
        return {*self.struck_by, *self.replacements, *self.overruled, *self.moved}


def left_behind(
    lines: Sequence[Line], before: Standing, after: Standing, refused: Collection[int]
) -> list[int]:
    """The entries that would still count although a correction strikes the entry that leads their tap.

    They must go too: without the leading entry the desk offers the tap again, which would double them.
    """
    leaders = {line.key: line for line in lines if line.key and line.command.leads_its_tap}
    return [
        line.number
        for line in lines
        if (leader := leaders.get(line.key))
        and line is not leader
        and after.action(line)
        and (leader.number in refused or not after.action(leader))
        # Older versions struck a leader alone, and play may have gone on with the rest.
        and (before.action(leader) or not before.action(line))
    ]
