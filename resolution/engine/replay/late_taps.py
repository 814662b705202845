"""A tap that arrives after its round has ended, or after a death that it would have prevented."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from resolution.engine.commands import Command
from resolution.engine.outcomes import EventKind
from resolution.engine.refusals import Code, Refusal, Refused
from resolution.engine.replay.entries import JournalEntry
from resolution.engine.replay.previews import CorrectionPreview
from resolution.engine.replay.timeline import Timeline

# Each try replays the session from that entry on.
MOST_TRIES = 8


@dataclass(frozen=True, slots=True)
class LateTap:
    action: Command
    overtaken_by: JournalEntry
    earlier: CorrectionPreview | Refusal
    """The result of counting it just before that entry."""
    now: Refusal | None
    """Why it can't count now, if it can't."""

    @property
    def ended_round(self) -> bool:
        return self.overtaken_by.command.ends_round


def detect(timeline: Timeline, action: Command, seen: int, at: datetime) -> LateTap | None:
    """None if the action means the same now as on a page that showed the entries up to `seen`."""
    # Ending a round is not an action in a round, so it can't be late for one.
    if action.ends_round:
        return None
    for entry in islice(_overtaking_entries(timeline, action, seen), MOST_TRIES):
        now = _refusal(timeline, action, at)
        try:
            moved = timeline.with_late_command(action, entry.number, at)
        except Refused as refused:
            # Another GM may have entered the same action, which must not be spent again in the next round.
            why = refused.refusal
            if entry.command.ends_round and why.code is Code.ALREADY_ACTED and why != now:
                return LateTap(action, entry, why, now)
            continue
        joins_round = moved.corrections.outcome(entry).deeds != entry.outcome.deeds
        if joins_round or any(not moved.state.figures[who].sheet.dead for who in _deaths(timeline, entry)):
            return LateTap(action, entry, CorrectionPreview.between(timeline, moved), now)
    return None


def _overtaking_entries(timeline: Timeline, action: Command, seen: int) -> Iterator[JournalEntry]:
    """Since `seen`: the first end of a round in each fight, and the deaths that concern the same people."""
    fights, concerned = set(), {getattr(action, "by", None), *action.subjects}
    for entry in map(timeline.as_corrected, timeline.entries[seen:]):
        if not timeline.corrections.action(entry):
            continue
        if entry.command.ends_round and entry.outcome.round and entry.outcome.round.fight not in fights:
            fights.add(entry.outcome.round.fight)
            yield entry
        elif _deaths(timeline, entry) and concerned & entry.outcome.names.keys():
            yield entry


def _deaths(timeline: Timeline, entry: JournalEntry) -> list[str]:
    died = (event.who for event in entry.outcome.events if event.what is EventKind.DIED)
    return [who for who in died if timeline.state.figures[who].sheet.dead]


def _refusal(timeline: Timeline, action: Command, at: datetime) -> Refusal | None:
    try:
        timeline.with_command(action, at)
    except Refused as refused:
        return refused.refusal
    return None
