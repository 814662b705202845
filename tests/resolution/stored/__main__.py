"""Store the two evenings as a backup: `python -m tests.resolution.stored NAME`.

Run it after adding a new kind of entry to `rules/evenings.py`. Never remake or remove an older file.
"""

import os
import sys
from pathlib import Path

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()

    from tests.resolution.stored.making import make

    make(Path(__file__).with_name(f"{sys.argv[1]}.zip"))
