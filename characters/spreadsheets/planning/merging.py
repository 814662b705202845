"""Importing an export: only its edited cells apply, and one that changed on both sides is a conflict."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from characters.common.text import clean_line, clean_paragraphs
from characters.spreadsheets.files.grids import CellRow
from characters.spreadsheets.guessing import Topic, question_key
from characters.spreadsheets.parsing.layout import ColumnLayout
from characters.spreadsheets.planning.plan import ImportPlan, PlannedRow
from characters.spreadsheets.roster import cells, columns, origin, sublists

KEEP_CAMPAIGN, USE_FILE = "campaign", "file"
# No list is written so. Putting back a cell with this checksum is therefore a conflict.
CHANGED_ON_BOTH_SIDES = "?"


@dataclass
class ExportedRow:
    origin: origin.Origin
    """For a cell that was edited and imported before, it has the checksum of that edit."""
    key: str
    """The campaign remembers those checksums under this key, so that putting a cell back is an edit too."""
    as_exported: set[str]
    unedited: set[str]
    is_own: bool = False
    """It is this campaign's row for that character, and not a copy of it made for someone new."""


def exported_rows(plan: ImportPlan, rows: Iterable[CellRow], layout: ColumnLayout) -> dict[int, ExportedRow]:
    found, originals = {}, dict[int, ExportedRow]()
    single = {key: indexes[0] for key, indexes in layout.fields.items() if len(indexes) == 1}
    for row in rows if "origin" in single else ():
        if not (stamp := origin.read(row.at(single["origin"]))):
            continue
        texts = {key: cells.unescape_formula(clean_paragraphs(row.at(n))) for key, n in single.items()}
        row_key = question_key("export", texts["origin"])
        as_exported = {key for key in texts if stamp.matches(key, texts[key])}
        remembered = [row_key, *(_side_effects_key(row_key, key) for key in texts if key in as_exported)]
        latest = stamp.with_checksums("".join(plan.questions.remembered.get(each, "") for each in remembered))
        unedited = {key for key in texts if latest.matches(key, texts[key])}
        found[row.number] = exported = ExportedRow(latest, row_key, as_exported, unedited)
        first = originals.get(stamp.character)
        if stamp.campaign == plan.campaign.public_id and (
            not first or "name" in exported.unedited - first.unedited
        ):
            originals[stamp.character] = exported
    for exported in originals.values():
        exported.is_own = True
    return found


def merge(plan: ImportPlan, planned: PlannedRow, row: ExportedRow) -> None:
    """`planned.after` has every edited cell. Take back those that shouldn't apply."""
    applied, edited = "", planned.given
    for column in planned.columns:
        key = column.key
        if key not in planned.given or not row.origin.has_column(key):
            continue
        now, wanted = planned.text(column, planned.before), planned.text(column, planned.after)
        only_retyped, is_fixed = row.origin.matches(key, wanted), key in ("dead", "xp")
        conflict = now != wanted and not is_fixed and not row.origin.matches(key, now)
        if only_retyped or (conflict and _settle(plan, planned, column) != USE_FILE):
            column.copy_value(planned.before, planned.after)
            planned.given -= {key}
        elif not is_fixed:
            applied += origin.checksum(key, wanted)
    if applied:
        earlier = plan.questions.remembered.get(row.key, "")
        plan.questions.to_remember[row.key] = origin.latest_of(earlier + applied)
    _remember_side_effects(plan, planned, row, edited)


def _remember_side_effects(
    plan: ImportPlan, planned: PlannedRow, row: ExportedRow, edited: frozenset[str]
) -> None:
    """A flaw typed under Merits changes Flaws. Putting back the one cell must put back the other too."""
    for key in row.as_exported:
        if plan.questions.remembered.get(name := _side_effects_key(row.key, key)):
            plan.questions.to_remember[name] = ""
    for key in edited - row.as_exported:
        earlier = plan.questions.remembered.get(name := _side_effects_key(row.key, key), "")
        siblings = [
            column
            for column in planned.columns
            if column.key not in edited and _whole_list(column.key) == _whole_list(key)
        ]
        if changed := _checksums_of_changes(planned, siblings, row.origin.with_checksums(earlier)):
            plan.questions.to_remember[name] = origin.latest_of(earlier + changed)


def _checksums_of_changes(planned: PlannedRow, among: Iterable[columns.Column], known: origin.Origin) -> str:
    checksums = ""
    for column in among:
        now, wanted = planned.text(column, planned.before), planned.text(column, planned.after)
        if now != wanted:
            text = wanted if known.matches(column.key, now) else CHANGED_ON_BOTH_SIDES
            checksums += origin.checksum(column.key, text)
    return checksums


def _side_effects_key(row_key: str, key: str) -> str:
    return f"{row_key} {key}"


def _whole_list(key: str) -> str:
    return "pools" if key == "pools_left" else sublists.list_key(key)


def _settle(plan: ImportPlan, planned: PlannedRow, column: columns.Column) -> str:
    choices = {"": _("Choose…"), KEEP_CAMPAIGN: _("Keep the campaign’s"), USE_FILE: _("Use the file’s")}
    asked = (each for each in plan.questions.asked if each.topic is Topic.CONFLICTS)
    for_all = next(asked, None) or plan.questions.ask(
        Topic.CONFLICTS, "", _("For any not chosen below"), choices
    )
    now, wanted = (clean_line(planned.text(column, each)) for each in (planned.before, planned.after))
    lines = (
        _("The campaign now has: %(now)s") if now else _("The campaign now has: nothing"),
        _("The file has: %(wanted)s") if wanted else _("The file has: nothing"),
    )
    note = "\n".join(lines) % {"now": now, "wanted": wanted}
    subject, label = (
        f"{planned.pk} {column.key} {now} {wanted}",
        f"{planned.before['name']}: {column.label}",
    )
    if not (
        answer := plan.questions.ask(Topic.CONFLICT, subject, label, choices, note=note).answer
        or for_all.answer
    ):
        # It names no column, because a conflict doesn't count against a guess at the column's meaning.
        # Translators: what has changed is a column, by its heading, which may be a plural.
        message = _("%(what)s has changed both in the file and in the campaign. Choose which stands.")
        plan.problems.add(message % {"what": column.label}, planned.row)
    return answer
