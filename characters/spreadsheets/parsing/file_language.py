"""Which language a table's headings are in."""

from collections.abc import Sequence
from typing import NamedTuple

from characters.common.text import clean_line
from characters.spreadsheets.files.grids import CellRow
from characters.spreadsheets.parsing import header_rows
from characters.spreadsheets.parsing.headings import HeadingGuesser
from characters.spreadsheets.roster import columns, languages, words
from characters.spreadsheets.roster.languages import ENGLISH

# A heading this short, such as EP, may stand for anything in English.
MAX_ABBREVIATION = 3
GUESSED = (columns.FLAWS.spellings, words.NOTES, words.STATUS, words.NUMBER)


class _Evidence(NamedTuple):
    is_export: bool
    headings: int


def detect(top: Sequence[CellRow], guesser: HeadingGuesser) -> str:
    """English, unless another language knows more of the headings. The campaign's own wins a tie."""
    lines = [*top, CellRow(0, [row.at(0) for row in top])]
    in_order = dict.fromkeys([guesser.usual_language, ENGLISH, *languages.others()])
    return max(in_order, key=lambda language: max(_evidence(line, language, guesser) for line in lines))


def _evidence(line: CellRow, language: str, guesser: HeadingGuesser) -> _Evidence:
    known, found = columns.by_heading(guesser.system.key, language), set[str]()
    for text in map(clean_line, filter(None, line.cells)):
        key = languages.key(text, language)
        column = known.get(key)
        if column is columns.ORIGIN:
            return _Evidence(is_export=True, headings=0)
        is_known = column or any(key in each.keys(language) for each in GUESSED)
        if is_known and _counts(text, column is columns.BY_KEY["name"], language, guesser):
            found.add(key)
    with languages.override(language):
        # One word alone may be a character's name, in a file with no heading that we know.
        if len(found) == 1 and not header_rows.score(line, guesser)[0]:
            found.clear()
    return _Evidence(is_export=False, headings=len(found))


def _counts(text: str, is_name: bool, language: str, guesser: HeadingGuesser) -> bool:
    """A campaign's own name for something says nothing of the language."""
    with languages.override(ENGLISH):
        if meaning := guesser.exact(text):
            return ":" not in meaning or meaning == columns.FLAWS.key
    is_short = len(languages.key(text, language)) <= MAX_ABBREVIATION
    return not is_short or is_name or language == guesser.usual_language
