"""Automatic backups. A background thread checks the sessions, so a tap never waits for a backup."""

import logging
import math
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Sum

from babylon.backups import backup_folder, create, damage
from babylon.backups.backup_folder import Reason
from babylon.installation import database, environment, files
from babylon.installation.errors import UserError
from babylon.installation.status import server_status
from characters.models import Withdrawal
from resolution.models import GameSession

logger = logging.getLogger(__name__)

LOOK_SECONDS = 2
RETRY_SECONDS = 30
PLAY_SECONDS = 3 * 60
SET_UP_SECONDS = 10 * 60
WITHDRAWAL_SECONDS = 10
NOT_COPIED = (Reason.UPGRADE, Reason.RESTORE)


@dataclass(frozen=True)
class Progress:
    running: frozenset[int]
    ended: int
    revisions: int
    withdrawals: int

    @classmethod
    def now(cls) -> "Progress":
        sessions = GameSession.objects
        return cls(
            running=frozenset(sessions.filter(ended_at=None).values_list("pk", flat=True)),
            ended=sessions.exclude(ended_at=None).count(),
            revisions=sessions.aggregate(total=Sum("revision", default=0))["total"],
            withdrawals=Withdrawal.objects.count(),
        )


class Watcher:
    def __init__(self, copies: Path | None, now: float) -> None:
        self.copies = copies
        self.saved = Progress.now()
        # After a failure, the next try doesn't wait.
        self.saved_at = -math.inf if server_status.backup_failed else now
        # A session that is already running may follow a crash, so its latest play may be in no backup.
        self.resumed = bool(self.saved.running)
        self.retried_at = now
        folder = environment.data_folder()
        # What changed while no server ran, or just before a crash, may have been a withdrawal.
        if folder.change_mark.exists():
            self.saved = replace(self.saved, withdrawals=0)
        if not copies:
            _set_mark(folder.copy_failure_mark, False)

    def look(self, now: float, *, stopping: bool = False) -> None:
        progress, folder = Progress.now(), environment.data_folder()
        waited = math.inf if stopping else now - self.saved_at
        if progress.ended > self.saved.ended:
            reason = Reason.SESSION_END
        elif progress.running - self.saved.running:
            reason = Reason.SESSION_START
        elif progress.withdrawals != self.saved.withdrawals and waited >= WITHDRAWAL_SECONDS:
            reason = Reason.WITHDRAWAL
        elif (progress != self.saved or self.resumed) and waited >= PLAY_SECONDS:
            reason = Reason.IN_PLAY
        elif folder.change_mark.exists() and waited >= SET_UP_SECONDS:
            reason = Reason.SET_UP
        else:
            if server_status.copy_failed and (stopping or now - self.retried_at >= RETRY_SECONDS):
                self._retry_copy(now)
            return
        # Removed first, so that a change made during the backup marks it again.
        folder.change_mark.unlink(missing_ok=True)
        try:
            database.check_data()
            backup = create.add_backup_to_folder(reason)
        except BaseException:
            folder.mark_changed()
            raise
        _set_mark(folder.backup_failure_mark, False)
        self.saved, self.saved_at, self.resumed = progress, now, False
        if self.copies:
            _copy(backup, self.copies)

    def _retry_copy(self, now: float) -> None:
        self.retried_at = now
        backups = backup_folder.list_backups(environment.data_folder().backups)
        newest = next((kept.path for kept in backups if kept.reason not in NOT_COPIED), None)
        if self.copies and newest:
            _copy(newest, self.copies)


@contextmanager
def running(copies: Path | None) -> Iterator[None]:
    stop = threading.Event()
    watcher = Watcher(copies, time.monotonic())
    thread = threading.Thread(target=_watch, args=[watcher, stop], name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _watch(watcher: Watcher, stop: threading.Event) -> None:
    pause, stopping = LOOK_SECONDS, False
    while not (stopping or server_status.damaged):
        stopping = stop.wait(pause)
        try:
            watcher.look(time.monotonic(), stopping=stopping)
            pause = LOOK_SECONDS
        except (OSError, DatabaseError, UserError) as error:
            if database.is_damage(error):
                damage.report()
                break
            logger.error("No automatic backup could be made: %s", str(error).partition("\n")[0])
            _set_mark(environment.data_folder().backup_failure_mark, True)
            pause = RETRY_SECONDS
        finally:
            connection.close()


def _copy(backup: Path, folder: Path) -> None:
    try:
        with backup.open("rb") as original, files.write_atomically(folder / backup.name) as copy:
            shutil.copyfileobj(original, copy)
        backup_folder.delete_old(folder / backup.name)
    except OSError as error:
        if not server_status.copy_failed:
            logger.error("The backup was made, but not copied to %s: %s", folder, error.strerror)
        _set_mark(environment.data_folder().copy_failure_mark, True)
    else:
        _set_mark(environment.data_folder().copy_failure_mark, False)


def _set_mark(mark: Path, failed: bool) -> None:
    if mark.exists() != failed:
        with suppress(OSError):
            if failed:
                mark.touch()
            else:
                mark.unlink()
        server_status.announce()
