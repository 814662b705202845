"""The text of one cell: tidying it, reading simple values from it, and keeping it from being a formula."""

import re
from collections.abc import Mapping
from decimal import Decimal
from itertools import product
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.common.text import clean_line, fold_name
from characters.spreadsheets.roster import languages, words
from characters.spreadsheets.roster.languages import Words, keyword_key

T = TypeVar("T")

# As Excel writes them in English, German, French and Spanish.
ERROR = re.compile(
    r"#(?:N/A|NV|N/D|(?:NAME|NOM|¿NOMBRE)\?"
    r"|¡?(?:DIV/0|ERROR|NULL|NUM|REF|SPILL|VALUE|BEZUG|WERT|ZAHL|NOMBRE|NUL|VALEUR|NULO|VALOR)!)\Z"
)
_FORMULA = rf"(?:\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|{ERROR.pattern})"
_NEEDS_ESCAPE = re.compile(rf"'*{_FORMULA}")
_ESCAPED = re.compile(rf"'+{_FORMULA}")

# Each filled mark counts as one level.
DOTS = re.compile(r"(?P<filled>[●•⬤⚫■◼★*]*)[○◦◯⚪□◻☆]*")

# As a spreadsheet saves an empty tick box.
UNTICKED = ("FALSE", "FALSCH", "FAUX", "FALSO")
_ONE, _ZERO = Words("1, 1.0", literal=True), Words("0, 0.0", literal=True)


class NumericCell(str):
    """A cell that a workbook stores as a number. Its text may therefore differ from what was typed."""


class UncalculatedFormula(str):
    """A formula that a workbook holds without its result."""


def loose_key(name: str) -> str:
    """A name without its case, spaces, hyphens and slashes, so that VaccSuit is Vacc Suit."""
    return re.sub(r"[\s/\\_\-\u00ad\u2010-\u2015\u2212]+", "", fold_name(name)) or fold_name(name)


def shorten(text: str) -> str:
    """A cell's text, shortened for use in a message."""
    text = clean_line(text)
    return text if len(text) <= 70 else f"{text[:69]}…"


def escape_formula(text: str) -> str:
    """Prefix formula-like text with an apostrophe, to mark it as text. Import removes only that one."""
    return f"'{text}" if _NEEDS_ESCAPE.match(text) else text


def unescape_formula(text: str) -> str:
    return text[1:] if _ESCAPED.match(text) else text


def check_length(text: str, length: int) -> str:
    if len(text) > length:
        raise ValidationError(
            # Translators: characters are letters here.
            ngettext(
                "“%(text)s” has %(length)d character, and the limit is %(limit)d.",
                "“%(text)s” has %(length)d characters, and the limit is %(limit)d.",
                len(text),
            )
            % {"text": shorten(text), "length": len(text), "limit": length}
        )
    return text


def check_field_length(text: str, model: type[Model], field: str) -> str:
    return check_length(text, getattr(model._meta.get_field(field), "max_length", 0))


def whole_number(text: str, lowest: int, highest: int) -> int:
    """Read `4`, or `4.0`, `4,0` or `4.0E+00` as spreadsheets save it.

    `1,000` could mean one or a thousand, so it is refused if a thousand is within the limit.
    """
    typed = fold_name(text).replace("−", "-")
    values = {"text": shorten(text), "lowest": lowest, "highest": highest}
    grouped = re.fullmatch(r"[+-]?([1-9][0-9]{0,2})[.,]([0-9]{3})", typed)
    if grouped and int(grouped[1] + grouped[2]) <= highest:
        raise ValidationError(
            _("“%(text)s” could be thousands or a decimal. Write it with digits alone.") % values
        )
    if re.fullmatch(r"[+-]?[0-9]{1,20}([.,][0-9]{0,20})?(e[+-]?[0-9]{1,2})?", typed):
        number = Decimal(typed.replace(",", "."))
        if lowest <= number <= highest and number == int(number):
            return int(number)
    raise ValidationError(_("“%(text)s” is not a whole number from %(lowest)d to %(highest)d.") % values)


def choice(text: str, meanings: Mapping[Words, T], *expected: str) -> T:
    """A refusal suggests `expected`, or else the words that an export writes."""
    spellings = () if "?" in text else (text, keyword_key(text))
    for spelling, (known, meaning) in product(spellings, meanings.items()):
        if known.has_in_any_language(spelling):
            return meaning
    suggested = expected or [known.written_in(languages.of_reader()) for known in meanings]
    raise ValidationError(
        _("“%(text)s” is not understood here. Write %(expected)s.")
        % {"text": shorten(text), "expected": " / ".join(suggested)}
    )


def yes_or_no(text: str, yes: Words = words.YES, no: Words = words.NO) -> bool:
    meanings = {words.YES: True, words.NO: False, yes: True, no: False, _ONE: True, _ZERO: False}
    return choice(text, meanings, *(each.written_in(languages.of_reader()) for each in (words.YES, words.NO)))


def tick(text: str) -> bool | None:
    """For a cell that may hold a number instead. None if it is neither yes nor no."""
    if text.isdecimal():
        return None
    return (
        True if words.YES.has_in_any_language(text) else False if words.NO.has_in_any_language(text) else None
    )


def is_nothing(text: str) -> bool:
    """Whether the cell is empty, or holds a placeholder such as "-" or "none"."""
    return text in words.NOTHING


def column_letter(number: int) -> str:
    """Column 1 is A."""
    from openpyxl.utils import get_column_letter

    return get_column_letter(number)
