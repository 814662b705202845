"""Every language is whole, up to date and compiled."""

import re
import shutil
import subprocess
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.utils.translation import to_locale

from tests.babylon.locale import catalogues
from tests.babylon.locale.catalogues import PLACEHOLDER, TAG, TRANSLATED, forms, key

ROOT = Path(__file__).parents[3]
FILES = sorted(settings.LOCALE_DIR.rglob("*.po"))
SOURCES = ("babylon", "characters", "resolution", "templates")


@pytest.fixture(scope="module", params=FILES, ids=lambda path: str(path.relative_to(settings.LOCALE_DIR)))
def catalogue(request):
    return polib.pofile(request.param)


def placeholders(text):
    return set(PLACEHOLDER.findall(text)) - {"%%"}


def test_each_language_has_a_catalogue():
    assert {catalogues.path_of(language) for language in TRANSLATED} <= set(FILES)


def test_nothing_is_missing_fuzzy_or_obsolete(catalogue):
    assert [each.msgid for each in catalogue if not each.translated()] == []


def test_it_is_compiled(catalogue):
    compiled = polib.mofile(Path(catalogue.fpath).with_suffix(".mo"))
    assert {key(each): forms(each) for each in compiled} == {key(each): forms(each) for each in catalogue}
    assert compiled.metadata["Plural-Forms"] == catalogue.metadata["Plural-Forms"]


@pytest.mark.parametrize("language", TRANSLATED)
def test_placeholders_and_tags_are_the_same(language):
    wrong = []
    for entry in catalogues.read(language):
        # A singular may use the plural's number, because some languages have a singular for 0.
        allowed = placeholders(f"{entry.msgid} {entry.msgid_plural}")
        for english, text in forms(entry):
            has_stray_percent = "python-format" in entry.flags and "%" in PLACEHOLDER.sub("", text)
            if (
                not placeholders(english) <= placeholders(text) <= allowed
                or Counter(TAG.findall(english)) != Counter(TAG.findall(text))
                or has_stray_percent
            ):
                wrong.append(text)
    assert wrong == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_translation_can_end_an_attribute(language):
    """A template doesn't escape what `{% translate %}` gives."""
    texts = (pair for entry in catalogues.read(language) for pair in forms(entry))
    bare = (TAG.sub("", text) for english, text in texts if '"' not in english)
    assert [text for text in bare if re.search('["<>]', text)] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_it_has_every_date_format(language):
    def names(code):
        module = import_module(f"{settings.FORMAT_MODULE_PATH}.{to_locale(code)}.formats")
        return {name for name in vars(module) if name.isupper()}

    assert names(language) == names(settings.LANGUAGE_CODE)


@pytest.mark.machines
def test_each_catalogue_has_just_the_messages_of_the_code(tmp_path):
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("locale", "*.pyc"))
    (tmp_path / "locale").mkdir()
    extracting = subprocess.run(
        [sys.executable, "-m", "django", "makemessages", "--locale", "de"],
        cwd=tmp_path,
        env={"PATH": str(Path(shutil.which("xgettext")).parent)},
        capture_output=True,
        text=True,
    )
    assert (extracting.returncode, extracting.stdout + extracting.stderr) == (0, "processing locale de\n")
    in_the_code = {key(each) for each in polib.pofile(tmp_path / "locale/de/LC_MESSAGES/django.po")}
    for language in TRANSLATED:
        assert {key(each) for each in catalogues.read(language)} == in_the_code
