"""A tap that arrives after its round has ended, or after a death that it would have prevented."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from resolution.engine.commands import Command
from resolution.engine.outcomes import Happened
from resolution.engine.refusals import Code, Refusal, Refused
from resolution.engine.replay.entries import Line
from resolution.engine.replay.previews import KnockOn
from resolution.engine.replay.timeline import Timeline

# Each try replays the session from that entry on.
MOST_TRIES = 8


@dataclass(frozen=True, slots=True)
class Late:
    action: Command
    overtaken_by: Line
    earlier: KnockOn | Refusal
    """What would come of counting it just before that entry."""
    now: Refusal | None
    """Why it can't count now, if it can't."""

    @property
    def ended_round(self) -> bool:
        return self.overtaken_by.command.ends_round


def of(timeline: Timeline, action: Command, seen: int, at: datetime) -> Late | None:
    """None if the action means the same now as on a page that showed the entries up to `seen`."""
    # These are no part of a round, so no round is theirs to count for.
    if action.ends_round:
        return None
    for line in islice(_turning_points(timeline, action, seen), MOST_TRIES):
        now = _refusal(timeline, action, at)
        try:
            moved = timeline.then_late(action, line.number, at)
        except Refused as refused:
            # Another GM may have entered the same action, which must not be spent again in the next round.
            if (
                line.command.ends_round
                and refused.refusal.code is Code.ALREADY_ACTED
                and refused.refusal != now
            ):
                return Late(action, line, refused.refusal, now)
            continue
        joins_round = moved.standing.outcome(line).deeds != line.outcome.deeds
        if joins_round or any(not moved.state.figures[who].sheet.dead for who in _deaths(timeline, line)):
            return Late(action, line, KnockOn.of(timeline, moved), now)
    return None


def _turning_points(timeline: Timeline, action: Command, seen: int) -> Iterator[Line]:
    """Since `seen`: the first end of a round in each fight, and the deaths that concern the same people."""
    fights, concerned = set(), {getattr(action, "by", None), *action.subjects}
    for line in map(timeline.as_it_stands, timeline.lines[seen:]):
        if not timeline.standing.action(line):
            continue
        if line.command.ends_round and line.outcome.round and line.outcome.round.fight not in fights:
            fights.add(line.outcome.round.fight)
            yield line
        elif _deaths(timeline, line) and concerned & line.outcome.names.keys():
            yield line


def _deaths(timeline: Timeline, line: Line) -> list[str]:
    died = (event.who for event in line.outcome.events if event.what is Happened.DIED)
    return [who for who in died if timeline.state.figures[who].sheet.dead]


def _refusal(timeline: Timeline, action: Command, at: datetime) -> Refusal | None:
    try:
        timeline.then(action, at)
    except Refused as refused:
        return refused.refusal
    return None
