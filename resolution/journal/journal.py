"""The one writer of entries, and the current state of play."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from threading import RLock

from django.contrib.auth.models import User
from django.db import transaction

from characters.models import Player, Prop
from resolution import clock, live
from resolution.engine.commands import Command, Correction
from resolution.engine.refusals import Code, Refused
from resolution.engine.replay import late_taps
from resolution.engine.replay.entries import BEFORE_VALUES, Author, Line
from resolution.engine.replay.late_taps import Late
from resolution.engine.replay.previews import KnockOn
from resolution.engine.replay.timeline import Timeline
from resolution.journal import changed_topics, linked_rows, storage
from resolution.models import GameSession

Actor = User | Player | Prop | None
Plan = Callable[[Timeline], Iterable[Command | Late]]

SESSIONS_IN_MEMORY = 16

_timelines: dict[tuple[int, datetime, int], Timeline] = {}
_remembering = RLock()
_loading = RLock()


@dataclass(frozen=True)
class Receipt:
    timeline: Timeline
    lines: list[Line]
    repeated: bool = False


class NeedsPreview(Exception):  # noqa: N818
    """A correction has effects that the GM has not been shown."""

    def __init__(self, knock_on: KnockOn) -> None:
        self.knock_on = knock_on


class ArrivedLate(Exception):  # noqa: N818
    """The GM must say whether a tap counts when it was made, or now."""

    def __init__(self, late: Late) -> None:
        self.late = late


def read(session: GameSession) -> Timeline:
    """The timeline, at least as new as `session.revision`."""
    known = _timelines.get(_name(session))
    if known and known.revision >= session.revision:
        return known
    # After a restart every page asks at once, and one replay serves them all.
    with _loading:
        timeline = _load(session, _timelines.get(_name(session)))
        transaction.on_commit(partial(_remember, _name(session), timeline))
    return timeline


def record(
    session: GameSession,
    command: Command,
    actor: Actor,
    key: str,
    *,
    previewed: str = "",
    seen: int | None = None,
) -> Receipt:
    """Enter a command, once however often its key is sent. `seen` is the revision that the page showed.

    Raises `Refused`, `NeedsPreview` or `ArrivedLate`. To count a late tap when it was made, send it again
    with the digest of `late.earlier` as `previewed`.
    """

    def plan(timeline: Timeline) -> list[Command | Late]:
        if seen is None or isinstance(command, Correction):
            return [command]
        late = late_taps.of(timeline, command, seen, clock.now())
        if late and not (isinstance(late.earlier, KnockOn) and late.earlier.digest == previewed):
            raise ArrivedLate(late)
        return [late or command]

    return record_each(session, plan, actor, key, previewed=previewed)


def record_each(
    session: GameSession,
    plan: Plan,
    actor: Actor,
    key: str,
    *,
    previewed: str = "",
    at: datetime | None = None,
) -> Receipt:
    """Enter all the commands that `plan` makes of the session as it stands under the lock, or none."""
    with transaction.atomic():
        before = after = lock(session)
        if earlier := repeat(before, key):
            return earlier
        now, author = at or clock.now(), _author(actor)
        for command in plan(before):
            if isinstance(command, Late):
                after = after.then_late(command.action, command.overtaken_by.number, now, author, key)
                continue
            last, after = after, after.then(command, now, author, key)
            if isinstance(command, Correction):
                _insist_on_preview(KnockOn.of(last, after), previewed)
        lines = list(after.lines[before.revision :])
        if lines:
            _save(session, after, lines)
            linked_rows.follow(session, before.state, after.state)
            # Not before the commit, or a write that failed would still be seen.
            transaction.on_commit(partial(_remember, _name(session), after))
            live.announce(changed_topics.of(session.campaign_id, before, after))
    return Receipt(after, lines)


def bind(key: str, digest: str) -> str:
    """A tap's key, joined to a digest of its values."""
    return f"{key}{BEFORE_VALUES}{digest[:12]}"


def repeat(timeline: Timeline, key: str) -> Receipt | None:
    """What the tap made, if it has been entered. Raises `Refused` if that was with other values."""
    if not (earlier := timeline.made_by(key)):
        return None
    # An entry from an older version has no digest to compare.
    if BEFORE_VALUES in earlier[0].key and earlier[0].key != key:
        raise Refused(Code.KEY_REUSED)
    return Receipt(timeline, earlier, repeated=True)


def preview(session: GameSession, correction: Correction) -> KnockOn:
    before = read(session)
    return KnockOn.of(before, before.then(correction, clock.now()))


def lock(session: GameSession) -> Timeline:
    """Keep other writers out until this transaction ends. SQLite locks when it begins."""
    session.revision, session.erasures, running = storage.head(session)
    if not (running and session.running):
        session.refresh_from_db(fields=["ended_at"])
    return read(session)


def forget() -> None:
    """Empty the cache. A restore needs this, because it reuses ids and revisions."""
    with _remembering:
        _timelines.clear()


def _insist_on_preview(knock_on: KnockOn, previewed: str) -> None:
    if (previewed or knock_on.needs_a_look) and previewed != knock_on.digest:
        raise NeedsPreview(knock_on)


def _save(session: GameSession, timeline: Timeline, lines: list[Line]) -> None:
    storage.append(session, lines)
    ended_at = lines[-1].at if timeline.state.ended else None
    if ended_at:
        storage.keep_final_state(session, timeline.state)
    if ended_at != session.ended_at:
        session.ended_at = ended_at
        session.save(update_fields=["ended_at"])


def _load(session: GameSession, known: Timeline | None) -> Timeline:
    if known or session.running:
        known = known or Timeline()
        return known.caught_up(storage.lines(session, after=known.revision))
    return Timeline.settled(storage.lines(session), storage.final_state(session))


def _remember(name: tuple[int, datetime, int], timeline: Timeline) -> None:
    with _remembering:
        known = _timelines.get(name, timeline)
        _timelines[name] = max(known, timeline, key=lambda each: each.revision)
        if len(_timelines) > SESSIONS_IN_MEMORY:
            # Drop an ended session first, so that browsing history never forces a replay of a running one.
            del _timelines[max(_timelines, key=lambda name: _timelines[name].state.ended)]


def _name(session: GameSession) -> tuple[int, datetime, int]:
    # SQLite hands out an id again if the transaction that took it rolled back.
    return session.pk, session.started_at, session.erasures


def _author(actor: Actor) -> Author:
    if isinstance(actor, Prop):
        return Author(name=actor.name, prop=True)
    return Author(actor.pk, actor.username) if isinstance(actor, User) else Author(player=actor is not None)
