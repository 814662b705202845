"""The server, in a process of its own, so that a restart loses all that a real one would."""

import io
import multiprocessing
import threading
from contextlib import redirect_stdout, suppress

from django.db import connection

from tests.simulation import application

PAUSED, RESUME = "paused", "resume"

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload([application.__name__])


class Server:
    def start(self):
        self._pipe, theirs = _forks.Pipe()
        self._process = _forks.Process(target=_serve_until_left, args=[theirs])
        self._process.start()
        theirs.close()

    def kill(self):
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def restart(self):
        self.kill()
        self.start()

    def answer(self, sent, meanwhile=None):
        """`meanwhile` runs when the request has read what it needs, and is about to take the write lock."""
        self._pipe.send((sent, meanwhile is not None))
        reply = self._pipe.recv()
        if reply == PAUSED:
            try:
                meanwhile()
            finally:
                self._pipe.send(RESUME)
                reply = self._pipe.recv()
        return reply


def _serve_until_left(pipe):
    # What the desk prints in its window would be mixed into the report.
    with suppress(EOFError, ConnectionError), redirect_stdout(io.StringIO()):
        _serve(pipe)


def _serve(pipe):
    while (order := pipe.recv()) != RESUME:
        sent, pauses = order
        with connection.execute_wrapper(_PauseBeforeWriting(pipe, pauses)):
            pipe.send(application.answer(sent))
    connection.close()


class _PauseBeforeWriting:
    """SQLite has one writer at a time, so this is the only place where two requests can cross."""

    def __init__(self, pipe, wanted):
        self.pipe, self.wanted = pipe, wanted

    def __call__(self, execute, sql, *args):
        if self.wanted and sql.startswith(("BEGIN", "INSERT", "UPDATE", "DELETE")):
            self.wanted = False
            self.pipe.send(PAUSED)
            other_requests = threading.Thread(target=_serve, args=[self.pipe])
            other_requests.start()
            other_requests.join()
        return execute(sql, *args)
