"""Cells that hold a list: `Piloting 3, Melee 1`, or `Tough, Language: Centauri [Fluent]`.

A name that could be misread goes in double quotes, and is then taken exactly as it stands.
"""

import re
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.common.text import clean_line
from characters.spreadsheets.roster import cells
from characters.spreadsheets.roster.languages import keyword_key

MAX_ITEM_LENGTH = 1_000

_QUOTED = r'"(?:[^"]|"")*+"'
_ITEM = re.compile(rf"(?:(?<!\w){_QUOTED}|\([^()\n]*+\)|\[[^\[\]\"\n]*+\]|[^,;|\n])++")
_LEVEL = re.compile(
    rf"(?P<name>{_QUOTED}|.+?)[ :=(+\u2010-\u2015−-]*+(?P<level>\d++(?:\.\d++)?|[●•⬤★○◦☆]++)\)?"
)
_DETAILED = re.compile(
    rf"(?P<name>{_QUOTED}|[^:\[(]+?)"
    rf"(?: ?: ?(?P<detail>{_QUOTED}|[^\[]*?))?"
    rf"(?: ?\((?P<aside>[^()]*+)\))?"
    rf"(?: ?\[(?P<tag>{_QUOTED}|[^\[\]]*+)\])?"
)


class TypedName(NamedTuple):
    text: str
    quoted: bool = False


class DetailedItem(NamedTuple):
    """`name: detail (aside) [tag]`. Export writes no aside. A person may mean a detail or a tag by one."""

    name: TypedName
    detail: str
    aside: str
    tag: TypedName


def split_items(cell: str) -> list[str]:
    found = (clean_line(item) for item in _ITEM.findall(cell))
    return [cells.check_length(item, MAX_ITEM_LENGTH) for item in found if not cells.is_nothing(item)]


def parse_name(text: str) -> TypedName:
    if re.fullmatch(_QUOTED, text):
        return TypedName(clean_line(text[1:-1].replace('""', '"')), quoted=True)
    return TypedName(text.strip())


def parse_level(item: str) -> tuple[TypedName, str] | None:
    match = _LEVEL.fullmatch(item)
    return (parse_name(match["name"]), match["level"]) if match else None


def parse_detailed(item: str) -> DetailedItem:
    match = _DETAILED.fullmatch(item)
    if not match:
        raise ValidationError(
            _("“%(text)s” can’t be read. Check its brackets, or put the name in double quotes.")
            % {"text": cells.shorten(item)}
        )
    head, detail, aside, tag = match.groups("")
    return DetailedItem(parse_name(head), parse_name(detail).text, aside.strip(), parse_name(tag))


def write_name(text: str, *, before_level: bool = False) -> str:
    # Unless it is quoted, import capitalises a new lower-case name and refuses one of only punctuation.
    if text.islower() or not keyword_key(text) or (before_level and re.search(r"\d|\?|\W$", text)):
        return _quote(text)
    return _write_text(text)


def write_detailed(head: str, detail: str, tag: str) -> str:
    return write_name(head) + (f": {_write_text(detail)}" if detail else "") + (f" [{tag}]" if tag else "")


def _write_text(text: str) -> str:
    return _quote(text) if re.search(r'[",;|:()\[\]]', text) or cells.is_nothing(text) else text


def _quote(text: str) -> str:
    return '"' + clean_line(text).replace('"', '""') + '"'
