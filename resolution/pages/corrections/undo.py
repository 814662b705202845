"""Choosing the entry that a user's Undo strikes. If that isn't certain, nothing is struck."""

from resolution.engine.commands import Correction
from resolution.engine.refusals import Code, Refused
from resolution.engine.replay.entries import JournalEntry
from resolution.engine.replay.timeline import Timeline
from resolution.play.cast.rules import Join
from resolution.play.healing.rules import AbandonTreatment, Admit, ChangeDoctor, FirstAid, Stabilise, Treat
from resolution.play.sessions.rules import Refresh

MADE_BY_CREW = (FirstAid, Stabilise, Admit, ChangeDoctor, Treat, AbandonTreatment, Join)


class AmbiguousUndoError(Exception):
    """The user's latest entry is not the last tap of the page, as when they have two devices."""

    def __init__(self, *candidates: JournalEntry) -> None:
        self.candidates = candidates


def latest_by(timeline: Timeline, user: int, *, past_struck: bool = False) -> JournalEntry | None:
    """What the Undo button names. A second Undo goes further back: it never redoes.

    An entry that someone else has struck is still named, until the user undoes another. Otherwise an Undo
    that was meant for it would take the entry before.
    """
    # The taps that start and end a session make other entries too.
    fixed_taps, last_undo = {entry.key for entry in timeline.entries[:1]}, 0
    for entry in reversed(timeline.entries):
        if entry.command.is_fixed:
            fixed_taps.add(entry.key)
        # A refresh only copies an edit in Set-up, so it must be undone there.
        if entry.author.user != user or entry.key in fixed_taps or isinstance(entry.command, Refresh):
            continue
        if _is_an_undo(entry):
            last_undo = max(last_undo, entry.number)
            continue
        strike = timeline.corrections.struck_by.get(entry.number)
        if strike and (strike.author.user == user or strike.number < last_undo):
            continue
        named = _main_entry(timeline, timeline.entries_of_tap(entry.key))
        if not (past_struck and named.number in timeline.corrections.struck_by):
            return named
    return None


def is_crews_own(entry: JournalEntry, user: int) -> bool:
    """Whether a Medic or the Door may read and undo it. They may have been a GM when they entered it."""
    return entry.author.user == user and isinstance(entry.command, MADE_BY_CREW) and not entry.outcome.secret


def entry_to_undo(timeline: Timeline, user: int, shown: int | None, last_tap: str) -> JournalEntry:
    """The entry of the page's last tap, whose key that is, or else the one that the button named.

    It may have been struck since. Raises `Refused` or `AmbiguousUndoError`.
    """
    made = timeline.entries_of_tap(last_tap) if last_tap else []
    if last_tap and not made:
        raise Refused(Code.NEVER_ENTERED)
    if not made or made[-1].author.user != user or _is_an_undo(made[-1]) or made[-1].command.is_fixed:
        if not shown:
            raise Refused(Code.NOTHING_TO_UNDO)
        return timeline.entry(shown)
    tapped = _main_entry(timeline, made)
    if shown and shown > made[-1].number:
        strike = timeline.corrections.struck_by.get(shown)
        # On a second Undo in quick succession, the button still names what the first took back.
        if not (strike and strike.author.user == user):
            raise AmbiguousUndoError(timeline.entry(shown), tapped)
    return tapped


def _main_entry(timeline: Timeline, made: list[JournalEntry]) -> JournalEntry:
    """Of one tap's entries, the last that stands. Never the correction that only moves a late one."""
    entries = [each for each in made if not (isinstance(each.command, Correction) and each.command.before)]
    standing = [entry for entry in entries if entry.number not in timeline.corrections.struck_by]
    return (standing or entries)[-1]


def _is_an_undo(entry: JournalEntry) -> bool:
    return isinstance(entry.command, Correction) and entry.command.undo
