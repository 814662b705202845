"""A session retold, for its GMs or for the whole club.

The players' version is built up from what is known to be safe, never by taking secrets out of the GM's.
Like a phone's own log, it says who fell, but not who did it or why.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.common.search import search_key
from resolution.engine.commands import Correction, FigureId
from resolution.engine.outcomes import Event, Happened
from resolution.engine.replay.entries import Line
from resolution.engine.replay.timeline import Timeline
from resolution.engine.state import Figure, State
from resolution.narration import deeds, gm, sentences
from resolution.narration.formatting import isolated, signed_count, with_full_stop
from resolution.narration.sentences import InRecap
from resolution.play.fights.rules import StartFight

TURNS = (Happened.FELL, Happened.WOKE, Happened.DIED, Happened.REVIVED)
# Players are told of a waking or a revival only if they were told of the fall or the death.
UNDOES = {Happened.WOKE: Happened.FELL, Happened.REVIVED: Happened.DIED}


class RecapItem(NamedTuple):
    at: datetime
    words: str
    secret: bool = False
    entry: int = 0
    """0 for a fight."""
    events: tuple[Event, ...] = ()


class Turn(NamedTuple):
    """Someone falls, wakes or dies."""

    at: datetime
    what: Happened
    who: FigureId
    name: str


@dataclass
class FightSummary:
    name: str
    start: datetime
    end: datetime
    rounds: int = 1
    fighters: dict[FigureId, str] = field(default_factory=dict)

    @property
    def words(self) -> str:
        pattern = ngettext(
            "%(fight)s: %(rounds)d round, with %(fighters)s.",
            "%(fight)s: %(rounds)d rounds, with %(fighters)s.",
            self.rounds,
        )
        fighters = ", ".join(map(isolated, self.fighters.values()))
        return pattern % {"fight": isolated(self.name), "rounds": self.rounds, "fighters": fighters}


def attendees(state: State) -> list[Figure]:
    """The players' characters who were there, if only for a while."""
    return sorted((f for f in state.figures.values() if not f.sheet.npc), key=lambda f: search_key(f.name))


class Recap:
    def __init__(self, timeline: Timeline, *, for_players: bool) -> None:
        self.for_players = for_players
        self.attended = [figure.name for figure in attendees(timeline.state)]
        self.turns: list[Turn] = []
        self._fights: dict[int, FightSummary] = {}
        self._story: list[RecapItem | FightSummary] = []
        self._last_turn: dict[FigureId, Turn] = {}
        self._unseen = self._hidden_in(timeline)
        self._secret_fights: set[int] = set()
        # A round's summary doesn't mark which of its deeds were secret: by fight, round and target.
        self._secretly_reached: set[tuple[int, int, FigureId]] = set()
        self._gains: defaultdict[FigureId, Counter[str]] = defaultdict(Counter)
        self._figures = timeline.state.figures
        self._lines = timeline.lines
        for line in timeline.story():
            self._read(line)

    def caught_up(self, timeline: Timeline) -> "Recap":
        """This one, changed in place, if the timeline only adds to its story. Otherwise a new one."""
        known, new = timeline.lines[: len(self._lines)], timeline.lines[len(self._lines) :]
        corrected = any(isinstance(line.command, Correction) for line in new)
        if known != self._lines or corrected or self._hidden_in(timeline) != self._unseen:
            return Recap(timeline, for_players=self.for_players)
        self.attended = [figure.name for figure in attendees(timeline.state)]
        self._figures, self._lines = timeline.state.figures, timeline.lines
        for line in new:
            self._read(line)
        return self

    @property
    def span(self) -> tuple[datetime, datetime]:
        return self._lines[0].at, self._lines[-1].at

    @property
    def fights(self) -> list[FightSummary]:
        return [fight for fight in self._fights.values() if fight.fighters]

    @property
    def story(self) -> list[RecapItem]:
        return [
            RecapItem(each.start, each.words) if isinstance(each, FightSummary) else each
            for each in self._story
            if isinstance(each, RecapItem) or each.fighters
        ]

    @property
    def dead(self) -> list[str]:
        return [turn.name for turn in self._last_turn.values() if turn.what is Happened.DIED]

    @property
    def gains(self) -> list[tuple[str, str]]:
        """For GMs: each character whose items changed, with the difference in each."""
        found = {
            who: [f"{isolated(item)} {signed_count(gain)}" for item, gain in sorted(gains.items()) if gain]
            for who, gains in self._gains.items()
        }
        named = [(self._figures[who].name, ", ".join(changes)) for who, changes in found.items() if changes]
        return sorted(named, key=lambda each: search_key(each[0]))

    def _hidden_in(self, timeline: Timeline) -> set[FigureId]:
        return {f.id for f in timeline.state.figures.values() if f.hidden and self.for_players}

    def _read(self, line: Line) -> None:
        if self.for_players and self._is_secret(line):
            if (fought := line.outcome.round) and (line.outcome.roll or line.outcome.amount):
                self._secretly_reached |= {
                    (fought.fight, fought.number, who) for who in line.command.subjects
                }
            return
        self._follow_fight(line)
        for event in () if self.for_players else line.outcome.events:
            if event.what is Happened.ITEMS:
                self._gains[event.who][event.attribute] += event.after - event.before
        events = list(self._turning(line))
        told = self._for_players(line) if self.for_players else _for_gms(line, events)
        if words := " ".join([*told, *(gm.event_words(event, line.outcome) for event in events)]):
            self._story.append(RecapItem(line.at, words, line.outcome.secret, line.number, tuple(events)))

    def _is_secret(self, line: Line) -> bool:
        fought = line.outcome.round
        if isinstance(line.command, StartFight) and line.command.secret:
            self._secret_fights.add(line.number)
        if not fought:
            return line.outcome.secret
        if line.command.is_secret or fought.fight in self._secret_fights:
            return True
        # Any other secret in a fight comes from a hidden NPC, and ends when they are revealed.
        # A round's end is told without the falls that secret deeds caused.
        hides_someone = line.outcome.secret and bool(self._unseen & line.outcome.names.keys())
        return hides_someone and not line.command.ends_round

    def _follow_fight(self, line: Line) -> None:
        if not (fought := line.outcome.round):
            return
        if fought.fight not in self._fights:
            # Players are not told the name of a fight that began with a hidden NPC.
            secret = self.for_players and line.outcome.secret
            name = fought.name if isinstance(line.command, StartFight) and not secret else ""
            self._fights[fought.fight] = FightSummary(name or _("A fight"), line.at, line.at)
            self._story.append(self._fights[fought.fight])
        fight = self._fights[fought.fight]
        fight.end = line.at
        if any(deed.by not in self._unseen for deed in line.outcome.deeds):
            fight.rounds = fought.number
        # The end of a round names everyone who acted in it, secretly or not.
        if not line.command.ends_round:
            fight.fighters |= {who: n for who, n in line.outcome.names.items() if who not in self._unseen}

    def _turning(self, line: Line) -> Iterator[Event]:
        fought = line.outcome.round
        for event in line.outcome.events:
            if event.what not in TURNS or event.who in self._unseen:
                continue
            if fought and (fought.fight, fought.number, event.who) in self._secretly_reached:
                continue
            last = self._last_turn.get(event.who)
            if self.for_players and event.what in UNDOES and not (last and last.what is UNDOES[event.what]):
                continue
            self._last_turn[event.who] = Turn(line.at, event.what, event.who, line.outcome.names[event.who])
            self.turns.append(self._last_turn[event.who])
            yield event

    def _for_players(self, line: Line) -> Iterator[str]:
        if _in_recap(line) is InRecap.FOR_EVERYONE and not self._unseen & line.outcome.names.keys():
            yield gm.public_sentence(line)


def _for_gms(line: Line, events: list[Event]) -> Iterator[str]:
    outcome, turned = line.outcome, {event.who for event in events}
    if outcome.deeds:
        telling = (deed for deed in outcome.deeds if deed.target in turned and (deed.damage or deed.healing))
        yield from (deeds.deed_words(deed, outcome.names) for deed in telling)
    elif suffered := [event for event in outcome.events if event.what is Happened.SUFFERED]:
        yield from (gm.event_words(event, outcome) for event in suffered if event.who in turned)
    elif events or _in_recap(line) is not InRecap.NO:
        yield with_full_stop(gm.sentence(line))


def _in_recap(line: Line) -> InRecap:
    return sentences.of(line.command, line.outcome).recap
