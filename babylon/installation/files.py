"""Writing a file so that a crash never leaves half of it."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


@contextmanager
def write_atomically(path: Path) -> Iterator[IO[bytes]]:
    """Write to a temporary file, and rename it to `path` once all of it is on the disk."""
    # Not `tempfile`: on Windows before Python 3.13 it retries for ever where it may not write.
    unfinished = path.with_name(f".babylon-{secrets.token_hex(8)}.partial")
    unfinished.touch(mode=0o600, exist_ok=False)
    try:
        with unfinished.open("wb") as file:
            yield file
            _flush_to_disk(file)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _flush_to_disk(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        # There fsync leaves the data in the drive's cache. Some file systems lack this call.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
