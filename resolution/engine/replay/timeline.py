"""A session's entries, and the state after them. A correction replays them with one changed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from resolution.engine.apply import apply
from resolution.engine.commands import Command, Correction, FigureId
from resolution.engine.outcomes import Outcome
from resolution.engine.refusals import Code, Refusal, Refused
from resolution.engine.replay.corrections import CorrectionIndex, orphaned_entries
from resolution.engine.replay.entries import DIGEST_SEPARATOR, NO_AUTHOR, Author, JournalEntry
from resolution.engine.state import State
from resolution.engine.step import Moment

CHECKPOINT_EVERY = 100

Judgements = Mapping[int, Outcome | Refusal]


@dataclass(frozen=True, slots=True)
class Timeline:
    entries: tuple[JournalEntry, ...] = ()
    state: State = field(default_factory=State)
    corrections: CorrectionIndex = field(default_factory=CorrectionIndex)
    checkpoints: Mapping[int, State] = field(default_factory=lambda: {0: State()})
    """The state after every hundredth entry, so that a correction replays only from the nearest."""
    disputed: Judgements = field(default_factory=dict)
    """Entries that today's rules refuse or judge differently from the stored outcome, as after an upgrade.

    The state follows today's rules. A correction with `rejudge` makes the log follow them too.
    """

    @classmethod
    def from_final_state(cls, entries: Sequence[JournalEntry], state: State) -> "Timeline":
        """A session that has ended, and is never judged again."""
        corrections = CorrectionIndex.from_entries(entries)
        return cls(tuple(entries), state, corrections)

    @property
    def revision(self) -> int:
        return len(self.entries)

    @property
    def last_correction(self) -> int:
        """Its number, or 0."""
        return next((e.number for e in reversed(self.entries) if isinstance(e.command, Correction)), 0)

    @property
    def span(self) -> tuple[datetime, datetime]:
        """The times of the first entry and the last."""
        return self.entries[0].at, self.entries[-1].at

    def entry(self, number: int) -> JournalEntry:
        if not 1 <= number <= self.revision:
            raise Refused(Code.NOT_OPEN)
        return self.entries[number - 1]

    def as_corrected(self, entry: JournalEntry) -> JournalEntry:
        """The entry with its latest amendment and its latest outcome."""
        command, outcome = self.corrections.command(entry), self.corrections.outcome(entry)
        unchanged = command is entry.command and outcome is entry.outcome
        return entry if unchanged else replace(entry, command=command, outcome=outcome)

    def as_at_revision(self, entry: JournalEntry, revision: int) -> JournalEntry:
        """The entry as corrected by only the first `revision` entries."""
        earlier = replace(self, corrections=CorrectionIndex.from_entries(self.entries[:revision]))
        return earlier.as_corrected(entry)

    def active_entries(self) -> Iterator[JournalEntry]:
        """The entries that are neither struck nor corrections, with their amendments."""
        entries = self.corrections.in_order(self.entries)
        return (self.as_corrected(entry) for entry in entries if self.corrections.action(entry))

    def entries_about(self, who: FigureId) -> Iterator[JournalEntry]:
        """The active entries that name one figure, newest first."""
        for entry in reversed(self.entries):
            if who in self.corrections.outcome(entry).names and self.corrections.action(entry):
                yield self.as_corrected(entry)

    def entries_of_tap(self, key: str) -> list[JournalEntry]:
        """The entries of the tap that had this key, whatever its values were."""
        tap = key.partition(DIGEST_SEPARATOR)[0]
        bound = tap + DIGEST_SEPARATOR
        return [entry for entry in self.entries if entry.key == tap or entry.key.startswith(bound)]

    def with_command(
        self, command: Command, at: datetime, author: Author = NO_AUTHOR, key: str = ""
    ) -> "Timeline":
        """This timeline with one more entry. Raises `Refused`."""
        number = self.revision + 1
        if isinstance(command, Correction):
            return self._corrected(JournalEntry(number, at, command, Outcome(), author, key), command)
        state, outcome = apply(self.state, command, Moment(number, at))
        new = (JournalEntry(number, at, command, outcome, author, key),)
        if self.state.ended:
            return self.updated_with(new)
        checkpoints = self.checkpoints if number % CHECKPOINT_EVERY else {**self.checkpoints, number: state}
        return Timeline(self.entries + new, state, self.corrections, checkpoints, self.disputed)

    def with_late_command(
        self, action: Command, before: int, at: datetime, author: Author = NO_AUTHOR, key: str = ""
    ) -> "Timeline":
        """With an entry, and a correction that counts it before an earlier one. Raises `Refused`."""

        def moved(entry: JournalEntry) -> Timeline:
            added = replace(self, entries=(*self.entries, entry))
            return added.with_command(Correction(entry=entry.number, before=before), at, author, key)

        # The first replay finds the outcome that the entry has in that place.
        unjudged = JournalEntry(self.revision + 1, at, action, Outcome(), author, key)
        return moved(replace(unjudged, outcome=moved(unjudged).corrections.outcome(unjudged)))

    def updated_with(self, stored: Sequence[JournalEntry]) -> "Timeline":
        """This timeline with entries that were accepted earlier, or by another process."""
        entries = (*self.entries, *stored)
        if self.state.ended and stored:
            # It is being reopened, and its final state may have come from an older version's rules.
            return Timeline().updated_with(entries)
        corrected = any(isinstance(entry.command, Correction) for entry in stored)
        corrections = CorrectionIndex.from_entries(entries) if corrected else self.corrections
        return _Replay(self, entries, corrections).timeline(entries, corrections)

    def _corrected(self, entry: JournalEntry, correction: Correction) -> "Timeline":
        self._check(correction)
        replay, left_behind = self._replayed_with(entry)
        own = replay.judged.get(correction.entry)
        if (correction.replacement or correction.before) and isinstance(own, Refusal):
            raise Refused(own.code, own.who, own.name, own.detail)
        for judged in replay.judged.values():
            if isinstance(judged, Refusal) and judged.code is Code.CARRIED_BACK:
                raise Refused(judged.code, judged.who, judged.name)
        # An ordinary correction records only what it changed, and leaves other disputes open.
        unchanged = {} if correction.rejudge else self.disputed
        changed = {n: judged for n, judged in replay.judged.items() if judged != unchanged.get(n)}
        refusals = {n: judged for n, judged in changed.items() if isinstance(judged, Refusal)} | left_behind
        rejudged = {
            n: judged
            for n, judged in changed.items()
            if isinstance(judged, Outcome) and judged != self.corrections.outcome(self.entry(n))
        }
        names = dict(self.corrections.outcome(self.entry(correction.entry)).names)
        if correction.entry in rejudged:
            names |= rejudged[correction.entry].names
        outcome = Outcome(names=names, also_struck=refusals, rejudged=rejudged)
        entries = (*self.entries, replace(entry, outcome=outcome))
        return replay.timeline(entries, CorrectionIndex.from_entries(entries))

    def _replayed_with(self, entry: JournalEntry) -> tuple["_Replay", dict[int, Refusal]]:
        """The replay with a new correction, and the entries that it strikes as part of a struck tap."""
        going: dict[int, Refusal] = {}
        while True:
            entries = (*self.entries, replace(entry, outcome=Outcome(also_struck=going)))
            corrections = CorrectionIndex.from_entries(entries)
            replay = _Replay(self, entries, corrections)
            judgements = replay.judged.items()
            refused = {
                n for n, each in judgements if isinstance(each, Refusal) and each != self.disputed.get(n)
            }
            if not (more := orphaned_entries(self.entries, self.corrections, corrections, refused)):
                return replay, going
            going = going | dict.fromkeys(more, Refusal(Code.PART_OF_A_TAP))

    def _check(self, correction: Correction) -> None:
        if self.state.ended:
            raise Refused(Code.SESSION_ENDED)
        if correction.rejudge:
            if correction.entry != min(self.disputed, default=None):
                raise Refused(Code.NOT_OPEN)
        elif code := self.entry(correction.entry).command.correction_refusal:
            raise Refused(code)
        elif any(self.entry(n).command.is_fixed for n in (correction.entry, *correction.along)):
            raise Refused(Code.FIXED_ENTRY)
        if correction.entry in self.corrections.struck_by:
            raise Refused(Code.ALREADY_STRUCK)
        if correction.replacement:
            current = self.corrections.command(self.entry(correction.entry))
            if type(correction.replacement) is not type(current):
                raise Refused(Code.FIXED_ENTRY)
            if correction.replacement == current:
                raise Refused(Code.NO_CHANGE)


class _Replay:
    """Applies the entries with these corrections, from the last checkpoint of `known` that is valid."""

    def __init__(
        self, known: Timeline, entries: Sequence[JournalEntry], corrections: CorrectionIndex
    ) -> None:
        unchanged = _unchanged_count(known, corrections)
        self.checkpoints = {n: state for n, state in known.checkpoints.items() if n <= unchanged}
        start = unchanged if unchanged == known.revision else max(self.checkpoints)
        self.state = known.state if start == known.revision else self.checkpoints[start]
        self.judged = {n: judged for n, judged in known.disputed.items() if corrections.place(n) <= start}
        late = defaultdict(list)
        for number, place in sorted(corrections.moved.items()):
            late[place].append(entries[number - 1])
        for entry in entries[start:]:
            here = [*late.get(entry.number, ()), *([] if entry.number in corrections.moved else [entry])]
            for each in here:
                if action := corrections.action(each):
                    self._judge(action, Moment(each.number, entry.at, replayed=True))
            if entry.number % CHECKPOINT_EVERY == 0:
                self.checkpoints[entry.number] = self.state

    def timeline(self, entries: tuple[JournalEntry, ...], corrections: CorrectionIndex) -> Timeline:
        disputed = {
            number: judged
            for number, judged in self.judged.items()
            if number not in corrections.struck_by and judged != corrections.outcome(entries[number - 1])
        }
        return Timeline(entries, self.state, corrections, self.checkpoints, disputed)

    def _judge(self, action: Command, moment: Moment) -> None:
        try:
            self.state, self.judged[moment.number] = apply(self.state, action, moment)
        except Refused as refused:
            self.judged[moment.number] = refused.refusal


def _unchanged_count(known: Timeline, corrections: CorrectionIndex) -> int:
    """How many entries, from the first, the new corrections leave as they were."""
    old = known.corrections
    if corrections is old:
        return known.revision
    places = [
        min(old.place(number), corrections.place(number))
        for number in old.touched() | corrections.touched()
        if old.place(number) != corrections.place(number)
        or (
            number <= known.revision
            and old.action(known.entry(number)) != corrections.action(known.entry(number))
        )
    ]
    return min([known.revision, *(place - 1 for place in places)])
