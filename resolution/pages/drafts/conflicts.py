"""Whether entries that a GM didn't see, while out of range, change what their draft means."""

from collections.abc import Iterator

from resolution.engine.commands import Command, Correction
from resolution.engine.outcomes import EventKind
from resolution.engine.replay.entries import JournalEntry
from resolution.engine.replay.timeline import Timeline
from resolution.play.attacks.rules import Attack
from resolution.play.cast.rules import Join, Leave
from resolution.play.fights.rules import EndFight, EndRound, JoinFight, LeaveFight, StartFight
from resolution.play.healing.rules import FirstAid
from resolution.play.sessions.rules import Refresh
from resolution.story.notes.rules import Note

STATUS_CHANGES = (EventKind.FELL, EventKind.WOKE, EventKind.DIED, EventKind.REVIVED, EventKind.DRAWN_IN)
COMING_AND_GOING = (Join, Leave, StartFight, JoinFight, LeaveFight)


def conflicting_entries(timeline: Timeline, draft: Command, seen: int, user: int) -> Iterator[JournalEntry]:
    """The entries since `seen` that may change what the draft means. A GM knew of their own drafts."""
    if isinstance(draft, Note):
        return
    concerned = {who for who in (getattr(draft, "by", None), *draft.subjects) if who}
    for entry in map(timeline.as_corrected, timeline.entries[seen:]):
        if entry.number in timeline.corrections.struck_by or (
            entry.command.drafted_at and entry.author.user == user
        ):
            continue
        if _conflicts(timeline, entry, draft, concerned, seen):
            yield entry


def _conflicts(
    timeline: Timeline, entry: JournalEntry, draft: Command, concerned: set[str], seen: int
) -> bool:
    command, outcome = entry.command, entry.outcome
    named = bool(concerned & outcome.names.keys())
    if any(event.what in STATUS_CHANGES and event.who in concerned for event in outcome.events):
        return True
    if isinstance(command, Refresh):
        return bool(command.rulings)
    if isinstance(command, Correction):
        return named and command.entry <= seen
    if not isinstance(draft, Attack | FirstAid):
        return False
    if isinstance(command, EndRound | EndFight):
        fight = timeline.state.fights.get(command.fight)
        # An ended fight no longer says who was in it.
        return not fight or bool(concerned & fight.fighters.keys())
    return named and isinstance(command, COMING_AND_GOING)
