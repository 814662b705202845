"""One character across every session. None is loaded whole: the database finds the entries that matter."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from characters.models import Character
from resolution.engine.commands import Correction, FigureId
from resolution.engine.outcomes import Event, EventKind
from resolution.engine.replay.corrections import CorrectionIndex
from resolution.engine.replay.entries import JournalEntry
from resolution.engine.state import figure_id
from resolution.journal import storage
from resolution.models import Entry, GameSession
from resolution.narration import deeds, gm, sentences
from resolution.narration.formatting import signed_count, with_full_stop
from resolution.play.cast.rules import Join
from resolution.play.death.rules import ConfirmKill, DeclareKill, InterruptKill

KILLING = (DeclareKill, InterruptKill, ConfirmKill)
CLOSE_CALLS = (EventKind.FELL, EventKind.DIED, EventKind.REVIVED, EventKind.LAPSED)


class Injury(NamedTuple):
    at: datetime
    words: str
    near_death: bool
    secret: bool


@dataclass
class SessionSummary:
    session: GameSession
    injuries: list[Injury] = field(default_factory=list)
    wounds: int = 0
    falls: int = 0
    kills_declared: int = 0

    def add(self, entry: JournalEntry, who: FigureId) -> None:
        command, outcome = entry.command, entry.outcome
        own = [event for event in outcome.events if event.who == who]
        events = [event for event in own if _is_wound(event) or event.what in CLOSE_CALLS]
        victim = isinstance(command, KILLING) and command.target == who
        if not (events or victim):
            return
        self.wounds += any(map(_is_wound, events))
        self.falls += any(event.what is EventKind.FELL for event in events)
        self.kills_declared += victim and isinstance(command, DeclareKill)
        blows = [deeds.deed_words(d, outcome.names) for d in outcome.deeds if d.target == who and d.damage]
        blows += [gm.event_words(event, outcome) for event in own if event.what is EventKind.SUFFERED]
        causes = map(with_full_stop, blows or [gm.sentence(entry)])
        words = " ".join([*causes, *(gm.event_words(event, outcome) for event in events)])
        near_death = victim or any(event.what in CLOSE_CALLS for event in events)
        self.injuries.append(Injury(entry.at, words, near_death, outcome.secret))


class CountChange(NamedTuple):
    entry: JournalEntry
    words: str
    before: int
    after: int

    @property
    def change(self) -> str:
        return signed_count(self.after - self.before)

    @property
    def author(self) -> str:
        return gm.author_words(self.entry.author)


def session_summaries(character: Character) -> list[SessionSummary]:
    """The sessions that they attended, newest first."""
    found = []
    for session, entries in _entries_by_session(character):
        found.append(summary := SessionSummary(session))
        for entry in entries:
            summary.add(entry, figure_id(character.pk))
    return found


def count_changes(
    character: Character, what: EventKind, thing: int
) -> list[tuple[GameSession, list[CountChange]]]:
    """Each change to one item or pool in play, newest first."""
    wanted = (what, figure_id(character.pk), thing)

    found = []
    for session, entries in _entries_by_session(character):
        changes = [
            CountChange(entry, _with_remarks(entry), event.before, event.after)
            for entry in reversed(entries)
            for event in entry.outcome.events
            if (event.what, event.who, event.thing) == wanted
        ]
        if changes:
            found.append((session, changes))
    return found


def _entries_by_session(character: Character) -> Iterator[tuple[GameSession, list[JournalEntry]]]:
    """Each session that the character attended, with the corrected entries that changed them."""
    who = figure_id(character.pk)
    rows = Entry.objects.filter(session__campaign=character.campaign_id)
    stored_corrections = storage.by_session(rows.filter(storage.of_kind(Correction)))
    found = {pk: CorrectionIndex.from_entries(entries) for pk, entries in stored_corrections.items()}
    indexes = defaultdict(CorrectionIndex, found)
    actions, named = rows.exclude(storage.of_kind(Correction)), storage.naming(who)

    # An arrival can hold hundreds of sheets, so it is counted and not read.
    attended = {
        pk
        for pk, number in actions.filter(named, storage.of_kind(Join)).values_list("session", "number")
        if number not in indexes[pk].struck_by
    }
    wanted = named & (storage.WITH_EVENTS | storage.of_kind(*KILLING))
    for pk, corrections in indexes.items():
        # An amendment can move a blow onto someone whom the entry didn't first name.
        if rejudged := [number for number, outcome in corrections.outcomes.items() if who in outcome.names]:
            wanted |= Q(session=pk, number__in=rejudged)
    entries = storage.by_session(actions.filter(wanted))

    for session in character.campaign.sessions.filter(pk__in=attended):
        corrections = indexes[session.pk]
        corrected = [
            replace(entry, command=action, outcome=corrections.outcome(entry))
            for entry in corrections.in_order(entries[session.pk])
            if (action := corrections.action(entry))
        ]
        yield session, corrected


def _is_wound(event: Event) -> bool:
    return event.what in (EventKind.HEALTH, EventKind.WOUNDS) and event.after < event.before


def _with_remarks(entry: JournalEntry) -> str:
    return " ".join([gm.sentence(entry), *sentences.for_command(entry.command, entry.outcome).remarks])
