"""What a correction would do, in plain words."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from resolution.engine.commands import Correction
from resolution.engine.outcomes import Outcome
from resolution.engine.refusals import Refusal
from resolution.engine.replay.entries import Line
from resolution.engine.replay.previews import KnockOn
from resolution.engine.replay.timeline import Timeline
from resolution.narration import differences, gm, refusals
from resolution.narration.formatting import clock_in
from resolution.narration.sentences import InRecap, Wording, wording


@wording
def correction(command: Correction, outcome: Outcome) -> Wording:
    if command.rejudge:
        sentence = _("From entry %(entry)d on, this version’s rules are accepted.")
    elif command.before:
        sentence = _("Entry %(entry)d arrived late, and counts before entry %(before)d.")
    elif command.undo:
        sentence = _("Entry %(entry)d is undone.")
    else:
        sentence = (
            _("Entry %(entry)d is amended.") if command.replacement else _("Entry %(entry)d is struck.")
        )
    return Wording(sentence, InRecap.NO, None)


@dataclass(frozen=True)
class StruckEntry:
    """A later entry that would be struck."""

    number: int
    words: str
    refusal: Refusal


def casualties(knock_on: KnockOn) -> list[StruckEntry]:
    pattern = _("%(entry)s would be struck. %(reason)s")
    return [
        StruckEntry(
            number, pattern % {"entry": _cite(knock_on.before, number), "reason": refusals.reason(why)}, why
        )
        for number, why in sorted(knock_on.outcome.also_struck.items())
    ]


def kept(knock_on: KnockOn) -> list[tuple[str, str]]:
    """The overrules that the GM has chosen so far, each as its form value and its words."""
    correction = knock_on.after.lines[-1].command
    assert isinstance(correction, Correction)
    pattern = _("Keep %(entry)s, overruling: %(rule)s")
    return [
        (
            f"{number}:{code}",
            pattern % {"entry": _cite(knock_on.before, number), "rule": refusals.RULES[code]},
        )
        for number, codes in correction.keep.items()
        for code in codes
    ]


def effects(knock_on: KnockOn) -> list[str]:
    before, after = knock_on.before, knock_on.after
    return [
        *differences.between(before.state, after.state),
        *_reworded(knock_on),
        *(_("%(entry)s would stand again.") % {"entry": _cite(after, number)} for number in knock_on.revived),
        *(
            _("%(entry)s would become: %(words)s")
            % {"entry": _cite(before, number), "words": gm.tell(after.as_it_stands(after.line(number)))}
            for number in knock_on.turned
        ),
    ]


def of_late_entry(knock_on: KnockOn) -> list[str]:
    """The late entry as it would read, and then all that it would change."""
    after = knock_on.after
    own = gm.tell(after.as_it_stands(after.line(knock_on.before.revision + 1)))
    states = differences.between(knock_on.before.state, after.state)
    return [own.sentence, *states, *(struck.words for struck in casualties(knock_on))]


def subject(timeline: Timeline, line: Line) -> str:
    """The entry that a correction was aimed at, and for an amendment what it became."""
    correction = line.command
    assert isinstance(correction, Correction)
    aimed_at = timeline.line(correction.entry)
    if isinstance(aimed_at.command, Correction):
        return f"{gm.sentence(aimed_at)} {subject(timeline, aimed_at)}"
    was = timeline.as_it_stood(aimed_at, line.number - 1)
    if not correction.replacement:
        return gm.sentence(was)
    now = timeline.as_it_stood(aimed_at, line.number)
    # The shortest words that tell the two apart.
    old, new = gm.sentence(was), gm.sentence(now)
    if old == new:
        old, new = str(gm.tell(was)), str(gm.tell(now))
    words = [old if old == new else _("Was: %(old)s Now: %(new)s") % {"old": old, "new": new}]
    if was.outcome.secret != now.outcome.secret:
        words.append(_("It is secret now.") if now.outcome.secret else _("It is no longer secret."))
    return " ".join(words)


def dispute(line: Line, judged: Outcome | Refusal) -> str:
    """How today's rules judge an entry, where that isn't its stored outcome."""
    if isinstance(judged, Refusal):
        pattern = _("This version’s rules refuse it, so it has no effect. %(reason)s")
        return pattern % {"reason": refusals.reason(judged)}
    words = [str(gm.tell(replace(line, outcome=judged)))]
    if judged.secret != line.outcome.secret:
        words.append(_("It is secret.") if judged.secret else _("It is not secret."))
    return _("By this version’s rules: %(words)s") % {"words": " ".join(words)}


def _reworded(knock_on: KnockOn) -> list[str]:
    """Rolls that would read differently. The state doesn't show all of those: a finished task isn't in it."""
    before, after = knock_on.before, knock_on.after
    pairs = (
        (before.as_it_stands(before.line(number)), after.as_it_stands(after.line(number)))
        for number in sorted(knock_on.outcome.rejudged.keys() - {*knock_on.turned, *knock_on.revived})
    )
    return [
        _("%(entry)s would become: %(words)s")
        % {"entry": _cite(before, old.number), "words": gm.sentence(new)}
        for old, new in pairs
        if new.outcome.verdict and gm.sentence(old) != gm.sentence(new)
    ]


def _cite(timeline: Timeline, number: int) -> str:
    line = timeline.as_it_stands(timeline.line(number))
    return _("“%(sentence)s” at %(time)s") % {
        "sentence": gm.sentence(line).rstrip("."),
        "time": clock_in(line.at, timeline.span),
    }
