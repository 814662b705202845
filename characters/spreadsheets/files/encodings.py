"""A text file's encoding. Unicode identifies itself, but a code page doesn't, so the GM may have to say."""

import re
from contextlib import suppress
from itertools import islice

import charset_normalizer
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.spreadsheets.problems import UnusableFileError
from characters.spreadsheets.questions import ImportQuestion, ImportQuestions, QuestionTopic, question_key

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
# A word that is really Western takes its accented letters from one language.
WESTERN_LETTERS = [
    set(letters)
    for letters in (
        "àâæçéèêëîïôœùûüÿ",
        "äöüß",
        "áéíñóúü",
        "áâãàçéêíóôõú",
        "àèéìíïòóù",
        "åæøäöé",
        "áðéíóúýþæö",
        "šžäöõü",
    )
]
# With the signs that letters of other code pages turn into.
WORD = re.compile(r"[\w£¥¯¿‘]+")
SIGNS_BESIDE_A_WORD = re.compile(r"^[¿‘]|^[£¥](?![^\W\d])")
MOST_SHOWN = 3


def decode(data: bytes, questions: ImportQuestions) -> str:
    """While the question has no answer, the text is read in the first code page that fits."""
    # The library expects prose and misjudges names and symbols, so it is given almost no sample to analyse.
    unicode = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16"], steps=1, chunk_size=1, threshold=100
    ).best()
    # UTF-16 with no byte-order mark can be decoded as another encoding, with a NUL beside every letter.
    if unicode is not None and "\0" not in str(unicode)[:2]:
        return str(unicode)
    choices = {} if b"\0" in data else _choices(data)
    if not choices:
        raise UnusableFileError(
            gettext("This is not a CSV file or a workbook. Save it as XLSX, or as CSV in UTF-8.")
        )
    guess = WESTERN if WESTERN in choices and _looks_western(data.decode(WESTERN)) else ""
    options = choices if guess else {"": gettext("Choose…"), **choices}
    question = ImportQuestion(
        QuestionTopic.ALPHABET,
        question_key(QuestionTopic.ALPHABET),
        gettext("Alphabet"),
        options,
        guess,
        guessed=bool(guess),
    )
    answer = questions.ask(question).answer
    questions.to_remember[question.key] = "" if answer == WESTERN else answer
    return data.decode(answer or next(iter(choices)))


def _choices(data: bytes) -> dict[str, str]:
    """The code pages that can read the whole file, each labelled with a few words as it reads them."""
    cells = (found[0] for found in re.finditer(rb"[^\r\n\t,;]+", data))
    telling = list(islice((cell for cell in cells if not cell.isascii()), MOST_SHOWN))
    choices = {}
    for code_page, name in CODE_PAGES.items():
        with suppress(UnicodeDecodeError):
            data.decode(code_page)
            words = (
                word for cell in telling for word in cell.decode(code_page).split() if not word.isascii()
            )
            choices[code_page] = f"{name}: {' '.join(words)[:40]}"
    return choices


def _looks_western(text: str) -> bool:
    for word in {found[0] for found in WORD.finditer(text) if not found[0].isascii()}:
        letters = SIGNS_BESIDE_A_WORD.sub("", word)
        accented = [letter for letter in letters.lower() if not letter.isascii()]
        # A sign by itself, as in 2½, says nothing.
        if sum(not letter.isdecimal() for letter in letters) < 2:
            continue
        mixed = not any(set(accented) <= language for language in WESTERN_LETTERS)
        if mixed or len(accented) == len(letters) > 2 or re.search("[a-z][À-ÞŠŒŽŸ]", letters):
            return False
    return True
