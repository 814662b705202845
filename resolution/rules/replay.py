"""A session as its entries and the state that they make. A correction is a replay with one changed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from resolution.rules import apply
from resolution.rules.commands import (
    Action,
    Command,
    Correction,
    EndSession,
    FigureId,
    ReopenSession,
    StartSession,
)
from resolution.rules.outcomes import Outcome
from resolution.rules.refusals import Code, Refusal, Refused
from resolution.rules.standing import NOBODY, Author, Line, Standing
from resolution.rules.state import State
from resolution.rules.step import Moment

FIXED = (StartSession, EndSession, ReopenSession)
CHECKPOINT_EVERY = 100

Mentions = Mapping[FigureId, frozenset[int]]


@dataclass(frozen=True, slots=True)
class Timeline:
    lines: tuple[Line, ...] = ()
    state: State = field(default_factory=State)
    standing: Standing = field(default_factory=Standing)
    checkpoints: Mapping[int, State] = field(default_factory=lambda: {0: State()})
    """The state after every hundredth line, so that an undo late in the evening replays little."""
    mentions: Mentions = field(default_factory=dict, compare=False)
    """The entries that name each figure, or have under some correction. A phone reads only those."""

    @classmethod
    def settled(cls, lines: Sequence[Line], state: State) -> "Timeline":
        """A session that has ended, and is never judged again."""
        return cls(tuple(lines), state, Standing.of(lines), mentions=_mentions({}, lines))

    @property
    def revision(self) -> int:
        return len(self.lines)

    def line(self, number: int) -> Line:
        if not 1 <= number <= self.revision:
            raise Refused(Code.NOT_OPEN)
        return self.lines[number - 1]

    def as_it_stands(self, line: Line) -> Line:
        """The entry as last amended and last judged."""
        command, outcome = self.standing.command(line), self.standing.outcome(line)
        unchanged = command is line.command and outcome is line.outcome
        return line if unchanged else replace(line, command=command, outcome=outcome)

    def story(self) -> Iterator[Line]:
        """The entries that count, as they stand."""
        return (self.as_it_stands(line) for line in self.lines if self.standing.action(line))

    def story_of(self, who: FigureId) -> Iterator[Line]:
        """The entries that count and concern one figure, newest first."""
        for line in map(self.line, sorted(self.mentions.get(who, ()), reverse=True)):
            if who in self.standing.outcome(line).names and self.standing.action(line):
                yield self.as_it_stands(line)

    def made_by(self, key: str) -> list[Line]:
        return [line for line in self.lines if line.key == key]

    def then(self, command: Command, at: datetime, author: Author = NOBODY, key: str = "") -> "Timeline":
        """This timeline with one more entry. Raises `Refused`."""
        number = self.revision + 1
        if isinstance(command, Correction):
            return self._corrected(Line(number, at, command, Outcome(), author, key), command)
        state, outcome = apply(self.state, command, Moment(number, at))
        checkpoints = self.checkpoints if number % CHECKPOINT_EVERY else {**self.checkpoints, number: state}
        new = (Line(number, at, command, outcome, author, key),)
        return Timeline(self.lines + new, state, self.standing, checkpoints, _mentions(self.mentions, new))

    def caught_up(self, stored: Sequence[Line]) -> "Timeline":
        """This timeline with entries that were accepted earlier, or by another process."""
        lines = (*self.lines, *stored)
        corrected = any(isinstance(line.command, Correction) for line in stored)
        standing = Standing.of(lines) if corrected else self.standing
        replay = _Replay(self, lines, standing)
        return Timeline(lines, replay.state, standing, replay.checkpoints, _mentions(self.mentions, stored))

    def _corrected(self, line: Line, correction: Correction) -> "Timeline":
        self._check(correction)
        lines = (*self.lines, line)
        replay = _Replay(self, lines, Standing.of(lines))
        if correction.replacement and (own := replay.refusals.get(correction.entry)):
            raise Refused(own.code, own.who, own.name)
        rejudged = {
            number: outcome
            for number, outcome in replay.outcomes.items()
            if outcome != self.standing.outcome(self.line(number))
        }
        names = dict(self.standing.outcome(self.line(correction.entry)).names)
        if correction.entry in rejudged:
            names |= rejudged[correction.entry].names
        outcome = Outcome(names=names, also_struck=replay.refusals, rejudged=rejudged)
        lines = (*self.lines, replace(line, outcome=outcome))
        mentions = _mentions(self.mentions, lines[-1:])
        return Timeline(lines, replay.state, Standing.of(lines), replay.checkpoints, mentions)

    def _check(self, correction: Correction) -> None:
        if self.state.ended:
            raise Refused(Code.SESSION_ENDED)
        if any(isinstance(self.line(n).command, FIXED) for n in (correction.entry, *correction.along)):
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
    """Judges `lines` under `standing`, from the last checkpoint that `known` can vouch for."""

    def __init__(self, known: Timeline, lines: Sequence[Line], standing: Standing) -> None:
        self.outcomes: dict[int, Outcome] = {}
        self.refusals: dict[int, Refusal] = {}
        unchanged = _unchanged_lines(known, standing)
        self.checkpoints = {
            number: state for number, state in known.checkpoints.items() if number <= unchanged
        }
        start = unchanged if unchanged == known.revision else max(self.checkpoints)
        self.state = known.state if start == known.revision else self.checkpoints[start]
        for line in lines[start:]:
            if action := standing.action(line):
                self._judge(line, action)
            if line.number % CHECKPOINT_EVERY == 0:
                self.checkpoints[line.number] = self.state

    def _judge(self, line: Line, action: Action) -> None:
        try:
            self.state, self.outcomes[line.number] = apply(
                self.state, action, Moment(line.number, line.at, True)
            )
        except Refused as refused:
            self.refusals[line.number] = refused.refusal


def _mentions(known: Mentions, lines: Sequence[Line]) -> Mentions:
    new: defaultdict[FigureId, set[int]] = defaultdict(set)
    for line in lines:
        for number, outcome in ((line.number, line.outcome), *line.outcome.rejudged.items()):
            for who in outcome.names:
                new[who].add(number)
    return {**known, **{who: known.get(who, frozenset()) | numbers for who, numbers in new.items()}}


def _unchanged_lines(known: Timeline, standing: Standing) -> int:
    """How many lines, from the first, do the same under the new standing as under the old."""
    if standing is not known.standing:
        for number in sorted(known.standing.touched() | standing.touched()):
            if number <= known.revision:
                line = known.line(number)
                if known.standing.action(line) != standing.action(line):
                    return number - 1
    return known.revision
