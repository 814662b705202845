"""The --data-dir option that every subcommand has, and opening that folder."""

import os
import sys
import time
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeAlias

import django
import platformdirs

from babylon.backups import backup_folder
from babylon.installation import earlier_folders, environment
from babylon.installation.errors import UserError
from babylon.installation.folder import DataFolder

Subcommands: TypeAlias = "_SubParsersAction[ArgumentParser]"


def add_command(
    commands: Subcommands,
    name: str,
    run: Callable[[Namespace], None],
    summary: str,
    default_folder: DataFolder | None = None,
) -> ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
    parser.set_defaults(run=partial(_run_on_data, run))
    parser.add_argument(
        "--data-dir",
        type=lambda text: Path(text).expanduser(),
        default=(default_folder or environment.data_folder()).path,
        metavar="DIR",
        help="the folder that holds the data (default: %(default)s)",
    )
    return parser


def _run_on_data(run: Callable[[Namespace], None], options: Namespace) -> None:
    if sys.platform == "win32":
        options.data_dir = earlier_folders.follow(
            options.data_dir, platformdirs.user_data_path(), environment.usual_data_path()
        )
    run(options)


def open_data(path: Path, *, create: bool = False, despite_damage: bool = False) -> DataFolder:
    """Set Django up on this folder and apply migrations. A server may already be running on the folder."""
    database = DataFolder(path).database
    absent = not (environment.postgres() or (database.is_file() and database.stat().st_size))
    lost = absent and bool(backup_folder.list_backups(DataFolder(path).backups))
    if absent and not (create or lost or database.exists()):
        raise UserError(f"There is no Babylon Desk data in {path}: name its folder with --data-dir.")
    folder = use_folder(path)
    if absent and not lost:
        folder.database.touch(mode=0o600)
    start_django()
    from babylon.backups import damage
    from babylon.cli.upgrade import upgrade_database
    from babylon.installation.database import DamagedDataError

    if lost:
        raise UserError(
            f"{folder.database} is missing or empty. Put it back, or move the backups folder away to start "
            f"afresh; otherwise {damage.restore_advice()}"
        )
    try:
        upgrade_database()
    except DamagedDataError:
        if not despite_damage:
            raise UserError(
                f"The data is damaged. Either serve it with --despite-damage, or {damage.restore_advice()}"
            ) from None
        damage.report()
    return folder


@contextmanager
def stop_if_refused(preface: str = "") -> Iterator[None]:
    from characters.common.refusals import RefusedError

    try:
        yield
    except RefusedError as refusal:
        raise UserError(f"{preface}{refusal}") from None


def use_folder(path: Path) -> DataFolder:
    folder = DataFolder(path.resolve())
    try:
        folder.check_writable()
    except OSError as error:
        reason = "it is a file" if folder.path.is_file() else error.strerror
        raise UserError(
            f"Can't write to the folder {path} ({reason}): choose another with --data-dir."
        ) from None
    os.environ[environment.DATA_DIR] = str(folder.path)
    return folder


def start_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "babylon.settings"
    zone = os.environ.get("TZ")
    django.setup()
    # Django sets TZ to UTC. The browser that the desk opens would inherit that, and guess the wrong zone.
    os.environ.pop("TZ", None)
    if zone is not None:
        os.environ["TZ"] = zone
    if sys.platform != "win32":
        time.tzset()
