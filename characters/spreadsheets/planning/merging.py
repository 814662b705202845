"""Importing an export: only its edited cells apply, and one that changed on both sides is a conflict."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from characters.common.text import clean_line, clean_paragraphs
from characters.spreadsheets.files.grids import CellRow
from characters.spreadsheets.parsing.layout import ColumnLayout
from characters.spreadsheets.planning.plan import ImportPlan, PlannedRow
from characters.spreadsheets.questions import QuestionTopic
from characters.spreadsheets.roster import cells, columns
from characters.spreadsheets.roster.origin import Origin

KEEP_CAMPAIGN, USE_FILE = "campaign", "file"


@dataclass
class ExportedRow:
    """One row of an export."""

    origin: Origin
    unedited: frozenset[str]
    is_own: bool = False
    """It is this campaign's row for that character, and not a copy of it made for someone new."""


def exported_rows(plan: ImportPlan, rows: Iterable[CellRow], layout: ColumnLayout) -> dict[int, ExportedRow]:
    found, originals = {}, dict[int, ExportedRow]()
    for row in rows if "origin" in layout.fields else ():
        if not (origin := Origin.read(row.at(layout.fields["origin"]))):
            continue
        texts = {key: cells.unescape_formula(clean_paragraphs(row.at(n))) for key, n in layout.fields.items()}
        unedited = frozenset(key for key in texts.keys() - layout.more if origin.matches(key, texts[key]))
        found[row.number] = exported = ExportedRow(origin, unedited)
        first = originals.get(origin.character)
        if origin.campaign == plan.campaign.public_id and (not first or "name" in unedited - first.unedited):
            originals[origin.character] = exported
    for exported in originals.values():
        exported.is_own = True
    return found


@dataclass
class Merger:
    plan: ImportPlan
    layout: ColumnLayout
    details: Sequence[columns.Column]

    def merge(self, planned: PlannedRow, origin: Origin) -> None:
        """`planned.after` has every edited cell. Take back those that shouldn't apply."""
        for column in (*columns.exported(planned.system), *self.details):
            if column.key not in planned.given or not origin.has_column(column.key):
                continue
            now, wanted = (column.cell(record, planned.system) for record in (planned.before, planned.after))
            only_retyped = origin.matches(column.key, wanted)
            differs = now != wanted and column.key not in ("dead", "xp")
            conflict = differs and not origin.matches(column.key, now)
            if only_retyped or (
                conflict and self._settle(planned, column, str(now), str(wanted)) != USE_FILE
            ):
                planned.after[column.key] = planned.before[column.key]
                planned.given -= {column.key}

    def _settle(self, planned: PlannedRow, column: columns.Column, now: str, wanted: str) -> str:
        params = {"now": clean_line(now) or _("nothing"), "wanted": clean_line(wanted) or _("nothing")}
        subject = f"{planned.pk} {column.key} {now} {wanted}"
        label = f"{planned.before['name']}: {column.heading}"
        note = _("The campaign now has: %(now)s\nThe file has: %(wanted)s") % params
        question = self.plan.questions.ask(
            QuestionTopic.CONFLICT, subject, label, _choices(), note=note, alias=label
        )
        if not (answer := question.answer or self._answer_for_all):
            message = _("This has changed both in the file and in the campaign. Choose which stands.")
            self.plan.problems.add(message, planned.row, self.layout.heading(column.key))
        return answer

    @cached_property
    def _answer_for_all(self) -> str:
        label = _("For any not chosen below")
        return self.plan.questions.ask(QuestionTopic.CONFLICTS, "", label, _choices()).answer


def _choices() -> dict[str, str]:
    return {"": _("Choose…"), KEEP_CAMPAIGN: _("Keep the campaign’s"), USE_FILE: _("Use the file’s")}
