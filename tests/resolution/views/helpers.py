from uuid import uuid4

from resolution.engine.commands import Die
from resolution.journal import journal, sessions

HIT = Die(10)


def play(evening, *commands):
    """Enter them as the GM, and return the last one's number."""
    for command in commands:
        journal.record(evening.session, command, evening.gm, uuid4().hex)
    return evening.session.revision


def ids(evening, *names):
    return [evening.figure(name).id for name in names]


def end(evening):
    sessions.end(evening.session, evening.gm, uuid4().hex)


def next_session(evening, *names):
    end(evening)
    cast = [evening.table.characters[name].pk for name in names]
    evening.session = sessions.start(evening.campaign, evening.gm, uuid4().hex, cast)
