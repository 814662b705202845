"""An import's limits, and the problems and notices that it reports."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

MAX_BYTES = 10 * 1024 * 1024
MAX_UNPACKED_BYTES = 50 * 1024 * 1024
MAX_TAGS = 500_000
# A spreadsheet has no more rows than about this, empty ones included.
MAX_LINES = 1_100_000
MAX_ROWS = 5_000
MAX_COLUMNS = 300
MAX_ADDITIONS = 500
ROWS_SHOWN, REMARKS_SHOWN = 5, 10

TOO_LARGE = gettext_lazy(
    "This is over the limit of 10 MB. Save the roster alone, without pictures or other sheets."
)
TOO_LARGE_UNPACKED = gettext_lazy(
    "This workbook is far too large once unpacked. Save the roster alone, or as CSV."
)
TOO_MANY_ROWS = gettext_lazy("There are more than 5,000 rows. Split the file, and import each part.")
TOO_MANY_COLUMNS = gettext_lazy("There are more than 300 columns. Delete those that aren’t needed.")


class UnusableFileError(Exception):
    """The file as a whole can't be used, so there is no preview. The message says why."""


class Remark(NamedTuple):
    rows: list[int]
    column: str
    message: str

    @property
    def where(self) -> str:
        more = len(self.rows[ROWS_SHOWN:])
        if more:
            rows = ngettext("Rows %(rows)s and %(more)d more", "Rows %(rows)s and %(more)d more", more)
        else:
            rows = ngettext("Row %(rows)s", "Rows %(rows)s", len(self.rows)) if self.rows else ""
        place = rows % {"rows": ", ".join(map(str, self.rows[:ROWS_SHOWN])), "more": more}
        if self.column:
            # Translators: the place is as in "Row 3", and the column is a heading.
            return _("%(place)s, column %(column)s") % {"place": place, "column": self.column}
        return place

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


class Remarks:
    """Collects messages. Each is listed once for a column, with all the rows that it applies to."""

    def __init__(self) -> None:
        self._rows: dict[tuple[str, str], set[int]] = {}

    def add(self, message: str, row: int | None = None, column: str = "") -> None:
        self._rows.setdefault((column, message), set()).update([row] if row else [])

    def __iter__(self) -> Iterator[Remark]:
        remarks = [Remark(sorted(rows), *key) for key, rows in self._rows.items()]
        return iter(sorted(remarks, key=lambda remark: remark.rows[:1]))

    def __len__(self) -> int:
        return len(self._rows)

    def first_few(self) -> list[Remark]:
        more = len(self) - REMARKS_SHOWN
        rest = ngettext("There is %(more)d more.", "There are %(more)d more.", more) % {"more": more}
        return [*self][:REMARKS_SHOWN] + [Remark([], "", rest)] * (more > 0)
