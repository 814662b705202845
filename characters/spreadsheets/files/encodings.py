"""A text file's encoding. Unicode identifies itself, but a code page doesn't, so the GM may have to say."""

import re
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.spreadsheets.guessing import Questions, Topic
from characters.spreadsheets.problems import UnusableFileError

WESTERN = "cp1252"
CODE_PAGES = {
    WESTERN: _("Western European"),
    "mac_roman": _("Western European, from an old Mac"),
    "cp1250": _("Central European"),
    "cp1257": _("Baltic"),
    "cp1254": _("Turkish"),
    "cp1251": _("Cyrillic"),
    "cp1253": _("Greek"),
    "cp1255": _("Hebrew"),
    "cp1256": _("Arabic"),
    "cp874": _("Thai"),
    "cp932": _("Japanese"),
    "cp949": _("Korean"),
    "gbk": _("Simplified Chinese"),
    "cp950": _("Traditional Chinese"),
}
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16")
MAX_EXAMPLE_CELLS = 3


def decode(data: bytes, questions: Questions) -> str:
    """A few names are too little to tell code pages apart, so the GM is asked. Only Western is guessed.

    While the question has no answer, the text is read in the first code page that fits.
    """
    import chardet  # here, because it takes 9 MB of memory

    # The line end keeps a code page's last letter from being read as a cut-off UTF-8 character.
    # Control characters, which some programs leave in cells, would make text look like a binary file.
    sample = re.sub(rb"[\x01-\x08\x0b\x0c\x0e-\x1f\x7f]", b" ", data) + b"\n"
    known = [*UNICODE, *CODE_PAGES]
    detected = chardet.detect(sample, max_bytes=len(sample), include_encodings=known, compat_names=False)[
        "encoding"
    ]
    text = None
    with suppress(UnicodeError):
        text = data.decode(detected) if detected else None
    # UTF-32 is taken for UTF-16, and then starts with a NUL.
    if text is None or text.startswith("\0"):
        why = gettext("This is not a CSV file or a workbook. Save it as XLSX, or as CSV in UTF-8.")
        raise UnusableFileError(why)
    if detected in UNICODE:
        return text
    choices = _choices(data)
    guess = WESTERN if WESTERN in choices and text == data.decode(WESTERN) else ""
    options = choices if guess else {"": gettext("Choose…"), **choices}
    asked = questions.ask(Topic.ALPHABET, "", gettext("Alphabet"), options, guess=guess, remember=True)
    return data.decode(asked.answer or next(iter(choices)))


def _choices(data: bytes) -> dict[str, str]:
    """The code pages that can read the whole file, each labelled with a few words as it reads them."""
    cells = (found[0] for found in re.finditer(rb"[^\r\n\t,;]+", data))
    examples = list(islice((cell for cell in cells if not cell.isascii()), MAX_EXAMPLE_CELLS))
    choices = {}
    for code_page, name in CODE_PAGES.items():
        with suppress(UnicodeDecodeError):
            data.decode(code_page)
            words = (
                word for cell in examples for word in cell.decode(code_page).split() if not word.isascii()
            )
            choices[code_page] = f"{name}: {' '.join(words)[:40]}"
    return choices
