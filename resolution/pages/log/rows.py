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
from resolution.engine.replay.entries import JournalEntry
from resolution.engine.replay.timeline import Timeline
from resolution.narration import gm
from resolution.narration.formatting import clock_in
from resolution.pages.corrections.words import corrected_entry_text, dispute
from resolution.play.items.rules import UseItem
from resolution.play.skills.rules import merits_that_could_turn
from resolution.story.notes.rules import Note


class MeritOption(NamedTuple):
    merit: FrozenMerit
    uses_left: int | None


@dataclass(frozen=True)
class LogRow:
    timeline: Timeline
    as_entered: JournalEntry
    notes: list[JournalEntry] = field(default_factory=list)

    @cached_property
    def entry(self) -> JournalEntry:
        return self.timeline.as_corrected(self.as_entered)

    @cached_property
    def text(self) -> gm.EntryText:
        command = self.entry.command
        if not isinstance(command, Correction) or command.rejudge:
            return gm.describe(self.entry)
        along = [n for n in command.along if not isinstance(self.timeline.entry(n).command, Correction)]
        more = len(along) + len(self.entry.outcome.also_struck)
        pattern = ngettext("%(count)d more entry goes with it.", "%(count)d more entries go with it.", more)
        about = corrected_entry_text(self.timeline, self.as_entered)
        return gm.EntryText(gm.sentence(self.entry), about, (pattern % {"count": more},) if more else ())

    @property
    def original(self) -> str:
        """How it first read, if it has been amended."""
        return gm.sentence(self.as_entered) if self.amended_by else ""

    @property
    def dispute(self) -> str:
        judged = self.timeline.disputed.get(self.as_entered.number)
        return dispute(self.entry, judged) if judged else ""

    @property
    def struck_by(self) -> JournalEntry | None:
        return self.timeline.corrections.struck_by.get(self.as_entered.number)

    @property
    def amended_by(self) -> JournalEntry | None:
        return self.timeline.corrections.amended_by.get(self.as_entered.number)

    @property
    def is_pending(self) -> bool:
        """Whether its effect is waiting for the end of a round."""
        outcome, fights = self.entry.outcome, self.timeline.state.fights.values()
        played = outcome.round and (outcome.round.fight, outcome.round.number)
        deeds = (deed for fight in fights if (fight.id, fight.round) == played for deed in fight.deeds)
        waits = bool(outcome.amount) or isinstance(self.entry.command, UseItem)
        return waits and any(deed.by == self.entry.actor and not deed.landed for deed in deeds)

    @property
    def is_correction(self) -> bool:
        return isinstance(self.as_entered.command, Correction)

    @property
    def can_correct(self) -> bool:
        return not (self.timeline.state.ended or self.struck_by or self.as_entered.command.is_fixed)

    @property
    def author(self) -> str:
        return gm.author_words(self.as_entered.author)

    @property
    def correction_note(self) -> str:
        correction = self.struck_by or self.amended_by
        if not correction:
            return ""
        if correction.author.name:
            struck, amended = _("Struck by %(who)s at %(time)s"), _("Amended by %(who)s at %(time)s")
        elif correction.author.player:
            struck, amended = _("Struck by the player at %(time)s"), _("Amended by the player at %(time)s")
        else:
            struck, amended = _("Struck by the desk at %(time)s"), _("Amended by the desk at %(time)s")
        facts = {
            "who": gm.author_words(correction.author),
            "time": clock_in(correction.at, self.timeline.span),
        }
        return (struck if self.struck_by else amended) % facts

    @property
    def note_texts(self) -> list[str]:
        return [f"{gm.sentence(note)} ({gm.author_words(note.author)})" for note in reversed(self.notes)]

    @property
    def merit_options(self) -> list[MeritOption]:
        """The merits that could still turn this roll."""
        roll, actor = self.entry.outcome.roll, self.timeline.state.figures.get(self.entry.actor or "")
        if not (roll and actor and self.can_correct):
            return []
        return [MeritOption(merit, actor.uses_left(merit)) for merit in merits_that_could_turn(actor, roll)]


def log_rows(timeline: Timeline) -> Iterator[LogRow]:
    """Newest first. A note on an entry is shown with that entry too."""
    notes: defaultdict[int, list[JournalEntry]] = defaultdict(list)
    for entry in reversed(timeline.entries):
        action = timeline.corrections.action(entry)
        if isinstance(action, Note) and action.entry:
            notes[action.entry].append(timeline.as_corrected(entry))
        yield LogRow(timeline, entry, notes.pop(entry.number, []))


def entries_in_fight(timeline: Timeline, fight: int | None) -> Iterator[JournalEntry]:
    """The entries that count and were made in one fight, newest first."""
    newest_first = reversed(timeline.corrections.in_order(timeline.entries) if fight else ())
    entries = (timeline.as_corrected(entry) for entry in newest_first if timeline.corrections.action(entry))
    return (entry for entry in entries if entry.outcome.round and entry.outcome.round.fight == fight)
