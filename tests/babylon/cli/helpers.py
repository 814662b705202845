import io
import os
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

from babylon import cli
from tests.support.server import clean_environment


def in_process(*arguments, env=None):
    """Like `tests.support.server.babylon`, with no process to start.

    The settings and the database are the test's own, whatever --data-dir says.
    """
    command, status = ["babylon", *map(str, arguments)], 0
    with (
        patch("sys.argv", command),
        patch.dict(os.environ, clean_environment(**(env or {})), clear=True),
        patch("django.setup"),
        redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)) as stdout,
        redirect_stderr(io.StringIO()) as stderr,
    ):
        try:
            cli.main()
        except SystemExit as ending:
            status = ending.code or 0
    if isinstance(status, str):
        # As Python does with sys.exit("A sentence.").
        print(status, file=stderr)
        status = 1
    return CompletedProcess(command, status, stdout.buffer.getvalue().decode(), stderr.getvalue())
