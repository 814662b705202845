"""Importing an export: only its edited cells apply, and one that changed on both sides is a conflict."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from characters.spreadsheets import cells, columns
from characters.spreadsheets.grids import Row
from characters.spreadsheets.layout import Layout
from characters.spreadsheets.origin import Origin
from characters.spreadsheets.plan import Plan, PlannedRow
from characters.spreadsheets.questions import Question, Topic, key

KEEP, TAKE = "campaign", "file"


@dataclass
class Exported:
    """One row of an export."""

    origin: Origin
    unedited: frozenset[str]
    is_own: bool = False
    """It is this campaign's row for that character, and not a copy of it made for someone new."""


def exported_rows(plan: Plan, rows: Iterable[Row], layout: Layout) -> dict[int, Exported]:
    found, originals = {}, dict[int, Exported]()
    for row in rows if "origin" in layout.fields else ():
        if not (origin := Origin.read(row.at(layout.fields["origin"]))):
            continue
        texts = {key: cells.unguard(cells.paragraphs(row.at(index))) for key, index in layout.fields.items()}
        unedited = frozenset(
            key for key, text in texts.items() if origin.had(key, text) and key not in layout.more
        )
        found[row.number] = exported = Exported(origin, unedited)
        first = originals.get(origin.character)
        if origin.campaign == plan.campaign.public_id and (not first or "name" in unedited - first.unedited):
            originals[origin.character] = exported
    for exported in originals.values():
        exported.is_own = True
    return found


@dataclass
class Merger:
    plan: Plan
    layout: Layout
    details: Sequence[columns.Column]

    def merge(self, entry: PlannedRow, origin: Origin) -> None:
        """`entry.after` has every edited cell. Take back those that shouldn't apply."""
        for column in (*columns.exported(entry.system), *self.details):
            if column.key not in entry.given or not origin.had_column(column.key):
                continue
            now, wanted = (column.cell(record, entry.system) for record in (entry.before, entry.after))
            only_retyped = origin.had(column.key, wanted)
            conflict = now != wanted and not origin.had(column.key, now) and column.key not in ("dead", "xp")
            if only_retyped or (conflict and self._settle(entry, column, str(now), str(wanted)) != TAKE):
                entry.after[column.key] = entry.before[column.key]
                entry.given -= {column.key}

    def _settle(self, entry: PlannedRow, column: columns.Column, now: str, wanted: str) -> str:
        said = {"now": cells.line(now) or _("nothing"), "wanted": cells.line(wanted) or _("nothing")}
        question = Question(
            Topic.CONFLICT,
            key(Topic.CONFLICT, f"{entry.pk} {column.key} {now} {wanted}"),
            f"{entry.before['name']}: {column.heading}",
            _choices(),
            "",
            _("The campaign now has: %(now)s\nThe file has: %(wanted)s") % said,
        )
        alias = key(Topic.CONFLICT, question.label)
        if not (answer := self.plan.questions.ask(question, alias=alias).answer or self._answer_for_all):
            message = _("This has changed both in the file and in the campaign. Choose which stands.")
            self.plan.problems.add(message, entry.row, self.layout.heading(column.key))
        return answer

    @cached_property
    def _answer_for_all(self) -> str:
        question = Question(
            Topic.CONFLICTS, key(Topic.CONFLICTS), _("For any not chosen below"), _choices(), ""
        )
        return self.plan.questions.ask(question).answer


def _choices() -> dict[str, str]:
    return {"": _("Choose…"), KEEP: _("Keep the campaign’s"), TAKE: _("Use the file’s")}
