"""A session's entries, and the state that they lead to. A correction replays them with one changed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from resolution.engine.apply import apply
from resolution.engine.commands import Command, Correction, FigureId
from resolution.engine.outcomes import Outcome
from resolution.engine.refusals import Code, Refusal, Refused
from resolution.engine.replay import corrections
from resolution.engine.replay.corrections import Standing
from resolution.engine.replay.entries import BEFORE_VALUES, NOBODY, Author, Line
from resolution.engine.state import State
from resolution.engine.step import Moment

CHECKPOINT_EVERY = 100

Mentions = Mapping[FigureId, frozenset[int]]
Judgements = Mapping[int, Outcome | Refusal]


@dataclass(frozen=True, slots=True)
class Timeline:
    lines: tuple[Line, ...] = ()
    state: State = field(default_factory=State)
    standing: Standing = field(default_factory=Standing)
    checkpoints: Mapping[int, State] = field(default_factory=lambda: {0: State()})
    """The state after every hundredth line, so that an undo late in the evening replays little."""
    mentions: Mentions = field(default_factory=dict, compare=False)
    """For each figure, the entries that name them or ever did. A phone reads only those."""
    disputed: Judgements = field(default_factory=dict)
    """Entries that today's rules refuse or judge differently from the stored outcome, as after an upgrade.

    The state follows today's rules. A correction with `rejudge` makes the log follow them too.
    """

    @classmethod
    def settled(cls, lines: Sequence[Line], state: State) -> "Timeline":
        """A session that has ended, and is never judged again."""
        return cls(tuple(lines), state, Standing.of(lines), mentions=_mentions({}, lines))

    @property
    def revision(self) -> int:
        return len(self.lines)

    @property
    def last_correction(self) -> int:
        """Its number, or 0."""
        return next((line.number for line in reversed(self.lines) if isinstance(line.command, Correction)), 0)

    @property
    def span(self) -> tuple[datetime, datetime]:
        """The times of the first entry and the last."""
        return self.lines[0].at, self.lines[-1].at

    def line(self, number: int) -> Line:
        if not 1 <= number <= self.revision:
            raise Refused(Code.NOT_OPEN)
        return self.lines[number - 1]

    def as_it_stands(self, line: Line) -> Line:
        """The entry as last amended and last judged."""
        command, outcome = self.standing.command(line), self.standing.outcome(line)
        unchanged = command is line.command and outcome is line.outcome
        return line if unchanged else replace(line, command=command, outcome=outcome)

    def as_it_stood(self, line: Line, revision: int) -> Line:
        """The entry as it was once that many had been made."""
        return replace(self, standing=Standing.of(self.lines[:revision])).as_it_stands(line)

    def story(self) -> Iterator[Line]:
        """The entries that count, as they stand."""
        lines = self.standing.in_order(self.lines)
        return (self.as_it_stands(line) for line in lines if self.standing.action(line))

    def story_of(self, who: FigureId) -> Iterator[Line]:
        """The entries that count and concern one figure, newest first."""
        for line in map(self.line, sorted(self.mentions.get(who, ()), reverse=True)):
            if who in self.standing.outcome(line).names and self.standing.action(line):
                yield self.as_it_stands(line)

    def made_by(self, key: str) -> list[Line]:
        """The entries of the tap that had this key, whatever its values were."""
        tap = key.partition(BEFORE_VALUES)[0]
        bound = tap + BEFORE_VALUES
        return [line for line in self.lines if line.key == tap or line.key.startswith(bound)]

    def then(self, command: Command, at: datetime, author: Author = NOBODY, key: str = "") -> "Timeline":
        """This timeline with one more entry. Raises `Refused`."""
        number = self.revision + 1
        if isinstance(command, Correction):
            return self._corrected(Line(number, at, command, Outcome(), author, key), command)
        state, outcome = apply(self.state, command, Moment(number, at))
        new = (Line(number, at, command, outcome, author, key),)
        if self.state.ended:
            return self.caught_up(new)
        checkpoints = self.checkpoints if number % CHECKPOINT_EVERY else {**self.checkpoints, number: state}
        mentions = _mentions(self.mentions, new)
        return Timeline(self.lines + new, state, self.standing, checkpoints, mentions, self.disputed)

    def then_late(
        self, action: Command, before: int, at: datetime, author: Author = NOBODY, key: str = ""
    ) -> "Timeline":
        """With an entry, and a correction that counts it before an earlier one. Raises `Refused`."""

        def moved(line: Line) -> Timeline:
            added = replace(self, lines=(*self.lines, line), mentions=_mentions(self.mentions, [line]))
            return added.then(Correction(entry=line.number, before=before), at, author, key)

        # The first replay finds the outcome that the entry has in that place.
        unjudged = Line(self.revision + 1, at, action, Outcome(), author, key)
        return moved(replace(unjudged, outcome=moved(unjudged).standing.outcome(unjudged)))

    def caught_up(self, stored: Sequence[Line]) -> "Timeline":
        """This timeline with entries that were accepted earlier, or by another process."""
        lines = (*self.lines, *stored)
        if self.state.ended and stored:
            # It is being reopened, and its final state may have come from an older version's rules.
            return Timeline().caught_up(lines)
        corrected = any(isinstance(line.command, Correction) for line in stored)
        standing = Standing.of(lines) if corrected else self.standing
        return _Replay(self, lines, standing).timeline(lines, standing)

    def _corrected(self, line: Line, correction: Correction) -> "Timeline":
        self._check(correction)
        replay, left_behind = self._replayed_with(line)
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
            if isinstance(judged, Outcome) and judged != self.standing.outcome(self.line(n))
        }
        names = dict(self.standing.outcome(self.line(correction.entry)).names)
        if correction.entry in rejudged:
            names |= rejudged[correction.entry].names
        outcome = Outcome(names=names, also_struck=refusals, rejudged=rejudged)
        lines = (*self.lines, replace(line, outcome=outcome))
        return replay.timeline(lines, Standing.of(lines))

    def _replayed_with(self, line: Line) -> tuple["_Replay", dict[int, Refusal]]:
        """The replay under a correction, and the entries that go because the rest of their tap does."""
        going: dict[int, Refusal] = {}
        while True:
            lines = (*self.lines, replace(line, outcome=Outcome(also_struck=going)))
            standing = Standing.of(lines)
            replay = _Replay(self, lines, standing)
            refused = {
                number
                for number, judged in replay.judged.items()
                if isinstance(judged, Refusal) and judged != self.disputed.get(number)
            }
            if not (more := corrections.left_behind(self.lines, self.standing, standing, refused)):
                return replay, going
            going = going | dict.fromkeys(more, Refusal(Code.PART_OF_A_TAP))

    def _check(self, correction: Correction) -> None:
        if self.state.ended:
            raise Refused(Code.SESSION_ENDED)
        if correction.rejudge:
            if correction.entry != min(self.disputed, default=None):
                raise Refused(Code.NOT_OPEN)
        elif code := self.line(correction.entry).command.correction_refusal:
            raise Refused(code)
        elif any(self.line(n).command.is_fixed for n in (correction.entry, *correction.along)):
            raise Refused(Code.FIXED_ENTRY)
        if correction.entry in self.standing.struck_by:
            raise Refused(Code.ALREADY_STRUCK)
        if correction.replacement:
            standing = self.standing.command(self.line(correction.entry))
            if type(correction.replacement) is not type(standing):
                raise Refused(Code.FIXED_ENTRY)
            if correction.replacement == standing:
                raise Refused(Code.NO_CHANGE)


class _Replay:
    """Judges `lines` under `standing`, from the last of `known`'s checkpoints that is still valid."""

    def __init__(self, known: Timeline, lines: Sequence[Line], standing: Standing) -> None:
        self.known = known
        unchanged = _unchanged_lines(known, standing)
        self.checkpoints = {
            number: state for number, state in known.checkpoints.items() if number <= unchanged
        }
        start = unchanged if unchanged == known.revision else max(self.checkpoints)
        self.state = known.state if start == known.revision else self.checkpoints[start]
        self.judged = {n: judged for n, judged in known.disputed.items() if standing.place(n) <= start}
        late = defaultdict(list)
        for number, place in sorted(standing.moved.items()):
            late[place].append(lines[number - 1])
        for line in lines[start:]:
            here = [*late.get(line.number, ()), *([] if line.number in standing.moved else [line])]
            for each in here:
                if action := standing.action(each):
                    self._judge(action, Moment(each.number, line.at, replayed=True))
            if line.number % CHECKPOINT_EVERY == 0:
                self.checkpoints[line.number] = self.state

    def timeline(self, lines: tuple[Line, ...], standing: Standing) -> Timeline:
        disputed = {
            number: judged
            for number, judged in self.judged.items()
            if number not in standing.struck_by and judged != standing.outcome(lines[number - 1])
        }
        mentions = _mentions(self.known.mentions, lines[self.known.revision :])
        return Timeline(lines, self.state, standing, self.checkpoints, mentions, disputed)

    def _judge(self, action: Command, moment: Moment) -> None:
        try:
            self.state, self.judged[moment.number] = apply(self.state, action, moment)
        except Refused as refused:
            self.judged[moment.number] = refused.refusal


def _mentions(known: Mentions, lines: Sequence[Line]) -> Mentions:
    new: defaultdict[FigureId, set[int]] = defaultdict(set)
    for line in lines:
        for number, outcome in ((line.number, line.outcome), *line.outcome.rejudged.items()):
            for who in outcome.names:
                new[who].add(number)
    return {**known, **{who: known.get(who, frozenset()) | numbers for who, numbers in new.items()}}


def _unchanged_lines(known: Timeline, standing: Standing) -> int:
    """How many lines, from the first, do the same under the new standing as under the old."""
    old = known.standing
    if standing is old:
        return known.revision
    places = [
        min(old.place(number), standing.place(number))
        for number in old.touched() | standing.touched()
        if old.place(number) != standing.place(number)
        or (
            number <= known.revision and old.action(known.line(number)) != standing.action(known.line(number))
        )
    ]
    return min([known.revision, *(place - 1 for place in places)])
