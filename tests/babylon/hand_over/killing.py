"""Runs in a server's data process: a command is run again and again, and killed one step later each time."""

import os
import signal
import sys
from hashlib import sha256
from itertools import count
from pathlib import Path

from django.db import connection

from babylon import cli
from tests.babylon.hand_over.computers import all_rows
from tests.support.unlocked_writes import WRITE

WRITES_BETWEEN_KILLS = 15


def fingerprint():
    return sha256(repr(all_rows()).encode()).hexdigest()


def states_after_kills(*arguments):
    """The data before, after each kill, and after the run that was let finish."""
    states = [fingerprint()]
    steps, status = count(), -signal.SIGKILL
    while status == -signal.SIGKILL:
        step = next(steps)
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()
        if not (child := os.fork()):
            _run_until(step, arguments)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        states.append(fingerprint())
    assert status == 0
    return states


def _run_until(last_step, arguments):
    """A step is either side of a commit or of a file's renaming, and every so many writes."""
    steps, writes = count(), count()

    def step():
        if next(steps) == last_step:
            os.kill(os.getpid(), signal.SIGKILL)

    def between_steps(function):
        def wrapped(*given):
            step()
            function(*given)
            step()

        return wrapped

    def counting(execute, sql, *rest):
        # Not the id counters, which only the first run needs to raise, so that each run has the same steps.
        if WRITE.match(sql) and next(writes) % WRITES_BETWEEN_KILLS == 0:
            step()
        return execute(sql, *rest)

    connection.commit, Path.replace = between_steps(connection.commit), between_steps(Path.replace)
    connection.execute_wrappers.append(counting)
    sys.argv, status = ["babylon", *arguments], 1
    try:
        cli.main()
        status = 0
    finally:
        os._exit(status)
