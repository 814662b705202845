"""The `babylon` command.

Each module's `register` adds its subcommands. Django is not set up until a subcommand has
opened its data folder, so those modules import models inside their functions.
"""

import io
import sqlite3
import sys
from argparse import ArgumentParser
from importlib.metadata import version

from django.core.exceptions import PermissionDenied
from django.db import Error as DatabaseError

from babylon.cli import backups, demo, hand_over, passwords, serve, spreadsheets
from babylon.installation.errors import UserError


def parser() -> ArgumentParser:
    babylon = ArgumentParser(
        prog="babylon",
        description="Babylon Desk: a desk for the GMs of live-action games.",
        epilog="New here? Try: babylon demo. For a command's own options: babylon COMMAND --help",
    )
    babylon.add_argument("--version", action="version", version=f"Babylon Desk {version('babylon-desk')}")
    commands = babylon.add_subparsers(title="commands", metavar="COMMAND")
    for module in (demo, serve, backups, hand_over, spreadsheets, passwords):
        module.register(commands)
    return babylon


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the console can't show must not stop the command.
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    babylon = parser()
    options = babylon.parse_args()
    if "run" not in options:
        babylon.print_help()
        return
    try:
        options.run(options)
    except (UserError, PermissionDenied) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Could not use {error.filename or 'the disk'}: {error.strerror or error}.")
    except (DatabaseError, sqlite3.Error) as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        code = getattr(error.__cause__ or error, "sqlite_errorname", "")
        damaged = code in ("SQLITE_CORRUPT", "SQLITE_NOTADB")
        advice = "; bring back a file from its backups folder with babylon restore FILE" if damaged else ""
        sys.exit(f"The database could not be used ({reason}){advice}.")
    except (KeyboardInterrupt, EOFError):
        sys.exit(130)
