"""Finding a table's header: one row, two rows, or the first column."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from django.utils.translation import gettext as _

from characters.spreadsheets import cells, columns, headings
from characters.spreadsheets.grids import Row
from characters.spreadsheets.headings import Vocabulary

SIDEWAYS = "sideways"


class Header(NamedTuple):
    answer: str
    """As in "3", "3+4" or "sideways"."""
    label: str
    row: Row
    """With two rows, it has the second one's number."""


def score(row: Row, vocabulary: Vocabulary) -> tuple[bool, int]:
    """How much a row looks like a header: whether it has a name column, and then how many others we know."""
    texts = [cells.line(cell) for cell in row.cells if 0 < len(cell) <= headings.LONGEST]
    exact = {vocabulary.exact(text) for text in texts} - {""}
    known = {vocabulary.meaning(text) for text in texts} - {""}
    # Split on tabs, "Name,,," is one cell that still matches Name. This extra point makes the comma win.
    split = not any(separator in cell for cell in row.cells[:1] for separator in ",;\t")
    return bool(known.intersection(columns.NAME_KEYS)), 2 * (len(exact) + len(known)) + split


def possible(top: Sequence[Row]) -> Iterator[Header]:
    for row in top:
        said = {"number": row.number, "cells": cells.brief(", ".join(filter(None, row.cells[:8])))[:40]}
        yield Header(str(row.number), _("Row %(number)d: %(cells)s") % said, row)
    for upper, lower in pairwise(top):
        label = _("Rows %(first)d and %(second)d together") % {"first": upper.number, "second": lower.number}
        yield Header(f"{upper.number}+{lower.number}", label, _joined(upper, lower))
    yield Header(SIDEWAYS, _("Down the first column"), top[0])


def likeliest(top: Sequence[Row], vocabulary: Vocabulary) -> str:
    row = max(top, key=lambda row: (score(row, vocabulary), sum(map(bool, row.cells))))
    at = top.index(row)
    if _is_sideways(row, top[at + 1 :], vocabulary):
        return SIDEWAYS
    for upper, lower in pairwise(top[max(at - 1, 0) : at + 2]):
        if _are_one_header(upper, lower, vocabulary):
            return f"{upper.number}+{lower.number}"
    return str(row.number)


def turned(rows: Sequence[Row]) -> list[Row]:
    """Each column becomes a row. Rows that have only one cell, such as a title, are dropped from the top."""
    first = next((at for at, row in enumerate(rows) if any(row.cells[1:])), 0)
    by_column = zip_longest(*(row.cells for row in rows[first:]), fillvalue="")
    return [
        Row(number, list(column)) for number, column in enumerate(by_column, 1) if "".join(column).strip()
    ]


def _is_sideways(header: Row, below: Sequence[Row], vocabulary: Vocabulary) -> bool:
    column = next(index for index, cell in enumerate(header.cells) if cell.strip())
    column = min([column, *(0 for row in below if row.at(0).strip())])
    across = [cell for cell in header.cells[column + 1 :] if cell.strip()]
    down = [cells.line(row.at(column)) for row in below]
    known_across, known_down = (sum(bool(vocabulary.exact(cell)) for cell in line) for line in (across, down))
    return bool(across) and not known_across and (known_down > 1 or known_down == len(down) > 0)


def _are_one_header(upper: Row, lower: Row, vocabulary: Vocabulary) -> bool:
    """Both have headings, the lower has no character or number, and one fills a gap in the other."""
    pairs = list(zip_longest(map(cells.line, upper.cells), map(cells.line, lower.cells), fillvalue=""))
    if lower.number != upper.number + 1 or min(sum(map(bool, each)) for each in zip(*pairs, strict=True)) < 1:
        return False
    meanings = [(vocabulary.exact(above), vocabulary.exact(below)) for above, below in pairs]
    has_a_character = any(
        m == "name" and below and not n for (m, n), (_a, below) in zip(meanings, pairs, strict=True)
    )
    return (
        not (has_a_character or any(below.isdecimal() for _above, below in pairs))
        and all(any(each) for each in zip(*meanings, strict=True))
        and any(bool(above) != bool(below) for above, below in pairs)
        and sum(bool(above) for above, _below in pairs) > 1
    )


def _joined(upper: Row, lower: Row) -> Row:
    """An upper cell also stands over the empty ones to its right."""
    joined, group = [], ""
    for above, below in zip_longest(map(cells.line, upper.cells), map(cells.line, lower.cells), fillvalue=""):
        group = above or group
        if cells.bare(below) == "name" and cells.bare(group) in ("character", "player"):
            joined.append(f"{group} {below}")
        elif below and cells.bare(group) == "skills" and cells.bare(below) not in _HEADINGS:
            joined.append(f"{group} [{below}]")
        else:
            joined.append(below or above)
    return Row(lower.number, joined)


_HEADINGS = {cells.bare(each) for column in columns.COLUMNS for each in (column.heading, *column.aliases)}
