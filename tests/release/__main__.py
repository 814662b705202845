"""Record today's interface as a release's: `python -m tests.release NAME`. Never remake an older file."""

import json
import os
import sys
from pathlib import Path

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

    from tests.release.interface import describe

    with Path(__file__).with_name(f"{sys.argv[1]}.json").open("x", encoding="utf-8") as file:
        print(json.dumps(describe(), indent=0), file=file)
