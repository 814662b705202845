"""`babylon backup` and `babylon restore`."""

import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.db import connections

from babylon.backups import archive, backup_folder
from babylon.cli import data
from babylon.installation import environment
from babylon.installation.errors import UserError
from babylon.installation.folder import DataFolder


def register(commands: data.Subcommands) -> None:
    parser = data.add_command(commands, "backup", backup, "write everything to one file, even in mid-game")
    parser.add_argument("file", type=Path, metavar="FILE", help="the file to write, or a folder to put it in")

    parser = data.add_command(commands, "restore", restore, "replace the whole installation with a backup")
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup to restore")
    parser.add_argument("--yes", action="store_true", help="don't ask before replacing what is there")


def backup(options: Namespace) -> None:
    file = options.file.expanduser()
    if file.is_dir():
        file /= backup_folder.new_name(backup_folder.Reason.BY_HAND)
    if not file.parent.is_dir():
        raise UserError(f"There is no folder {file.parent} to put the backup in.")
    if not archive.may_overwrite(file):
        raise UserError(f"{file} exists and is not a backup, so it was left alone: choose another name.")
    with _writable(DataFolder(options.data_dir)) as path:
        data.open_data(path)
        from babylon.backups.create import write_backup

        write_backup(file)
    print(f"Backed up to {file}. It holds every secret of every campaign, so keep it safe.")


def restore(options: Namespace) -> None:
    if (path := options.file.expanduser()).is_dir():
        raise UserError(archive.UNZIPPED)
    with ExitStack() as stack:
        file = stack.enter_context(path.open("rb"))
        archive.check_without_unpacking(file)
        folder = data.use_folder(options.data_dir)
        stack.enter_context(folder.exclusive_use())
        backup = stack.enter_context(archive.unpack(file, stack.enter_context(folder.scratch())))
        data.start_django()
        from babylon.backups.checks import check_backup
        from babylon.backups.restore import keep_current_data, refuse_if_served_elsewhere, restore_backup

        refuse_if_served_elsewhere()
        check_backup(backup)
        postgres = environment.postgres()
        place = f"the PostgreSQL database {postgres['NAME']}" if postgres else folder.path
        print(
            f"This replaces the whole installation in {place}, with every campaign and account, "
            f"by the backup of {backup.made_at.astimezone():%d %B %Y, %H:%M %Z}."
        )
        if (postgres or folder.database.exists()) and not (options.yes or _confirm()):
            raise UserError("Nothing was changed.")
        if kept := keep_current_data():
            print(f"What was there is kept in {kept}")
        if restore_backup(backup):
            print("What you took away since this backup stays taken away, so some links may be new.")
            print("Look under Door, Print for cards to reprint, and open the wall again.")
        folder.demo_marker.unlink(missing_ok=True)
    print("Restored. Start the desk with: babylon serve")


@contextmanager
def _writable(folder: DataFolder) -> Iterator[Path]:
    """The folder, or a copy if a failing disk has made it read-only. SQLite must write even to read."""
    if not folder.database.exists() or _can_write(folder):
        yield folder.path
        return
    with tempfile.TemporaryDirectory(prefix="babylon-rescue-") as copy:
        for file in filter(Path.exists, (*folder.database_files, folder.key_file, folder.certificate_file)):
            shutil.copyfile(file, Path(copy, file.name))
        try:
            yield Path(copy)
        finally:
            connections.close_all()


def _can_write(folder: DataFolder) -> bool:
    try:
        folder.check_writable()
    except OSError:
        return False
    return True


def _confirm() -> bool:
    return not sys.stdin.isatty() or input("Type yes to go on: ").strip().lower() in ("y", "yes")
