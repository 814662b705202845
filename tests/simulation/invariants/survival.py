"""After a night, a restart and a restored backup show the same pages, and no row is lost."""

import difflib
import re
import shutil

from django.db import connection

from babylon.backups import archive, checks, create, restore
from babylon.installation import environment
from tests.simulation.invariants.broken import BrokenInvariantError
from tests.simulation.pages import Request
from tests.simulation.records import Change

# They need the code from the desk's window, which is of no use on another computer.
NOT_RESTORED = ("reset-code", "reset-password")


def check(network, devices, other_visits, empty_database):
    visits = [(device, address) for device in devices for address in device.addresses_to_compare()]
    visits = [visit for visit in visits if Request("GET", visit[1]).route not in NOT_RESTORED] + other_visits
    # The first look at a page may show a message, or make a code.
    shown = [_settled(network, device, address) for device, address in visits]
    network.tell("The server restarts.")
    network.server.restart()
    _compare(network, visits, shown, "a restart")
    network.tell("A backup is restored on a spare laptop.")
    before = network.records
    _move_to_a_spare(network, empty_database)
    if (change := Change(before, network.records)).tables:
        raise BrokenInvariantError(f"The restore changed these rows: {change}")
    _compare(network, visits, shown, "a restore")


def install(database):
    connection.close()
    for file in environment.data_folder().database_files:
        file.unlink(missing_ok=True)
    shutil.copyfile(database, environment.data_folder().database)


def restore_over(network, backup, database=None):
    """Over the present data, or over another database."""
    network.server.kill()
    if database:
        install(database)
    with backup.open("rb") as file, archive.unpack(file) as unpacked:
        checks.check_backup(unpacked)
        restore.restore_backup(unpacked)
    network.server.start()
    network.read_records()


def _move_to_a_spare(network, empty_database):
    backup = environment.data_folder().path / "night.zip"
    create.write_backup(backup)
    restore_over(network, backup, empty_database)


def _settled(network, device, address):
    reply = _fetch(network, device, address)
    return _fetch(network, device, address) if reply.change or "Set-Cookie" in reply.headers else reply


def _fetch(network, device, address):
    reply = network.send(device, Request("GET", address, headers=device.headers, words="looks at"), seed=0)
    if reply.location:
        # Or a message for that page would be shown on the next that is compared.
        _fetch(network, device, reply.location)
    return reply


def _compare(network, visits, shown, event):
    for (device, address), was in zip(visits, shown, strict=True):
        now = _fetch(network, device, address)
        if (now.status, now.text) != (was.status, was.text):
            lines = [re.split(r"\s*\n\s*|(?<=>)(?=<)", reply.text) for reply in (was, now)]
            difference = "\n".join(list(difflib.unified_diff(*lines, lineterm="", n=1))[2:20])
            raise BrokenInvariantError(f"After {event}, that page differs:\n{difference}")
