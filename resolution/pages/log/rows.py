"""The log as a GM reads it: every entry, with what has since been done to it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.sheets.frozen.catalogue import FrozenMerit
from resolution.engine.commands import Correction
from resolution.engine.replay.entries import Line
from resolution.engine.replay.timeline import Timeline
from resolution.narration import gm
from resolution.narration.formatting import clock_in
from resolution.pages.corrections.words import dispute, subject
from resolution.play.items.rules import UseItem
from resolution.play.skills.rules import rescuers
from resolution.story.notes.rules import Note


class Rescue(NamedTuple):
    merit: FrozenMerit
    uses_left: int | None


@dataclass(frozen=True)
class LogRow:
    timeline: Timeline
    entered: Line
    notes: list[Line] = field(default_factory=list)

    @cached_property
    def line(self) -> Line:
        return self.timeline.as_it_stands(self.entered)

    @cached_property
    def telling(self) -> gm.Telling:
        command = self.line.command
        if not isinstance(command, Correction) or command.rejudge:
            return gm.tell(self.line)
        along = [n for n in command.along if not isinstance(self.timeline.line(n).command, Correction)]
        more = len(along) + len(self.line.outcome.also_struck)
        taken = (
            ngettext("%(count)d more entry goes with it.", "%(count)d more entries go with it.", more)
            % {"count": more},
        )
        about = subject(self.timeline, self.entered)
        return gm.Telling(gm.sentence(self.line), about, taken if more else ())

    @property
    def original(self) -> str:
        """How it first read, if it has been amended."""
        return gm.sentence(self.entered) if self.amended_by else ""

    @property
    def dispute(self) -> str:
        judged = self.timeline.disputed.get(self.entered.number)
        return dispute(self.line, judged) if judged else ""

    @property
    def struck_by(self) -> Line | None:
        return self.timeline.standing.struck_by.get(self.entered.number)

    @property
    def amended_by(self) -> Line | None:
        return self.timeline.standing.amended_by.get(self.entered.number)

    @property
    def is_pending(self) -> bool:
        """Whether its effect is waiting for the end of a round."""
        outcome, fights = self.line.outcome, self.timeline.state.fights.values()
        played = outcome.round and (outcome.round.fight, outcome.round.number)
        deeds = (deed for fight in fights if (fight.id, fight.round) == played for deed in fight.deeds)
        waits = bool(outcome.amount) or isinstance(self.line.command, UseItem)
        return waits and any(deed.by == self.line.actor and not deed.landed for deed in deeds)

    @property
    def is_correction(self) -> bool:
        return isinstance(self.entered.command, Correction)

    @property
    def can_correct(self) -> bool:
        return not (self.timeline.state.ended or self.struck_by or self.entered.command.is_fixed)

    @property
    def author(self) -> str:
        return gm.author_words(self.entered.author)

    @property
    def correction_note(self) -> str:
        correction = self.struck_by or self.amended_by
        if not correction:
            return ""
        pattern = (
            _("Struck by %(who)s at %(time)s") if self.struck_by else _("Amended by %(who)s at %(time)s")
        )
        time = clock_in(correction.at, self.timeline.span)
        return pattern % {"who": gm.author_words(correction.author), "time": time}

    @property
    def note_texts(self) -> list[str]:
        return [f"{gm.sentence(note)} ({gm.author_words(note.author)})" for note in reversed(self.notes)]

    @property
    def rescues(self) -> list[Rescue]:
        """The merits that could still turn this roll."""
        roll, actor = self.line.outcome.roll, self.timeline.state.figures.get(self.line.actor or "")
        if not (roll and actor and self.can_correct):
            return []
        return [Rescue(merit, actor.uses_left(merit)) for merit in rescuers(actor, roll)]


def log_rows(timeline: Timeline) -> Iterator[LogRow]:
    """Newest first. A note on an entry is shown with that entry too."""
    notes: defaultdict[int, list[Line]] = defaultdict(list)
    for line in reversed(timeline.lines):
        action = timeline.standing.action(line)
        if isinstance(action, Note) and action.entry:
            notes[action.entry].append(timeline.as_it_stands(line))
        yield LogRow(timeline, line, notes.pop(line.number, []))


def story_of_fight(timeline: Timeline, fight: int | None) -> Iterator[Line]:
    """The entries that count and were made in one fight, newest first."""
    newest_first = reversed(timeline.standing.in_order(timeline.lines) if fight else ())
    lines = (timeline.as_it_stands(line) for line in newest_first if timeline.standing.action(line))
    return (line for line in lines if line.outcome.round and line.outcome.round.fight == fight)
