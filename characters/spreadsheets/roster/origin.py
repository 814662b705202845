"""The last cell of an exported row: whose row it is, and a checksum of each cell as it was exported.

An import can then tell which cells were edited, and which values have changed in the campaign since.
"""

import re
from base64 import b32encode
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from characters.common.text import clean_paragraphs, fold_name

# Each checksum is three letters for the column, and then five for its text.
_STAMP = re.compile(r"v1 ([a-z0-9]{10}) ([0-9]{1,18}) ((?:[a-z2-7]{8})+)")


@dataclass(frozen=True)
class Origin:
    campaign: str
    character: int
    checksums: frozenset[str]

    @classmethod
    def read(cls, text: str) -> Self | None:
        match = _STAMP.fullmatch(fold_name(text))
        return cls(match[1], int(match[2]), frozenset(re.findall(".{8}", match[3]))) if match else None

    def matches(self, key: str, text: str | int) -> bool:
        return _checksum(key, text) in self.checksums

    def has_column(self, key: str) -> bool:
        return _column(key) in (checksum[:3] for checksum in self.checksums)


def stamp(campaign: str, character: int, row: Mapping[str, str | int]) -> str:
    return f"v1 {campaign} {character} " + "".join(_checksum(*cell) for cell in row.items())


def _checksum(key: str, text: str | int) -> str:
    return _column(key) + _letters(clean_paragraphs(str(text)), 5)


def _column(key: str) -> str:
    return _letters(key, 3)


def _letters(text: str, count: int) -> str:
    return b32encode(sha256(text.encode()).digest()[:5]).decode()[:count].lower()
