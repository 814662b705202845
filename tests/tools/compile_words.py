"""Compiles the campaigns' words after an edit: `uv run python -m tests.tools.compile_words`."""

from pathlib import Path

import polib

WORDS = Path(__file__).parents[2] / "babylon/locale/campaign_words"
# gettext takes one variant at a time, so both together are a third. The earlier source wins.
VARIANTS = {"fantasy": ["fantasy"], "diceless": ["diceless"], "fantasydiceless": ["diceless", "fantasy"]}


def path(variant, extension):
    return WORDS / f"en_GB@{variant}" / "LC_MESSAGES" / f"django.{extension}"


def catalogue(variant):
    first, *others = (polib.pofile(path(source, "po")) for source in VARIANTS[variant])
    first.extend([entry for other in others for entry in other if not first.find(entry.msgid)])
    return first


if __name__ == "__main__":
    for variant in VARIANTS:
        path(variant, "mo").parent.mkdir(parents=True, exist_ok=True)
        catalogue(variant).save_as_mofile(path(variant, "mo"))
