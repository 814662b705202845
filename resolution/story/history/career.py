"""One character across every session. None is loaded whole: the database finds the entries that matter."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from characters.models import Character
from resolution.engine.commands import Correction, FigureId
from resolution.engine.outcomes import Event, Happened
from resolution.engine.replay.corrections import Standing
from resolution.engine.replay.entries import Line
from resolution.engine.state import figure_id
from resolution.journal import storage
from resolution.models import Entry, GameSession
from resolution.narration import deeds, gm, sentences
from resolution.narration.formatting import signed_count, with_full_stop
from resolution.play.cast.rules import Join
from resolution.play.death.rules import ConfirmKill, DeclareKill, InterruptKill

KILLING = (DeclareKill, InterruptKill, ConfirmKill)
CLOSE_CALLS = (Happened.FELL, Happened.DIED, Happened.REVIVED, Happened.LAPSED)


class Scar(NamedTuple):
    at: datetime
    words: str
    near_death: bool
    secret: bool


@dataclass
class Evening:
    session: GameSession
    scars: list[Scar] = field(default_factory=list)
    wounds: int = 0
    falls: int = 0
    kills_declared: int = 0

    def add(self, line: Line, who: FigureId) -> None:
        command, outcome = line.command, line.outcome
        own = [event for event in outcome.events if event.who == who]
        events = [event for event in own if _is_wound(event) or event.what in CLOSE_CALLS]
        victim = isinstance(command, KILLING) and command.target == who
        if not (events or victim):
            return
        self.wounds += any(map(_is_wound, events))
        self.falls += any(event.what is Happened.FELL for event in events)
        self.kills_declared += victim and isinstance(command, DeclareKill)
        blows = [deeds.deed_words(d, outcome.names) for d in outcome.deeds if d.target == who and d.damage]
        blows += [gm.event_words(event, outcome) for event in own if event.what is Happened.SUFFERED]
        causes = map(with_full_stop, blows or [gm.sentence(line)])
        words = " ".join([*causes, *(gm.event_words(event, outcome) for event in events)])
        near_death = victim or any(event.what in CLOSE_CALLS for event in events)
        self.scars.append(Scar(line.at, words, near_death, outcome.secret))


class Movement(NamedTuple):
    """One change to a count."""

    line: Line
    words: str
    before: int
    after: int

    @property
    def change(self) -> str:
        return signed_count(self.after - self.before)

    @property
    def author(self) -> str:
        return gm.author_words(self.line.author)


def evenings(character: Character) -> list[Evening]:
    """The sessions that they attended, newest first."""
    found = []
    for session, lines in _eventful(character):
        found.append(evening := Evening(session))
        for line in lines:
            evening.add(line, figure_id(character.pk))
    return found


def of_count(character: Character, what: Happened, thing: int) -> list[tuple[GameSession, list[Movement]]]:
    """Each change to one item or pool in play, newest first."""
    wanted = (what, figure_id(character.pk), thing)

    def movements(lines: list[Line]) -> list[Movement]:
        return [
            Movement(
                line,
                " ".join([gm.sentence(line), *sentences.of(line.command, line.outcome).remarks]),
                event.before,
                event.after,
            )
            for line in reversed(lines)
            for event in line.outcome.events
            if (event.what, event.who, event.thing) == wanted
        ]

    return [(session, found) for session, lines in _eventful(character) if (found := movements(lines))]


def _eventful(character: Character) -> Iterator[tuple[GameSession, list[Line]]]:
    """Each session attended, with the entries that changed them, as corrections have left those."""
    who = figure_id(character.pk)
    entries = Entry.objects.filter(session__campaign=character.campaign_id)
    corrections = storage.by_session(entries.filter(storage.of_kind(Correction)))
    standings = defaultdict(Standing, {pk: Standing.of(lines) for pk, lines in corrections.items()})
    actions, named = entries.exclude(storage.of_kind(Correction)), storage.naming(who)

    # An arrival can hold hundreds of sheets, so it is counted and not read.
    attended = {
        pk
        for pk, number in actions.filter(named, storage.of_kind(Join)).values_list("session", "number")
        if number not in standings[pk].struck_by
    }
    telling = named & (storage.WITH_EVENTS | storage.of_kind(*KILLING))
    for pk, standing in standings.items():
        # An amendment can move a blow onto someone whom the entry didn't first name.
        if rejudged := [number for number, outcome in standing.outcomes.items() if who in outcome.names]:
            telling |= Q(session=pk, number__in=rejudged)
    lines = storage.by_session(actions.filter(telling))

    for session in character.campaign.sessions.filter(pk__in=attended):
        standing = standings[session.pk]
        yield (
            session,
            [
                replace(line, command=action, outcome=standing.outcome(line))
                for line in standing.in_order(lines[session.pk])
                if (action := standing.action(line))
            ],
        )


def _is_wound(event: Event) -> bool:
    return event.what in (Happened.HEALTH, Happened.WOUNDS) and event.after < event.before
