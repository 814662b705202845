"""Making a backup."""

from pathlib import Path

from django.conf import settings
from django.db import connections

from babylon.backups import archive, backup_folder, tables
from babylon.backups.backup_folder import Reason
from babylon.installation import certificate, environment


def write_backup(to: Path) -> None:
    with environment.data_folder().scratch() as scratch:
        snapshot = scratch / archive.DATABASE
        tables.snapshot(connections["default"], snapshot)
        archive.pack(snapshot, settings.SECRET_KEY, to, certificate.for_backup(environment.data_folder()))


def add_backup_to_folder(reason: Reason) -> Path:
    """Back up into the data folder's `backups/`, and delete old backups there."""
    path = backup_folder.new_path(environment.data_folder().backups, reason)
    write_backup(path)
    backup_folder.delete_old(path)
    return path
