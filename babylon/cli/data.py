"""The --data-dir option that every subcommand has, and opening that folder."""

import os
import tempfile
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import django

from babylon import environment
from babylon.folder import Folder
from babylon.problems import Problem

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"


def add_command(
    commands: Commands,
    name: str,
    run: Callable[[Namespace], None],
    summary: str,
    usual: Folder | None = None,
) -> ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
    parser.set_defaults(run=run)
    parser.add_argument(
        "--data-dir",
        type=lambda text: Path(text).expanduser(),
        default=(usual or environment.folder()).path,
        metavar="DIR",
        help="the folder that holds the data (default: %(default)s)",
    )
    return parser


def open_data(path: Path, *, create: bool = False) -> Folder:
    """Set Django up on this folder and apply migrations. A server may already be running on the folder."""
    if not (create or Folder(path).database.exists() or environment.postgres()):
        raise Problem(f"There is no Babylon Desk data in {path}: name its folder with --data-dir.")
    folder = choose(path)
    start_django()
    upgrade()
    return folder


def choose(path: Path) -> Folder:
    folder = Folder(path.resolve())
    try:
        folder.make()
        tempfile.TemporaryFile(dir=folder.path).close()
    except OSError as error:
        reason = "it is a file" if folder.path.is_file() else error.strerror
        raise Problem(
            f"Can't write to the folder {path} ({reason}): choose another with --data-dir."
        ) from None
    os.environ[environment.DATA_DIR] = str(folder.path)
    return folder


def start_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "babylon.settings"
    django.setup()


def upgrade() -> None:
    from babylon import installation

    installation.upgrade()
