"""The data folder: everything that one installation keeps on disk."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from babylon.problems import Problem


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "babylon.sqlite3"

    @property
    def database_files(self) -> list[Path]:
        """The database file and SQLite's write-ahead log, which may hold the latest commits."""
        return sorted(self.path.glob(f"{self.database.name}*"))

    @property
    def key_file(self) -> Path:
        return self.path / "secret-key"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def static(self) -> Path:
        return self.path / "static"

    @property
    def demo_mark(self) -> Path:
        """While this file is there, the demo may wipe the folder."""
        return self.path / "made-by-the-demo"

    def make(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

    def lock(self, name: str) -> FileLock:
        """The operating system releases this lock when the process dies, so a crash needs no cleanup."""
        return FileLock(self.path / f"{name}.lock")

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Lock the folder, so that no other server or restore can use it at the same time."""
        try:
            held = self.lock("serving").acquire(blocking=False)
        except Timeout:
            raise Problem(
                f"Babylon Desk is already running on {self.path}: stop it first, with Ctrl-C in its window."
            ) from None
        with held:
            yield

    def secret_key(self) -> str:
        self.make()
        with self.lock("secret-key"):
            self.key_file.touch(mode=0o600)
            if not self.key_file.stat().st_size:
                self.key_file.write_text(secrets.token_urlsafe(50), "ascii")
            return self.key_file.read_text("ascii")
