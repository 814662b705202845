"""Telling people that the data is damaged, and which backup to restore."""

import logging

from babylon.backups.checks import last_good_backup
from babylon.installation.status import server_status

logger = logging.getLogger(__name__)


def restore_advice() -> str:
    if backup := last_good_backup():
        return f'bring back the last good backup with babylon restore "{backup}"'
    return "bring a backup from elsewhere with babylon restore FILE, as the backups folder has no good one"


def report() -> None:
    """Tell the server's window and every GM's page, once."""
    if not server_status.damaged:
        server_status.damaged = True
        logger.error("The data is damaged, so no more backups are made. Stop the desk; %s", restore_advice())
        server_status.notify_desks()
