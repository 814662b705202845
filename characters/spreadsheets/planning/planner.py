"""Making a plan: matching rows to characters, and the checks that take more than one row."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from django.db import connection
from django.utils.translation import gettext as _

from characters import play
from characters.catalogue.factions import FirstSpellings
from characters.common.text import clean_line, fold_name
from characters.models import Campaign
from characters.models.character import free_badges
from characters.spreadsheets.files.grids import CellRow
from characters.spreadsheets.parsing import layout, names
from characters.spreadsheets.parsing import table as tables
from characters.spreadsheets.parsing.layout import ColumnLayout, ImportOptions
from characters.spreadsheets.parsing.names import NameIndex, NameResolver
from characters.spreadsheets.parsing.rows import RowReader
from characters.spreadsheets.parsing.table import RosterTable
from characters.spreadsheets.planning import additions, merging, paid_for, players, sections
from characters.spreadsheets.planning.plan import ImportPlan, PlannedRow, Progress
from characters.spreadsheets.questions import ImportQuestions, QuestionTopic
from characters.spreadsheets.roster import cells, records
from characters.spreadsheets.roster.columns import for_detail
from characters.spreadsheets.roster.records import Record

MAX_ROWS_OFFERED = 200
# Measured in skills, merits and the like. A character's own row costs as much as ten.
MAX_SIZE_DURING_PLAY = 10_500
CHARACTER_SIZE = 10


def read_table(campaign: Campaign, source: bytes | str, options: ImportOptions) -> RosterTable:
    """Find the table with the help of the campaign's own words, and of the GM's answers."""
    questions = ImportQuestions(options.answers, campaign.import_answers)
    resolver = NameResolver(campaign, names.load(campaign), questions)
    guesser = layout.heading_guesser(resolver, records.campaign_details(campaign))
    return replace(tables.find_table(source, campaign.system, guesser), questions=questions)


def make_plan(
    campaign: Campaign, table: RosterTable, options: ImportOptions, progress: Progress | None = None
) -> ImportPlan:
    """The campaign may be one that isn't saved yet."""
    earlier = table.questions
    questions = ImportQuestions(
        options.answers, campaign.import_answers, [*earlier.asked], {*earlier.used}, {**earlier.to_remember}
    )
    plan = ImportPlan(
        campaign,
        records.load(campaign),
        names.load(campaign),
        questions=questions,
        next_sheet=table.next_sheet,
    )
    resolver = NameResolver(campaign, plan.named, questions)
    resolver.guess = options.guess and not options.add_missing
    columns = layout.LayoutBuilder(table, resolver, options, plan.problems).build()
    plan.unknown_columns, plan.details, plan.unknown_names = columns.unknown, columns.details, resolver.asked
    _note_file(plan, table, columns)
    if not columns.name_keys:
        return plan

    rows = list(sections.character_rows(plan, table, columns, guess=options.guess))
    _RowMatcher(plan, table, columns, resolver).match(rows, progress)
    if not (plan.planned_rows or plan.problems):
        plan.problems.add(_("There are no characters below the header."), table.header.number)
    _assign_badges(plan, columns)
    players.match_players(plan, columns)
    _note_spellings(plan, columns)
    paid_for.keep_purchases(plan)
    _check_size(plan)
    _offer_to_leave_out(plan, table, columns, rows)
    plan.additions = sorted(resolver.additions.values(), key=lambda each: names.KINDS.index(each.kind))
    for addition in () if options.add_missing else plan.missing:
        message = additions.unknown_name_message(addition)
        for place in sorted(addition.places):
            plan.problems.add(message, *place)
    return plan


class _RowMatcher:
    """Finds each row's character: the one that an export names, or else the one of that name."""

    def __init__(
        self, plan: ImportPlan, table: RosterTable, columns: ColumnLayout, resolver: NameResolver
    ) -> None:
        self.plan, self.table, self.columns, self.resolver = plan, table, columns, resolver
        self.ids = {record["name"]: pk for pk, record in plan.existing.items()}
        self.known, self.factions = NameIndex(self.ids), FirstSpellings(plan.factions)
        self.no_details: Record = dict.fromkeys(columns.details, "")
        self.blank = records.blank(plan.campaign) | self.no_details
        self.details = [for_detail(detail) for detail in columns.details.values()]
        self.merger = merging.Merger(plan, columns, self.details)

    def match(self, rows: Sequence[sections.CharacterRow], progress: Progress | None) -> None:
        exported = merging.exported_rows(self.plan, (each.row for each in rows), self.columns)
        rows_by_name = defaultdict(list)
        for done, (row, section) in enumerate(rows, 1):
            if row.number in self.table.overflowing:
                message = _(
                    "There are more cells than headings. Put quotes around a cell that holds the separator."
                )
                self.plan.problems.add(message, row.number)
            elif planned := self._plan_row(row, section, exported.get(row.number)):
                rows_by_name[planned.pk or fold_name(planned.name)].append(planned)
            if progress:
                progress(done, len(rows))
        self._check_names(rows_by_name)

    def _plan_row(
        self, row: CellRow, section: Mapping[str, object], exported: merging.ExportedRow | None
    ) -> PlannedRow | None:
        plan, reader = self.plan, RowReader(row, self.columns, self.resolver, self.plan.problems)
        own = exported if exported and exported.is_own else None
        pk = own.origin.character if own and own.origin.character in plan.existing else None
        reader.as_exported = exported.unedited if exported else ()
        typed = plan.existing[pk]["name"] if pk and "name" in reader.as_exported else reader.name()
        pk = pk or self.ids.get(self.known.find(typed) or "")
        if own and not pk:
            message = _(
                "They were deleted after the export, and are left out. "
                "To add them again, empty the row’s last cell."
            )
            plan.note_kept(message, row.number, "")
            return None
        reader.skipped = own.unedited if own else ()
        before = self.no_details | plan.existing[pk] if pk else self.blank | {"name": typed}
        after = reader.applied_to(before)
        implied = {"kind": "npc"} if self.table.holds_npcs else {}
        after |= {key: value for key, value in {**implied, **section}.items() if not self._is_given(row, key)}
        after["faction"] = self.factions.usual(after["faction"])
        given = frozenset(self.columns.fields.keys() - reader.skipped)
        planned = PlannedRow(
            row.number, pk, before, after, plan.campaign.system, self.details, given, bool(own)
        )
        planned.key = sections.row_key(self.table, row.number)
        if reader.is_valid:
            if own:
                after["name"] = typed
                self.merger.merge(planned, own.origin)
            elif clean_line(before["name"]) != typed:
                message = _("The name is spelt “%(name)s” in the campaign, and stays so.")
                plan.note_kept(message % {"name": planned.name}, row.number, self.columns.heading("name"))
            _keep_death_and_xp(plan, planned, self.columns)
            plan.planned_rows.append(planned)
        return planned if typed or pk else None

    def _is_given(self, row: CellRow, key: str) -> bool:
        return any(row.at(index).strip() for index in self.columns.indexes(key))

    def _check_names(self, rows_by_name: Mapping[int | str, list[PlannedRow]]) -> None:
        heading, problems = self.columns.heading("name"), self.plan.problems
        for namesakes in rows_by_name.values():
            for planned in namesakes if len(namesakes) > 1 else ():
                message = _("These rows have one name, “%(name)s”. Each character needs its own.")
                problems.add(message % {"name": namesakes[0].name}, planned.row, heading)
        taken: dict[str, int | None] = {fold_name(name): pk for name, pk in self.ids.items()}
        taken |= {name: None for name in rows_by_name if isinstance(name, str)}
        for planned in self.plan.planned_rows:
            is_renamed = planned.name != planned.before["name"]
            if is_renamed and taken.setdefault(fold_name(planned.name), planned.pk) != planned.pk:
                message = _("Another character is called “%(name)s”.") % {"name": planned.name}
                problems.add(message, planned.row, heading)


def _note_file(plan: ImportPlan, table: RosterTable, columns: ColumnLayout) -> None:
    if any(not question.answer for question in plan.questions.on_topic(QuestionTopic.ALPHABET)):
        plan.problems.add(_("The file doesn’t say which alphabet it is in. Choose the one that reads right."))
    if table.other_sheets:
        plan.notices.add(
            _("Only the sheet “%(sheet)s” is read. Left out: %(others)s.")
            % {"sheet": table.sheet, "others": ", ".join(table.other_sheets)}
        )
    if table.sideways:
        plan.notices.add(
            _("Each character is a column of this file. Below, row 2 means column B, and so on.")
        )
    if table.holds_npcs and "kind" not in columns.fields:
        plan.notices.add(
            _("The tab is called “%(sheet)s”, so everyone on it is an NPC.") % {"sheet": table.sheet}
        )
    if "defence" in columns.fields:
        message = _("Defence is worked out from armour and merits, so this column is left out.")
        plan.notices.add(message, table.header.number, columns.heading("defence"))


def _offer_to_leave_out(
    plan: ImportPlan, table: RosterTable, columns: ColumnLayout, rows: Sequence[sections.CharacterRow]
) -> None:
    """The preview doesn't list a row that it can't read, so that row needs a question of its own."""
    asked = {question.key for question in plan.questions.on_topic(QuestionTopic.ROW)}
    with_problems = {number for problem in plan.problems for number in problem.rows}
    unreadable = with_problems - {planned.row for planned in plan.planned_rows}
    for row in [each.row for each in rows if each.row.number in unreadable][:MAX_ROWS_OFFERED]:
        if sections.row_key(table, row.number) not in asked:
            sections.ask_about(plan, table, row, columns)


def _check_size(plan: ImportPlan) -> None:
    """An import is saved in one transaction, and on SQLite every tap in every campaign waits for that."""
    size = sum(
        CHARACTER_SIZE + sum(max(len(planned.before[key]), len(planned.after[key])) for key in records.LISTS)
        for planned in (*plan.changed, *plan.new)
    )
    if size > MAX_SIZE_DURING_PLAY and connection.vendor == "sqlite" and play.sessions.any_is_running():
        plan.problems.add(
            _(
                "A session is running on this desk, and saving this much would hold it up. "
                "Import the file once the session has ended, or split it into smaller files."
            )
        )


def _keep_death_and_xp(plan: ImportPlan, planned: PlannedRow, columns: ColumnLayout) -> None:
    """Keep the stored `dead` and `xp`, so that importing an old roster can't undo deaths or XP awards."""
    if planned.pk is None:
        return
    if planned.after["dead"] != planned.before["dead"]:
        message = (
            _("%(name)s is dead, and stays so. An import never reverses a death.")
            if planned.before["dead"]
            else _("%(name)s is alive, and stays so. An import never kills.")
        )
        heading = columns.heading("dead") or columns.heading("status") or columns.heading("alive")
        plan.note_kept(message % {"name": planned.name}, planned.row, heading)
    if planned.after["xp"] != planned.before["xp"]:
        message = _("XP differs from the ledger, which stands. A file sets only a new character’s XP.")
        plan.note_kept(message, planned.row, columns.heading("xp"))
    planned.after.update(dead=planned.before["dead"], xp=planned.before["xp"])


def _assign_badges(plan: ImportPlan, columns: ColumnLayout) -> None:
    in_file = {planned.pk for planned in plan.planned_rows}
    holders = {record["number"]: record["name"] for pk, record in plan.existing.items() if pk not in in_file}
    # Rows that keep their number come first, so that a clash is reported on the row that changes it.
    for planned in sorted(plan.planned_rows, key=lambda each: each.after["number"] != each.before["number"]):
        number = planned.after["number"]
        if number is not None and holders.setdefault(number, planned.name) != planned.name:
            message = _("Badge %(number)d belongs to %(name)s. Give one of them another.")
            params = {"number": number, "name": holders[number]}
            plan.problems.add(message % params, planned.row, columns.heading("number"))
    free = free_badges(holders)
    for planned in plan.planned_rows:
        planned.after["number"] = planned.after["number"] or next(free, None)
        if planned.after["number"] is None:
            plan.problems.add(_("The campaign has no badge numbers left."), planned.row)


def _note_spellings(plan: ImportPlan, columns: ColumnLayout) -> None:
    """Warn of variant spellings, because filters and merits would tell them apart."""
    for key in ("species", "faction"):
        everyone = chain(plan.existing.values(), (planned.after for planned in plan.planned_rows))
        spellings = Counter(record[key] for record in everyone)
        usual = {cells.keyword_key(text): text for text, _count in reversed(spellings.most_common())}
        for planned in plan.planned_rows:
            typed = planned.after[key]
            if typed != planned.before[key] and (word := cells.keyword_key(typed)) and usual[word] != typed:
                message = _("“%(typed)s” is kept as typed, though elsewhere it is “%(usual)s”.")
                params = {"typed": typed, "usual": usual[word]}
                plan.notices.add(message % params, planned.row, columns.heading(key))
