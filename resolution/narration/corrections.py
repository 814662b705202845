"""What a correction would do, in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from resolution.narration import gm, refusals
from resolution.narration.words import STATUSES, clock, isolated, listed
from resolution.rules.commands import Correction
from resolution.rules.knock_on import KnockOn
from resolution.rules.refusals import Refusal
from resolution.rules.replay import Timeline
from resolution.rules.rulings import PHYSICAL
from resolution.rules.state import Figure, State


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
        *(words for old, new in knock_on.figures for words in _figure(old, new)),
        *_open_matters(before.state, after.state),
        *(_("%(entry)s would stand again.") % {"entry": _cite(after, number)} for number in knock_on.revived),
        *(
            _("%(entry)s would become: %(words)s")
            % {"entry": _cite(before, number), "words": gm.tell(after.as_it_stands(after.line(number)))}
            for number in knock_on.turned
        ),
    ]


def _cite(timeline: Timeline, number: int) -> str:
    line = timeline.as_it_stands(timeline.line(number))
    return _("“%(sentence)s” at %(time)s") % {
        "sentence": gm.sentence(line).rstrip("."),
        "time": clock(line.at),
    }


def _figure(old: Figure | None, new: Figure | None) -> Iterator[str]:
    either = new or old
    assert either
    name = isolated(either.name)
    if not (old and new) or old.present != new.present:
        here = new and new.present
        yield (
            _("%(name)s would be in the session.") if here else _("%(name)s would not be in the session.")
        ) % {"name": name}
        return

    def instead(pattern: str, was: object, now: object, **more: object) -> Iterator[str]:
        if was != now:
            yield pattern % {"name": name, "was": was, "now": now, **more}

    yield from instead(
        _("%(name)s would be %(now)s, not %(was)s."), STATUSES[old.status], STATUSES[new.status]
    )
    if old.sheet.dead == new.sheet.dead:
        yield from instead(_("%(name)s would have Health %(now)d, not %(was)d."), old.health, new.health)
    for attribute in PHYSICAL if old.sheet.wounds != new.sheet.wounds else ():
        was, now = old.sheet.current(attribute), new.sheet.current(attribute)
        yield from instead(_("%(name)s would have %(what)s %(now)d, not %(was)d."), was, now, what=attribute)
    used = (
        _("%(name)s would have had first aid.")
        if new.first_aid_used
        else _("%(name)s could still be given first aid.")
    )
    yield from instead(used, old.first_aid_used, new.first_aid_used)
    for merit in new.sheet.merits:
        pattern = _("%(name)s would have %(now)s uses of %(what)s left, not %(was)s.")
        yield from instead(pattern, old.uses_left(merit), new.uses_left(merit), what=isolated(merit.title))
    had, has = _possessions(old), _possessions(new)
    for pattern, things in (
        (_("%(name)s would have %(things)s."), has - had),
        (_("%(name)s would not have %(things)s."), had - has),
    ):
        if things:
            yield pattern % {"name": name, "things": listed(sorted(things))}
    yield from instead(
        _("%(name)s would have Defence %(now)d, not %(was)d."),
        old.sheet.defence.value,
        new.sheet.defence.value,
    )


def _possessions(figure: Figure) -> set[str]:
    sheet = figure.sheet
    return {each.name for things in (sheet.weapons, sheet.armour, sheet.conditions) for each in things}


def _open_matters(old: State, new: State) -> Iterator[str]:
    figures = {**old.figures, **new.figures}
    for pattern, whose in (
        (
            _("A kill declaration on %(name)s would be open."),
            new.declarations.keys() - old.declarations.keys(),
        ),
        (
            _("No kill declaration on %(name)s would be open."),
            old.declarations.keys() - new.declarations.keys(),
        ),
        (_("%(name)s would be in medlab."), new.treatments.keys() - old.treatments.keys()),
        (_("%(name)s would not be in medlab."), old.treatments.keys() - new.treatments.keys()),
    ):
        yield from (pattern % {"name": isolated(figures[who].name)} for who in sorted(whose))


# Released names, kept for programs that use them.
Casualty = StruckEntry
