"""A file's language, and finding a heading or a cell's word among its spellings in that language.

English is always understood. A file has at most one other language, which is activated while it is read, so
that an English file can have a character called Mort and a skill called Force. The longer words for a
secret count in every language.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from django.conf import settings
from django.utils import translation
from django_stubs_ext import StrOrPromise

from characters.common.text import clean_line, fold_name

ENGLISH = "en-gb"
# A spelling this short is also a part of many other words.
MAX_WHOLE_WORD = 4
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})

_active = ContextVar("file_language", default=ENGLISH)


def active() -> str:
    return _active.get()


def others() -> list[str]:
    return [code for code, _name in settings.LANGUAGES if code != ENGLISH]


def of_reader() -> str:
    return translation.get_language() or ENGLISH


@contextmanager
def override(language: str) -> Iterator[None]:
    """Read and write cells in this language. Messages stay in the reader's."""
    token = _active.set(language)
    try:
        yield
    finally:
        _active.reset(token)


def keyword_key(word: str) -> str:
    """A heading or keyword without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", fold_name(word))


def without_accents(text: str) -> str:
    return text if text.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


@lru_cache(maxsize=2000)
def _key(text: str, is_english: bool, is_literal: bool) -> str:
    key = fold_name(text) if is_literal else keyword_key(text) or fold_name(text)
    return key if is_english else without_accents(key)


def key(text: str, language: str, *, literal: bool = False) -> str:
    """What the ways of typing one word have in common. No keyword is long, so notes stay out of the cache."""
    return _key(text, language == ENGLISH, literal) if len(text) <= 200 else text


def _any_of(*spellings: str) -> re.Pattern[str]:
    patterns = (rf"\b{re.escape(e)}\b" if len(e) <= MAX_WHOLE_WORD else re.escape(e) for e in spellings)
    return re.compile("|".join(patterns))


@dataclass(eq=False)
class Words:
    """The spellings of one heading or word, from the translation catalogues."""

    listed: StrOrPromise = ""
    """Separated by commas. It has `written` too, so that exports outlast a correction of that message."""
    written: StrOrPromise = ""
    """The one that an export writes."""
    marks: tuple[str, ...] = ()
    """Spellings that every language shares."""
    literal: bool = False
    """Punctuation counts, so that Na is a name and N/A is not."""
    _translated: dict[str, tuple[str, list[str]]] = field(default_factory=dict, repr=False)
    _keys: dict[str, frozenset[str]] = field(default_factory=dict, repr=False)

    def __str__(self) -> str:
        return self.written_in(active())

    def __contains__(self, text: str) -> bool:
        """In English, or in the file's language."""
        return self.has(text, ENGLISH) or self.translates(text)

    def translates(self, text: str) -> bool:
        """In the file's language, unless that is English."""
        return active() != ENGLISH and self.has(text, active())

    def has(self, text: str, language: str) -> bool:
        return key(text, language, literal=self.literal) in self.keys(language)

    def has_in_any_language(self, text: str) -> bool:
        """For a cell that can hold no name. Excel writes WAHR under English headings too."""
        return text in self or (len(text) > 1 and any(self.has(text, each) for each in others()))

    def find_in(self, text: str) -> str:
        """A spelling within the text, if the file's language isn't English. English has patterns for this."""
        if active() == ENGLISH:
            return ""
        found = _any_of(*map(without_accents, self._typed(active()))).search(without_accents(fold_name(text)))
        return found[0] if found else ""

    def is_within_in_any_language(self, text: str) -> bool:
        """Outside the file's language accents count, so that an English "master" is no "máster"."""
        return bool(self.find_in(text) or self._translated_pattern.search(fold_name(text)))

    @cached_property
    def _translated_pattern(self) -> re.Pattern[str]:
        """Without short words or their plurals, which mean other things elsewhere: "MJ" may be initials."""
        spellings = (spelling for language in others() for spelling in self._typed(language))
        return _any_of(*(each for each in spellings if len(each.removesuffix("s")) > MAX_WHOLE_WORD))

    def written_in(self, language: str) -> str:
        return self._translation(language)[0]

    def keys(self, language: str) -> frozenset[str]:
        if language not in self._keys:
            spellings = (*self._typed(language), *self.marks)
            self._keys[language] = frozenset(key(e, language, literal=self.literal) for e in spellings)
        return self._keys[language]

    def _typed(self, language: str) -> list[str]:
        written, listed = self._translation(language)
        folded = filter(None, map(fold_name, (written, *listed)))
        return [spelling for each in folded for spelling in (each, each.translate(_UMLAUTS))]

    def _translation(self, language: str) -> tuple[str, list[str]]:
        if language not in self._translated:
            with translation.override(language):
                self._translated[language] = clean_line(str(self.written)), str(self.listed).split(",")
        return self._translated[language]
