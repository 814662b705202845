"""A session's log as a table, oldest first, for a spreadsheet."""

from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.common.text import bidi_isolated
from characters.spreadsheets.exporting.downloads import CellValue
from resolution.engine.replay.timeline import Timeline
from resolution.pages.log.rows import log_rows

HEADER = (
    _("Entry"), _("Time"), _("Entered by"), _("Characters"), _("What happened"), _("Details"),
    _("Consequences"), _("Secret"),
    # Translators: A column of yes or no: whether the entry still counts.
    _("Stands"), _("Correction"), _("As first entered"),
)  # fmt: skip


def rows(timeline: Timeline) -> Iterator[list[CellValue]]:
    yes, no = gettext("yes"), gettext("no")
    for row in reversed(list(log_rows(timeline))):
        entry, text = row.entry, row.text
        yield [
            entry.number,
            f"{timezone.localtime(entry.at):%Y-%m-%d %H:%M:%S}",
            row.author,
            "; ".join(map(bidi_isolated, entry.outcome.names.values())),
            text.sentence,
            text.arithmetic,
            "" if row.struck_by else " ".join(text.consequences),
            yes if entry.outcome.secret else no,
            no if row.struck_by else yes,
            row.correction_note,
            row.original,
        ]
