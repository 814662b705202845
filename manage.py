#!/usr/bin/env python
"""Django's own commands, for developers. GMs use the `babylon` command."""

import os
import sys

from django.core.management import execute_from_command_line

from babylon.installation.errors import UserError

if __name__ == "__main__":
    if sys.argv[1:2] == ["runserver"]:
        sys.exit(
            "Django's development server can't send live updates. "
            "Run `uv run babylon demo` for a sample campaign, or `uv run babylon serve` for your own."
        )
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "babylon.settings")
    try:
        execute_from_command_line(sys.argv)
    except UserError as error:
        sys.exit(str(error))
