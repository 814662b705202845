"""How many characters an import makes, changes and leaves."""

import re
from typing import NamedTuple

from django.utils.translation import ngettext


class Summary(NamedTuple):
    new: int
    changed: int
    same: int

    def __str__(self) -> str:
        phrases = (
            # Translators: characters, in an import.
            ngettext("%(new)d new", "%(new)d new", self.new),
            # Translators: characters, in an import.
            ngettext("%(changed)d changed", "%(changed)d changed", self.changed),
            # Translators: characters, in an import.
            ngettext("%(same)d the same", "%(same)d the same", self.same),
        )
        return ", ".join(phrases) % self._asdict()

    @property
    def stored(self) -> str:
        return f"{self.new} new, {self.changed} changed, {self.same} the same"


def in_readers_language(stored: str) -> str:
    """It holds a summary for each tab of a workbook."""
    pattern = r"(\d+) new, (\d+) changed, (\d+) the same"
    return re.sub(pattern, lambda found: str(Summary(*map(int, found.groups()))), stored)
