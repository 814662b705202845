"""The backup file: a zip of a manifest and a SQLite database, whichever database it was made from."""

import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel

from babylon.problems import Problem

FORMAT = 1
MANIFEST = "babylon-desk-backup.json"
DATABASE = "babylon.sqlite3"
MAX_MANIFEST_BYTES = 10_000
MAX_UNPACKED_GB = 2

FOREIGN = "That file is not a Babylon Desk backup, so nothing was changed."
DAMAGED = "That backup is cut off or damaged, so nothing was changed: try another copy, or an earlier one."
NEWER = "That backup is from a newer Babylon Desk, so nothing was changed: upgrade this one first."
TOO_BIG = f"That backup unpacks to more than the limit of {MAX_UNPACKED_GB} GB, so nothing was changed."


class Versioned(BaseModel):
    """All that a manifest of any format must have."""

    format: int


class Manifest(Versioned):
    made_at: AwareDatetime
    # Sign-ins are signed with it.
    secret_key: str


@dataclass(frozen=True)
class Unpacked:
    database: Path
    made_at: datetime
    secret_key: str


def pack(database: Path, secret_key: str, to: Path) -> None:
    manifest = Manifest(format=FORMAT, made_at=datetime.now(UTC), secret_key=secret_key)
    with whole(to) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        archive.writestr(MANIFEST, manifest.model_dump_json())
        archive.write(database, DATABASE)


@contextmanager
def whole(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes its name only once all of it is on the disk."""
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=".babylon-", suffix=".partial")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


def looks_like_one(path: Path) -> bool:
    with path.open("rb") as file:
        return _begins_as_one(file)


@contextmanager
def unpacked(file: IO[bytes]) -> Iterator[Unpacked]:
    ours = _begins_as_one(file)
    with tempfile.TemporaryDirectory(prefix="babylon-restore-") as scratch:
        database = Path(scratch) / DATABASE
        try:
            manifest = _unpack(file, database)
        # zipfile has no one error for a bad file. The last is for a password or a feature that it lacks.
        except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
            raise Problem(DAMAGED if ours else FOREIGN) from None
        yield Unpacked(database, manifest.made_at, manifest.secret_key)


def _begins_as_one(file: IO[bytes]) -> bool:
    """A zip names its first member at the start, and that survives being cut off."""
    start = file.read(100)
    file.seek(0)
    return MANIFEST.encode() in start


def _unpack(file: IO[bytes], database: Path) -> Manifest:
    with ZipFile(file) as archive:
        with _member(archive, MANIFEST) as member:
            text = member.read(MAX_MANIFEST_BYTES)
        if Versioned.model_validate_json(text).format > FORMAT:
            raise Problem(NEWER)
        manifest = Manifest.model_validate_json(text)
        # zipfile never yields more than this declared size.
        if archive.getinfo(DATABASE).file_size > MAX_UNPACKED_GB * 1000**3:
            raise Problem(TOO_BIG)
        with _member(archive, DATABASE) as member, database.open("wb") as copy:
            shutil.copyfileobj(member, copy)
    return manifest


def _member(archive: ZipFile, name: str) -> IO[bytes]:
    member = archive.getinfo(name)
    # The other methods unpack without a bound on memory.
    if member.compress_type not in (ZIP_DEFLATED, ZIP_STORED) or member.header_offset < 0:
        raise BadZipFile
    return archive.open(member)
