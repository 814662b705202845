"""Automatic backups. A background thread checks the sessions, so a tap never waits for a backup."""

import logging
import math
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Max, Sum

from babylon.backups import backup_folder, create, damage
from babylon.backups.backup_folder import Reason
from babylon.installation import database, environment, files
from babylon.installation.errors import UserError
from babylon.installation.status import server_status
from characters.models import Trip, Withdrawal
from resolution.models import GameSession

logger = logging.getLogger(__name__)

POLL_SECONDS = 2
RETRY_SECONDS = 30
PLAY_SECONDS = 3 * 60
SET_UP_SECONDS = 10 * 60
WITHDRAWAL_SECONDS = 10
NOT_COPIED = (Reason.UPGRADE, Reason.RESTORE, Reason.TAKE_OVER)


@dataclass(frozen=True)
class Activity:
    """Counts that change when there is something new to back up."""

    running: frozenset[int]
    ended: int
    revisions: int
    withdrawals: int
    last_move: datetime | None

    @classmethod
    def now(cls) -> "Activity":
        sessions = GameSession.objects
        return cls(
            running=frozenset(sessions.filter(ended_at=None).values_list("pk", flat=True)),
            ended=sessions.exclude(ended_at=None).count(),
            revisions=sessions.aggregate(total=Sum("revision", default=0))["total"],
            withdrawals=Withdrawal.objects.count(),
            last_move=Trip.objects.aggregate(at=Max("moved_at"))["at"],
        )


class BackupScheduler:
    def __init__(self, copy_folder: Path | None, now: float) -> None:
        self.copy_folder = copy_folder
        self.saved = Activity.now()
        # After a failure, the next try doesn't wait.
        self.saved_at = -math.inf if server_status.backup_failed else now
        # A session that is already running may follow a crash, so its latest play may be in no backup.
        self.resumed = bool(self.saved.running)
        self.retried_at = now
        folder = environment.data_folder()
        # What changed while no server ran, or just before a crash, may have been a withdrawal.
        if folder.change_marker.exists():
            self.saved = replace(self.saved, withdrawals=0)
        if not copy_folder:
            _record_failure(folder.copy_failure_marker, False)

    def back_up_if_due(self, now: float, *, stopping: bool = False) -> None:
        activity, folder = Activity.now(), environment.data_folder()
        waited = math.inf if stopping else now - self.saved_at
        if activity.ended > self.saved.ended:
            reason = Reason.SESSION_END
        elif activity.running - self.saved.running:
            reason = Reason.SESSION_START
        elif activity.withdrawals != self.saved.withdrawals and waited >= WITHDRAWAL_SECONDS:
            reason = Reason.WITHDRAWAL
        elif activity.last_move != self.saved.last_move:
            reason = Reason.SET_UP
        elif (activity != self.saved or self.resumed) and waited >= PLAY_SECONDS:
            reason = Reason.IN_PLAY
        elif folder.change_marker.exists() and waited >= SET_UP_SECONDS:
            reason = Reason.SET_UP
        else:
            if server_status.copy_failed and (stopping or now - self.retried_at >= RETRY_SECONDS):
                self._retry_copy(now)
            return
        # Removed first, so that a change made during the backup sets the marker again.
        folder.change_marker.unlink(missing_ok=True)
        try:
            database.check_data()
            backup = create.add_backup_to_folder(reason)
        except BaseException:
            folder.mark_changed()
            raise
        _record_failure(folder.backup_failure_marker, False)
        self.saved, self.saved_at, self.resumed = activity, now, False
        if self.copy_folder:
            _copy(backup, self.copy_folder)

    def _retry_copy(self, now: float) -> None:
        self.retried_at = now
        backups = backup_folder.list_backups(environment.data_folder().backups)
        newest = next((backup.path for backup in backups if backup.reason not in NOT_COPIED), None)
        if self.copy_folder and newest:
            _copy(newest, self.copy_folder)


@contextmanager
def running(copy_folder: Path | None) -> Iterator[None]:
    stop = threading.Event()
    scheduler = BackupScheduler(copy_folder, time.monotonic())
    thread = threading.Thread(target=_poll, args=[scheduler, stop], name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _poll(scheduler: BackupScheduler, stop: threading.Event) -> None:
    pause, stopping = POLL_SECONDS, False
    while not (stopping or server_status.damaged):
        stopping = stop.wait(pause)
        try:
            scheduler.back_up_if_due(time.monotonic(), stopping=stopping)
            pause = POLL_SECONDS
        except (OSError, DatabaseError, UserError) as error:
            if database.is_damage(error):
                damage.report()
                break
            logger.error("No automatic backup could be made: %s", str(error).partition("\n")[0])
            _record_failure(environment.data_folder().backup_failure_marker, True)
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
        _record_failure(environment.data_folder().copy_failure_marker, True)
    else:
        _record_failure(environment.data_folder().copy_failure_marker, False)


def _record_failure(marker: Path, failed: bool) -> None:
    if marker.exists() != failed:
        with suppress(OSError):
            if failed:
                marker.touch()
            else:
                marker.unlink()
        server_status.notify_desks()
