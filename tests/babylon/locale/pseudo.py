"""A pseudo-language with no ASCII letters. Any that a page shows in it did not come from a catalogue."""

import re
import string
from functools import cache
from pathlib import Path

import django
import polib
from django.apps import apps
from django.db import models

from tests.babylon.locale import catalogues

# A dialect of German, so that it has German's date formats, and no cache mistakes it for German.
CODE, LOCALE = "de-xx", "de_XX"
FULL_WIDTH = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
KEPT = re.compile(f"({catalogues.PLACEHOLDER.pattern}|{catalogues.TAG.pattern})")
WORD = re.compile(r"[A-Za-z]{2,}")
NEVER_TRANSLATED = re.compile(r"Babylon Desk|\b(CSV|XLSX|STR|DEX|END|INT|EDU|SOC|UPP)\b")
TEXT_FIELDS = models.CharField | models.TextField | models.JSONField
SHOWN = (
    "//text()[not(ancestor::script or ancestor::style or ancestor::code or ancestor::kbd)]"
    " | //@title | //@aria-label | //@placeholder | //@alt | //@label | //@hx-confirm"
    " | //@data-caption | //@data-failed"
)


def shown_texts(page):
    return [" ".join(text.split()) for text in page.xpath(SHOWN)]


def disguised(text):
    return "".join(part if n % 2 else part.translate(FULL_WIDTH) for n, part in enumerate(KEPT.split(text)))


@cache
def catalogue():
    """Made from German: Django's own, then ours."""
    djangos = sorted(Path(django.__file__).parent.glob("**/locale/de/LC_MESSAGES/django.po"))
    ours = catalogues.path_of("de").parents[2].glob("**/de/LC_MESSAGES/django.po")
    entries = {catalogues.key(each): each for path in (*djangos, *ours) for each in polib.pofile(path)}
    made = polib.POFile()
    made.metadata = catalogues.read("de").metadata
    for entry in entries.values():
        entry.msgstr = disguised(entry.msgstr)
        entry.msgstr_plural = {n: disguised(text) for n, text in entry.msgstr_plural.items()}
        made.append(entry)
    return made


def install(settings, folder):
    path = folder / LOCALE / "LC_MESSAGES/django.mo"
    path.parent.mkdir(parents=True)
    catalogue().save_as_mofile(path)
    settings.LOCALE_PATHS = [folder, *settings.LOCALE_PATHS]
    settings.LANGUAGES = [*settings.LANGUAGES, (CODE, disguised("Pseudo"))]


def users_words():
    """Every word that is stored as text, rather than as one of a field's choices or a key."""
    words = set()
    for model in apps.get_models():
        if model._meta.app_label in ("contenttypes", "sessions") or model.__name__ == "Permission":
            continue
        for field in model._meta.fields:
            if isinstance(field, TEXT_FIELDS) and not field.choices:
                for value in model._base_manager.values_list(field.name, flat=True):
                    words.update(word.casefold() for text in _texts_in(value) for word in WORD.findall(text))
    return words


def _texts_in(value):
    if isinstance(value, dict):
        value = [each for name, each in value.items() if name != "kind"]
    if isinstance(value, list):
        return [text for each in value for text in _texts_in(each)]
    return [value] if isinstance(value, str) else []
