"""Where the catalogues are, and what is in them."""

import re

import polib
from django.conf import settings
from django.utils.translation import to_locale

TRANSLATED = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+#0-9.]*[sdf]|\{\w*\}")
TAG = re.compile(r"<[^>]+>|&\w+;")


def path_of(language):
    return settings.LOCALE_DIR / to_locale(language) / "LC_MESSAGES/django.po"


def read(language):
    return polib.pofile(path_of(language))


def key(entry):
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural or ""


def forms(entry):
    """Each English form, with its translation."""
    if entry.msgid_plural:
        return [(entry.msgid_plural if n else entry.msgid, text) for n, text in entry.msgstr_plural.items()]
    return [(entry.msgid, entry.msgstr)]
