"""The stored format of entries and final states."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Annotated

from django.db import connection
from django.db.models import Q, QuerySet
from pydantic import Field, TypeAdapter

from resolution.models import Entry, FinalState, GameSession
from resolution.rules.commands import Command, FigureId
from resolution.rules.outcomes import Outcome
from resolution.rules.standing import Author, Line
from resolution.rules.state import State

# Adding a command, or a field with a default, keeps the format. Anything else raises it, with a migration.
FORMAT = 1

_commands: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="kind")])
_outcomes = TypeAdapter(Outcome)
_states = TypeAdapter(State)
_author = cache(Author)

# Every tap runs these while it keeps all other writers out, and the ORM takes far longer to build them.
_HEAD = "SELECT revision, ended_at IS NULL FROM resolution_gamesession WHERE id = %s"
_APPEND = (
    "INSERT INTO resolution_entry "
    "(session_id, number, key, at, author_id, by_player, format, command, outcome) "
    "VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)"
)
_RAISE_REVISION = "UPDATE resolution_gamesession SET revision = %s WHERE id = %s"

# Entries can be searched as text. Typed words never pass for a key, because their quotes are escaped.
WITH_EVENTS = Q(outcome__contains='"events":')


def of_kind(*kinds: type[Command]) -> Q:
    return Q(*(Q(command__contains=f'"kind":"{each.kind}"') for each in kinds), _connector=Q.OR)


def naming(who: FigureId) -> Q:
    return Q(outcome__contains=f'"{who}":')


def head(session: GameSession) -> tuple[int, bool]:
    """The revision, and whether the session runs. On PostgreSQL this locks its row."""
    with connection.cursor() as cursor:
        cursor.execute(_HEAD + " FOR UPDATE" * connection.features.has_select_for_update, [session.pk])
        revision, running = cursor.fetchone()
    return revision, bool(running)


def append(session: GameSession, lines: Sequence[Line]) -> None:
    """Store the lines, and raise the revision to the last of them."""
    rows = [
        (
            session.pk,
            line.number,
            line.key,
            connection.ops.adapt_datetimefield_value(line.at),
            line.author.user,
            line.author.player,
            FORMAT,
            _commands.dump_json(line.command).decode(),
            _outcomes.dump_json(line.outcome, exclude_defaults=True).decode(),
        )
        for line in lines
    ]
    with connection.cursor() as cursor:
        cursor.executemany(_APPEND, rows)
        cursor.execute(_RAISE_REVISION, [lines[-1].number, session.pk])
    session.revision = lines[-1].number


def lines(session: GameSession, *, after: int = 0) -> list[Line]:
    return by_session(session.entries.filter(number__gt=after, number__lte=session.revision))[session.pk]


def by_session(entries: QuerySet[Entry]) -> defaultdict[int, list[Line]]:
    found = defaultdict(list)
    rows = entries.values_list(
        "session", "number", "at", "command", "outcome", "author", "author__username", "by_player", "key"
    )
    for session, number, at, command, outcome, user, name, by_player, key in rows.iterator():
        read = _commands.validate_json(command), _outcomes.validate_json(outcome)
        found[session].append(Line(number, at, *read, _author(user, name or "", by_player), key))
    return found


def keep_final_state(session: GameSession, state: State) -> None:
    stored = {"format": FORMAT, "state": _states.dump_json(state).decode()}
    FinalState.objects.update_or_create(session=session, defaults=stored)


def final_state(session: GameSession) -> State:
    return _states.validate_json(FinalState.objects.get(session=session).state)
