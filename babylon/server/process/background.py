import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import Error as DatabaseError
from django.db import connection

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 2


@contextmanager
def repeating(job: Callable[[], None]) -> Iterator[None]:
    """Do the job every two seconds, in a thread. Neither starting nor stopping waits for it."""
    stop = threading.Event()

    def repeat() -> None:
        while not stop.is_set():
            try:
                job()
            except DatabaseError as error:
                # Requests report the same failure, with what to do.
                logger.debug("%s failed: %s", job, error)
            finally:
                connection.close()
            stop.wait(INTERVAL_SECONDS)

    threading.Thread(target=repeat, name=job.__qualname__, daemon=True).start()
    try:
        yield
    finally:
        stop.set()
