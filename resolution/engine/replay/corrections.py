"""Which entries are struck, amended or moved, after every correction."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from resolution.engine.commands import Command, Correction
from resolution.engine.outcomes import Outcome
from resolution.engine.refusals import Code
from resolution.engine.replay.entries import JournalEntry


@dataclass(frozen=True, slots=True)
class CorrectionIndex:
    struck_by: dict[int, JournalEntry] = field(default_factory=dict)
    amended_by: dict[int, JournalEntry] = field(default_factory=dict)
    replacements: dict[int, Command] = field(default_factory=dict)
    overruled: dict[int, tuple[Code, ...]] = field(default_factory=dict)
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    moved: dict[int, int] = field(default_factory=dict)
    """Entries that arrived late, each with the entry that it counts just before."""

    @classmethod
    def from_entries(cls, entries: Sequence[JournalEntry]) -> Self:
        corrections = cls()
        # Newest first, so that we know whether a correction was undone before we apply it.
        for entry in reversed(entries):
            if isinstance(entry.command, Correction):
                for number, outcome in entry.outcome.rejudged.items():
                    corrections.outcomes.setdefault(number, outcome)
                if entry.number not in corrections.struck_by:
                    corrections._enforce(entry, entry.command)
        return corrections

    def _enforce(self, entry: JournalEntry, correction: Correction) -> None:
        struck = [*correction.along, *entry.outcome.also_struck]
        if correction.replacement:
            self.amended_by.setdefault(correction.entry, entry)
            self.replacements.setdefault(correction.entry, correction.replacement)
        elif correction.before:
            self.moved.setdefault(correction.entry, correction.before)
        elif not correction.rejudge:
            struck.append(correction.entry)
        for number in struck:
            self.struck_by.setdefault(number, entry)
        for number, codes in correction.keep.items():
            self.overruled[number] = (*self.overruled.get(number, ()), *codes)

    def action(self, entry: JournalEntry) -> Command | None:
        """The entry's command as amended. None if it is struck, or is itself a correction."""
        if entry.number in self.struck_by or isinstance(entry.command, Correction):
            return None
        action = self.replacements.get(entry.number, entry.command)
        codes = self.overruled.get(entry.number)
        return replace(action, overrule=(*action.overrule, *codes)) if codes else action

    def command(self, entry: JournalEntry) -> Command:
        return self.replacements.get(entry.number, entry.command)

    def outcome(self, entry: JournalEntry) -> Outcome:
        return self.outcomes.get(entry.number, entry.outcome)

    def place(self, number: int) -> int:
        return self.moved.get(number, number)

    def in_order(self, entries: Sequence[JournalEntry]) -> Sequence[JournalEntry]:
        """In the order in which they are applied: a late entry goes where its correction moved it."""
        if not self.moved:
            return entries
        return sorted(entries, key=lambda entry: (self.place(entry.number), entry.number not in self.moved))

    def touched(self) -> set[int]:
        return {*self.struck_by, *self.replacements, *self.overruled, *self.moved}


def orphaned_entries(
    entries: Sequence[JournalEntry], before: CorrectionIndex, after: CorrectionIndex, refused: Collection[int]
) -> list[int]:
    """The entries that would still count although a correction strikes the entry that leads their tap.

    They must go too: without the leading entry the desk offers the tap again, which would double them.
    """
    leaders = {entry.key: entry for entry in entries if entry.key and entry.command.leads_its_tap}
    return [
        entry.number
        for entry in entries
        if (leader := leaders.get(entry.key))
        and entry is not leader
        and after.action(entry)
        and (leader.number in refused or not after.action(leader))
        # Older versions struck a leader alone, and play may have gone on with the rest.
        and (before.action(leader) or not before.action(entry))
    ]
