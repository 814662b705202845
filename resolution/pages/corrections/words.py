"""What a correction would do, in plain words."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from resolution.engine.commands import Correction
from resolution.engine.outcomes import Outcome
from resolution.engine.refusals import Refusal
from resolution.engine.replay.entries import JournalEntry
from resolution.engine.replay.previews import CorrectionPreview
from resolution.engine.replay.timeline import Timeline
from resolution.narration import differences, gm, refusals
from resolution.narration.formatting import clock_in
from resolution.narration.sentences import Wording, wording


@wording
def correction(command: Correction, outcome: Outcome) -> Wording:
    if command.rejudge:
        sentence = _("From entry %(entry)d on, this version’s rules are accepted.")
    elif command.before:
        sentence = _("Entry %(entry)d arrived late, and counts before entry %(before)d.")
    elif command.undo:
        sentence = _("Entry %(entry)d is undone.")
    elif command.replacement:
        sentence = _("Entry %(entry)d is amended.")
    else:
        sentence = _("Entry %(entry)d is struck.")
    return Wording(sentence)


@dataclass(frozen=True)
class StruckEntry:
    """A later entry that would be struck."""

    number: int
    words: str
    refusal: Refusal


def struck_entries(preview: CorrectionPreview) -> list[StruckEntry]:
    # Translators: sentence is an entry of the log. reason is a whole sentence.
    pattern = _("“%(sentence)s” at %(time)s would be struck. %(reason)s")
    return [
        StruckEntry(number, pattern % _cite(preview.before, number, reason=refusals.reason(why)), why)
        for number, why in sorted(preview.outcome.also_struck.items())
    ]


def kept_entries(preview: CorrectionPreview) -> list[tuple[str, str]]:
    """The overrules that the GM has chosen so far, each as its form value and its words."""
    correction = preview.after.entries[-1].command
    assert isinstance(correction, Correction)
    pattern, before = _("Keep “%(sentence)s” at %(time)s, overruling: %(rule)s"), preview.before
    return [
        (
            f"{number}:{code}",
            pattern % _cite(before, number, rule=refusals.rule(code, before.entry(number).command)),
        )
        for number, codes in correction.keep.items()
        for code in codes
    ]


def effects(preview: CorrectionPreview) -> list[str]:
    before, after = preview.before, preview.after
    return [
        *differences.between(before.state, after.state),
        *_reworded(preview),
        *(
            _("“%(sentence)s” at %(time)s would count again.") % _cite(after, number)
            for number in preview.revived
        ),
        *(
            _would_become(before, number, gm.describe(after.as_corrected(after.entry(number))))
            for number in preview.turned
        ),
    ]


def late_entry_effects(preview: CorrectionPreview) -> list[str]:
    """The late entry as it would read, and then all that it would change."""
    after = preview.after
    own = gm.describe(after.as_corrected(after.entry(preview.before.revision + 1)))
    states = differences.between(preview.before.state, after.state)
    return [own.sentence, *states, *(struck.words for struck in struck_entries(preview))]


def corrected_entry_text(timeline: Timeline, entry: JournalEntry) -> str:
    """The entry that a correction was aimed at, and for an amendment what it became."""
    correction = entry.command
    assert isinstance(correction, Correction)
    aimed_at = timeline.entry(correction.entry)
    if isinstance(aimed_at.command, Correction):
        return f"{gm.sentence(aimed_at)} {corrected_entry_text(timeline, aimed_at)}"
    was = timeline.as_at_revision(aimed_at, entry.number - 1)
    if not correction.replacement:
        return gm.sentence(was)
    now = timeline.as_at_revision(aimed_at, entry.number)
    # The shortest words that tell the two apart.
    old, new = gm.sentence(was), gm.sentence(now)
    if old == new:
        old, new = str(gm.describe(was)), str(gm.describe(now))
    # Translators: old and new are whole sentences.
    words = [old if old == new else _("Was: %(old)s Now: %(new)s") % {"old": old, "new": new}]
    if was.outcome.secret != now.outcome.secret:
        words.append(_("It is secret now.") if now.outcome.secret else _("It is no longer secret."))
    return " ".join(words)


def dispute(entry: JournalEntry, judged: Outcome | Refusal) -> str:
    """How today's rules judge an entry, where that isn't its stored outcome."""
    if isinstance(judged, Refusal):
        pattern = _("This version’s rules refuse it, so it has no effect. %(reason)s")
        return pattern % {"reason": refusals.reason(judged)}
    words = [str(gm.describe(replace(entry, outcome=judged)))]
    if judged.secret != entry.outcome.secret:
        words.append(_("It is secret.") if judged.secret else _("It is not secret."))
    return _("By this version’s rules: %(words)s") % {"words": " ".join(words)}


def _reworded(preview: CorrectionPreview) -> list[str]:
    """Rolls that would read differently. The state doesn't show all of those: a finished task isn't in it."""
    before, after = preview.before, preview.after
    pairs = (
        (before.as_corrected(before.entry(number)), after.as_corrected(after.entry(number)))
        for number in sorted(preview.outcome.rejudged.keys() - {*preview.turned, *preview.revived})
    )
    return [
        _would_become(before, old.number, gm.sentence(new))
        for old, new in pairs
        if new.outcome.verdict and gm.sentence(old) != gm.sentence(new)
    ]


def _would_become(timeline: Timeline, number: int, words: object) -> str:
    return _("“%(sentence)s” at %(time)s would become: %(words)s") % _cite(timeline, number, words=words)


def _cite(timeline: Timeline, number: int, **more: object) -> dict[str, object]:
    """The values for a sentence that quotes an entry."""
    entry = timeline.as_corrected(timeline.entry(number))
    return {"sentence": gm.sentence(entry).rstrip("."), "time": clock_in(entry.at, timeline.span), **more}
