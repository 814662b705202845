"""Finding a table's header: one row, two rows, or the first column."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from django.utils.translation import gettext as _

from characters.common.text import clean_line
from characters.spreadsheets.files.grids import CellRow
from characters.spreadsheets.parsing import headings
from characters.spreadsheets.parsing.headings import HeadingGuesser
from characters.spreadsheets.roster import cells, columns, words
from characters.spreadsheets.roster.languages import keyword_key

SIDEWAYS = "sideways"


class HeaderChoice(NamedTuple):
    answer: str
    """As in "3", "3+4" or "sideways"."""
    label: str
    row: CellRow
    """With two rows, it has the second one's number."""


def score(row: CellRow, guesser: HeadingGuesser) -> tuple[bool, int]:
    """How much a row looks like a header: whether it has a name column, and then how many others we know."""
    texts = [clean_line(cell) for cell in row.cells if 0 < len(cell) <= headings.MAX_HEADING_LENGTH]
    exact = {guesser.exact(text) for text in texts} - {""}
    known = {guesser.meaning(text) for text in texts} - {""}
    # Split on tabs, "Name,,," is one cell that still matches Name. This extra point makes the comma win.
    split = not any(separator in cell for cell in row.cells[:1] for separator in ",;\t")
    return bool(known.intersection(columns.NAME_KEYS)), 2 * (len(exact) + len(known)) + split


def choices(top: Sequence[CellRow], guesser: HeadingGuesser) -> Iterator[HeaderChoice]:
    for row in top:
        params = {"number": row.number, "cells": cells.shorten(", ".join(filter(None, row.cells[:8])))[:40]}
        yield HeaderChoice(str(row.number), _("Row %(number)d: %(cells)s") % params, row)
    for upper, lower in pairwise(top):
        label = _("Rows %(first)d and %(second)d together") % {"first": upper.number, "second": lower.number}
        yield HeaderChoice(f"{upper.number}+{lower.number}", label, _joined(upper, lower, guesser))
    yield HeaderChoice(SIDEWAYS, _("Down the first column"), top[0])


def likeliest(top: Sequence[CellRow], guesser: HeadingGuesser) -> str:
    # With no heading for names to go by, a row that is no fuller than one above it is a character's.
    sizes = [sum(map(bool, row.cells)) for row in top]
    possible = [row for n, row in enumerate(top) if score(row, guesser)[0] or sizes[n] > max([0, *sizes[:n]])]
    row = max(possible, key=lambda row: (score(row, guesser), sum(map(bool, row.cells))))
    at = top.index(row)
    if _is_sideways(row, top[at + 1 :], guesser):
        return SIDEWAYS
    for upper, lower in pairwise(top[max(at - 1, 0) : at + 2]):
        if _are_one_header(upper, lower, guesser):
            return f"{upper.number}+{lower.number}"
    return str(row.number)


def transposed(rows: Sequence[CellRow]) -> list[CellRow]:
    """Each column becomes a row. Rows that have only one cell, such as a title, are dropped from the top."""
    first = next((at for at, row in enumerate(rows) if any(row.cells[1:])), 0)
    by_column = zip_longest(*(row.cells for row in rows[first:]), fillvalue="")
    return [CellRow(n, list(column)) for n, column in enumerate(by_column, 1) if "".join(column).strip()]


def _is_sideways(header: CellRow, below: Sequence[CellRow], guesser: HeadingGuesser) -> bool:
    column = next(index for index, cell in enumerate(header.cells) if cell.strip())
    column = min([column, *(0 for row in below if row.at(0).strip())])
    across = [cell for cell in header.cells[column + 1 :] if cell.strip()]
    down = [clean_line(row.at(column)) for row in below]
    known_across, known_down = (sum(bool(guesser.exact(cell)) for cell in line) for line in (across, down))
    return bool(across) and not known_across and (known_down > 1 or known_down == len(down) > 0)


def _are_one_header(upper: CellRow, lower: CellRow, guesser: HeadingGuesser) -> bool:
    """The lower has no character, and the upper marks secrets or one fills a gap in the other."""
    pairs = [(above, below) for _group, above, below in _grouped(upper, lower)]
    if any(_is_a_character(above, below, guesser) for above, below in pairs):
        return False
    return _has_a_secret_group(_without_title(upper, lower, guesser), lower, guesser) or (
        lower.number == upper.number + 1
        and not any(below.isdecimal() for _above, below in pairs)
        and all(any(map(guesser.exact, row)) for row in zip(*pairs, strict=True))
        and any(bool(above) != bool(below) for above, below in pairs)
        and sum(bool(above) for above, _below in pairs) > 1
    )


def _is_a_character(above: str, below: str, guesser: HeadingGuesser) -> bool:
    """It stands under a heading for names, and is no heading itself, as "Name (in game)" is."""
    if not below or guesser.by_heading(above) not in columns.NAME_KEYS:
        return False
    return not guesser.exact(below) and guesser.exact(below.partition("(")[0]) != "name"


def _has_a_secret_group(upper: CellRow, lower: CellRow, guesser: HeadingGuesser) -> bool:
    """Such as "GM only". Not if it stands over the only names, or its row has more known headings."""
    secret_groups = set(_secret_groups(upper))
    if not secret_groups:
        return False
    grouped = [(group in secret_groups, above, below) for group, above, below in _grouped(upper, lower)]
    marked = [(secret, guesser.by_heading(below)) for secret, _above, below in grouped]
    known_above = sum(bool(guesser.by_heading(above)) for secret, above, _below in grouped if not secret)
    known_below = sum(bool(meaning) for _secret, meaning in marked)
    if names := [secret for secret, meaning in marked if meaning in columns.NAME_KEYS]:
        open_above = [above for secret, above, below in grouped if not (secret or below)]
        has_names_above = any(guesser.by_heading(above) in columns.NAME_KEYS for above in open_above)
        return (has_names_above or not all(names)) and known_below >= known_above
    # With no heading for names, they are likeliest in the first column.
    starts_in_the_open, hides_a_known_column = not marked[0][0], any(map(all, marked))
    return starts_in_the_open and hides_a_known_column and known_below > known_above


def _without_title(upper: CellRow, lower: CellRow, guesser: HeadingGuesser) -> CellRow:
    """Beside "GM only", a "Confidential" over the only names is a title, and must not cancel it."""
    secret_groups = set(_secret_groups(upper))
    if len(secret_groups) < 2:
        return upper
    over_names = {
        group
        for group, above, below in _grouped(upper, lower)
        if guesser.by_heading(below or above) in columns.NAME_KEYS
    }
    titles = over_names if over_names < secret_groups else set()
    # A dash, since an empty cell would belong to the group on its left.
    return CellRow(upper.number, ["-" if clean_line(cell) in titles else cell for cell in upper.cells])


def _secret_groups(row: CellRow) -> Iterator[str]:
    texts = ["", *map(clean_line, row.cells), ""]
    for before, cell, after in zip(texts, texts[1:], texts[2:], strict=False):
        if (headings.is_secret(cell) or headings.means_real(cell)) and not _is_a_title(before, cell, after):
            yield cell


def _is_a_title(before: str, cell: str, after: str) -> bool:
    """As "GM: Sam" is, in one cell or two, and "The Secret War" after "Campaign:". Not "GM: do not share"."""
    label, colon, value = cell.partition(":")
    if not colon:
        return before.endswith(":") and before in words.TITLE_LABEL
    said = value or after
    is_label = words.TITLE_LABEL.has_in_any_language(label)
    return is_label and bool(said) and not (headings.is_secret(said) or headings.denies(said))


def _grouped(upper: CellRow, lower: CellRow) -> Iterator[tuple[str, str, str]]:
    """Each column's group and two cells. An upper cell also stands over the empty ones to its right."""
    group = ""
    for above, below in zip_longest(map(clean_line, upper.cells), map(clean_line, lower.cells), fillvalue=""):
        group = above or group
        yield group, above, below


def _joined(upper: CellRow, lower: CellRow, guesser: HeadingGuesser) -> CellRow:
    joined = []
    for group, above, below in _grouped(_without_title(upper, lower, guesser), lower):
        if below in words.NAME and _is_character_or_player(group):
            joined.append(f"{group} {below}")
        elif below and _is_skills(group) and not columns.find(below, guesser.system):
            joined.append(f"{group} [{below}]")
        elif below and guesser.is_secret_under(group, below):
            joined.append(f"{group}: {below}")
        else:
            joined.append(below or above)
    return CellRow(lower.number, joined)


def _is_character_or_player(group: str) -> bool:
    translated = (each.translates(group) for each in (words.OF_A_CHARACTER, words.OF_A_PLAYER))
    return keyword_key(group) in ("character", "player") or any(translated)


def _is_skills(group: str) -> bool:
    return keyword_key(group) == "skills" or headings.SKILLS.translates(group)
