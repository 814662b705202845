"""The log, as a prop may know it."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from django.utils.translation import get_language

from characters.models import Prop
from resolution.api import schemas
from resolution.history.recap import Recap, RecapItem
from resolution.narration import gm
from resolution.rules.commands import Correction
from resolution.rules.outcomes import Event
from resolution.rules.replay import Timeline
from resolution.rules.standing import Line
from resolution.screens.log import LogRow

RECAPS_KEPT = 8

_recaps: dict[tuple[int, str], Recap] = {}


def after(prop: Prop, timeline: Timeline, number: int) -> Iterator[schemas.Entry]:
    if prop.reads_secrets:
        return (_whole(timeline, line) for line in timeline.lines[number:])
    return _public(prop, timeline, number) if number < timeline.revision else iter(())


def made_by(prop: Prop, timeline: Timeline, line: Line) -> schemas.Entry:
    """A prop's own entry. Without secrets, it learns what the characters in sight would feel."""
    if prop.reads_secrets:
        return _whole(timeline, line)
    in_sight = {who for who, figure in timeline.state.figures.items() if not figure.hidden}
    felt = [event for event in line.outcome.events if event.is_felt and event.who in in_sight]
    words = " ".join(gm.event_words(event, line.outcome) for event in felt)
    verdict = None if line.outcome.secret else line.outcome.verdict
    return _entry(line, words, felt).model_copy(update={"verdict": verdict})


def _whole(timeline: Timeline, entered: Line) -> schemas.Entry:
    row = LogRow(timeline, entered)
    line = row.line
    return _entry(line, str(row.telling), line.outcome.events).model_copy(
        update={
            "verdict": line.outcome.verdict,
            "stands": not row.struck_by,
            "author": row.author,
            "secret": line.outcome.secret,
            # Whole sheets and catalogues would make a page huge, and `characters` has them.
            "data": {name: value for name, value in asdict(line.command).items() if name not in _BULKY},
        }
    )


_BULKY = ("sheet", "sheets", "filed", "catalogue", "replacement")


def _public(prop: Prop, timeline: Timeline, number: int) -> Iterator[schemas.Entry]:
    """What the players' recap tells, and the corrections of entries that were not secret."""
    told = {item.entry: item for item in _story(prop.campaign_id, timeline)}
    for line in timeline.lines[number:]:
        if item := told.get(line.number):
            # How someone fell or died is not public, so the kind is not either.
            kind = {"kind": "turn"} if item.events else {}
            yield _entry(line, item.words, item.events).model_copy(update=kind)
        elif isinstance(line.command, Correction) and not timeline.line(line.command.entry).outcome.secret:
            yield _entry(line, gm.sentence(line), ())


def _story(campaign: int, timeline: Timeline) -> list[RecapItem]:
    """A bot asks after every entry, so the recap is kept, and reads only what is new."""
    name = campaign, get_language()
    # Taken out while it changes, so that no other thread can have it.
    known = _recaps.pop(name, None)
    recap = known.caught_up(timeline) if known else Recap(timeline, for_players=True)
    story = recap.story
    if len(_recaps) >= RECAPS_KEPT:
        _recaps.clear()
    _recaps[name] = recap
    return story


def _entry(line: Line, words: str, events: Iterable[Event]) -> schemas.Entry:
    return schemas.Entry(
        number=line.number,
        at=line.at,
        kind=line.command.kind,
        words=words,
        events=[schemas.Event(what=e.what, who=e.who, before=e.before, after=e.after) for e in events],
        corrects=line.command.entry if isinstance(line.command, Correction) else None,
    )
