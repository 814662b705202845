"""Whether play has moved on from what a GM saw when they made a draft, out of range."""

from collections.abc import Iterator

from resolution.engine.commands import Command, Correction
from resolution.engine.outcomes import Happened
from resolution.engine.replay.entries import Line
from resolution.engine.replay.timeline import Timeline
from resolution.play.attacks.rules import Attack
from resolution.play.cast.rules import Join, Leave
from resolution.play.fights.rules import EndFight, EndRound, JoinFight, LeaveFight, StartFight
from resolution.play.healing.rules import FirstAid
from resolution.play.sessions.rules import Refresh
from resolution.story.notes.rules import Note

TURNS = (Happened.FELL, Happened.WOKE, Happened.DIED, Happened.REVIVED, Happened.DRAWN_IN)
COMING_AND_GOING = (Join, Leave, StartFight, JoinFight, LeaveFight)


def causes(timeline: Timeline, draft: Command, seen: int, user: int) -> Iterator[Line]:
    """The entries since `seen` that may change what the draft means. A GM knew of their own drafts."""
    if isinstance(draft, Note):
        return
    concerned = {who for who in (getattr(draft, "by", None), *draft.subjects) if who}
    for line in map(timeline.as_it_stands, timeline.lines[seen:]):
        if line.number in timeline.standing.struck_by or (
            line.command.drafted_at and line.author.user == user
        ):
            continue
        if _moves(timeline, line, draft, concerned, seen):
            yield line


def _moves(timeline: Timeline, line: Line, draft: Command, concerned: set[str], seen: int) -> bool:
    command, outcome = line.command, line.outcome
    named = bool(concerned & outcome.names.keys())
    if any(event.what in TURNS and event.who in concerned for event in outcome.events):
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
