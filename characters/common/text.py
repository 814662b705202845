"""Tidying what people type or paste, and writing numbers for them to read."""

import re
import unicodedata

from django.utils.formats import number_format
from django.utils.translation import gettext as _

# Control characters and the like, which neither XLSX nor PostgreSQL can hold, and which nobody can see.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufeff\ufffe\uffff]")
# An override, or an isolate without its other half, would reorder the rest of any sentence that quotes it.
_REORDERING = re.compile(r"([\u2066-\u2068][^\u2066-\u2069]*\u2069)|[\u2066-\u2069]")
_OVERRIDES = re.compile(r"[\u202a-\u202e]")
# Unicode's bidirectional classes.
_ISOLATES = {"LRI", "RLI", "FSI", "PDI"}
_DIRECTIONS = {"R", "AL", "RLO", "RLE", "LRO", "LRE", "PDF", *_ISOLATES}
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def clean_paragraphs(text: str) -> str:
    text = re.sub(r"\r\n?|[\v\f]", "\n", text)
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip()


def clean_line(text: str) -> str:
    if not text.isascii():
        text = _REORDERING.sub(r"\1", _OVERRIDES.sub("", text))
    return " ".join(clean_paragraphs(text).split())


def bidi_isolated(text: str) -> str:
    """What <bdi> does, for plain text: a right-to-left name mustn't reorder the sentence round it."""
    if text.isascii() or not any(unicodedata.bidirectional(letter) in _DIRECTIONS for letter in text):
        return text
    # An isolate of its own could end ours early, or use up its end.
    text = "".join(letter for letter in text if unicodedata.bidirectional(letter) not in _ISOLATES)
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def fold_name(name: str) -> str:
    """Normalise a name for comparison, ignoring case, extra spaces and the style of quotes."""
    return unicodedata.normalize("NFKC", clean_line(name)).casefold().translate(_STRAIGHT)


def fold_without_spaces(name: str) -> str:
    """As `fold_name`, and without any spaces, so that PsiCorps is Psi Corps."""
    return fold_name(name).replace(" ", "")


def format_thousands(number: int) -> str:
    """As in 1,000."""
    return number_format(number, force_grouping=True)


def labelled(label: object, value: object) -> str:
    """French has a space before the colon."""
    return _("%(label)s: %(value)s") % {"label": label, "value": value}
