"""What a correction would change, for a GM to see before it is made."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from resolution.engine import differences
from resolution.engine.commands import Command, Correction
from resolution.engine.outcomes import EventKind, Outcome
from resolution.engine.replay.timeline import Timeline
from resolution.engine.state import Figure

_CHANGES_OF_AMOUNT = (EventKind.HEALTH, EventKind.WOUNDS, EventKind.ITEMS, EventKind.POOL)


@dataclass(frozen=True, slots=True)
class CorrectionPreview:
    before: Timeline
    after: Timeline
    revived: tuple[int, ...]
    """Other entries that would no longer be struck."""
    turned: tuple[int, ...]
    """Other entries that would end differently: a hit that misses, a fall that doesn't happen."""
    figures: tuple[tuple[Figure | None, Figure | None], ...]

    @classmethod
    def between(cls, before: Timeline, after: Timeline) -> Self:
        """`after` is `before` with one correction, or with a late entry and the correction that moves it."""
        entry = after.entries[-1]
        assert isinstance(entry.command, Correction)
        own = _targeted_entries(after, entry.command)
        revived = sorted(before.corrections.struck_by.keys() - after.corrections.struck_by.keys() - own)
        turned = [
            number
            for number, outcome in entry.outcome.rejudged.items()
            if number not in own
            and _main_result(outcome) != _main_result(before.corrections.outcome(before.entry(number)))
        ]
        old, new = before.state.figures, after.state.figures
        figures = [(old.get(who), new.get(who)) for who in {**old, **new} if old.get(who) != new.get(who)]
        return cls(
            before,
            after,
            tuple(number for number in revived if after.corrections.action(after.entry(number))),
            tuple(number for number in turned if number not in revived),
            tuple(figures),
        )

    @property
    def outcome(self) -> Outcome:
        return self.after.entries[-1].outcome

    @property
    def needs_confirming(self) -> bool:
        correction = self.after.entries[-1].command
        if isinstance(correction, Correction) and correction.rejudge:
            # It changes the state only if it overrules something.
            return bool(correction.keep)
        kills = any(new and new.sheet.dead and not (old and old.sheet.dead) for old, new in self.figures)
        return bool(self.outcome.also_struck or self.revived or self.turned or kills)

    @property
    def digest(self) -> str:
        """Used to refuse a stale preview. Play that doesn't affect the preview doesn't change it."""
        struck = sorted((number, refusal.code) for number, refusal in self.outcome.also_struck.items())
        turned = [(number, _main_result(self.outcome.rejudged[number])) for number in self.turned]
        changes = list(differences.changed_values(self.before.state, self.after.state))
        shown = (struck, self.revived, turned, self.figures, changes)
        return sha256(repr(shown).encode()).hexdigest()[:20]


def _targeted_entries(timeline: Timeline, correction: Correction) -> set[int]:
    """The entries that a correction is aimed at, through any corrections that it undoes."""
    reach: set[int] = set()
    aimed: Command = correction
    while isinstance(aimed, Correction):
        reach |= {aimed.entry, *aimed.along}
        aimed = timeline.entry(aimed.entry).command
    return reach


def _main_result(outcome: Outcome) -> object:
    return outcome.verdict, [
        (event.what, event.who) for event in outcome.events if event.what not in _CHANGES_OF_AMOUNT
    ]
