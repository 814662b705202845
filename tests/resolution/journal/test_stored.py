"""Databases that earlier versions wrote, which this one must open whole. `stored/__main__.py` adds one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from babylon.backups import archive, checks, restore
from characters.models import Character
from resolution.engine.commands import COMMAND_CLASSES
from resolution.engine.replay.timeline import Timeline
from resolution.journal import journal, storage
from resolution.models import FinalState, GameSession
from resolution.narration import gm
from tests.support.clients import signed_in

STORED = sorted(Path(__file__).parent.with_name("stored").glob("*.zip"))


def holds(read, stored):
    """A later version may add fields. One that it renamed would be dropped without a word."""
    if isinstance(stored, dict):
        return all(name in read and holds(read[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(read) == len(stored) and all(map(holds, read, stored))
    return read == stored


def is_whole(adapter, value, text):
    return holds(adapter.dump_python(value, mode="json", by_alias=True), json.loads(text))


def test_every_kind_of_entry_is_stored():
    kinds = set()
    for path in STORED:
        with (
            path.open("rb") as file,
            archive.unpack(file) as backup,
            closing(sqlite3.connect(backup.database)) as database,
        ):
            rows = database.execute("SELECT command FROM resolution_entry")
            kinds |= {json.loads(command)["kind"] for (command,) in rows}
    assert kinds == {command.kind for command in COMMAND_CLASSES}


@pytest.mark.parametrize("path", STORED, ids=[path.stem for path in STORED])
def test_it_opens_whole(transactional_db, path):
    with path.open("rb") as file, archive.unpack(file) as backup:
        checks.check_backup(backup)
        restore.restore_backup(backup)
    client = signed_in(User.objects.get())
    station, ship = GameSession.objects.order_by("campaign__rules")
    for session in (station, ship):
        timeline = journal.read(session)
        for entry, row in zip(timeline.entries, session.entries.all(), strict=True):
            assert is_whole(storage._commands, entry.command, row.command), row.command
            assert is_whole(storage._outcomes, entry.outcome, row.outcome), row.outcome
            assert gm.describe(entry).sentence
            assert row.kind == entry.command.kind
        for page, *more in (["desk"], ["session-log", 1], ["recap", 1]):
            assert client.get(reverse(page, args=[session.campaign.public_id, *more])).status_code == 200

    state = journal.read(station).state
    assert set(station.campaign.messages.values_list("pk", flat=True)) == set(state.messages)
    assert set(station.played_scenes.values_list("pk", flat=True)) == set(state.scenes)
    assert is_whole(storage._states, journal.read(ship).state, FinalState.objects.get(session=ship).state)
    assert Character.objects.get(name="Scout").sheet().wounds == (6, 2, 0)
    # The station's session is still running, so today's rules must accept all that stands of it.
    running, again = journal.read(station), Timeline()
    for entry in running.entries:
        again = again.with_command(entry.command, entry.at)
    assert again.state == running.state
    assert running.disputed == {}
    health = {figure.name: figure.health for figure in running.state.figures.values() if not figure.is_extra}
    assert health == {"Ana": 3, "Bo": 2, "Cy": 0, "Dee": 3, "Raider": 2, "Guard": 0}
    assert sorted(station.campaign.characters.filter(dead=True).values_list("name", flat=True)) == [
        "Cy",
        "Guard",
    ]
