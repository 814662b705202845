"""Making a plan: matching rows to characters, and the checks that take more than one row."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import chain

from django.db import connection
from django.utils.translation import gettext as _

from characters import play
from characters.campaigns import club_words
from characters.catalogue.factions import FirstSpellings
from characters.common.text import clean_line, fold_name
from characters.models import Campaign
from characters.models.character import free_badges
from characters.sheets.frozen.catalogue import Attribute
from characters.spreadsheets.files.grids import CellRow
from characters.spreadsheets.guessing import Questions, Topic
from characters.spreadsheets.parsing import names
from characters.spreadsheets.parsing.headings import HeadingGuesser
from characters.spreadsheets.parsing.layout import ColumnLayout, LayoutBuilder
from characters.spreadsheets.parsing.names import NameIndex, NameResolver
from characters.spreadsheets.parsing.rows import RowReader
from characters.spreadsheets.parsing.table import RosterTable, find_table
from characters.spreadsheets.planning import merging, paid_for, players, sections
from characters.spreadsheets.planning.plan import ImportPlan, PlannedRow, Progress
from characters.spreadsheets.roster import columns, languages, records
from characters.spreadsheets.roster.languages import keyword_key
from characters.spreadsheets.roster.records import Record

# Measured in skills, merits and the like. A character's own row costs as much as ten.
MAX_SIZE_DURING_PLAY = 10_500
CHARACTER_SIZE = 10


def make_plan(
    campaign: Campaign, source: bytes | str, questions: Questions, progress: Progress | None = None
) -> ImportPlan:
    """Reads the table again for as long as a guess is withdrawn."""
    questions = replace(questions, remembered=campaign.import_answers)
    existing, named = records.load(campaign), names.load(campaign)
    # The command line has activated none.
    with club_words.override(campaign.club_words):
        table = find_table(source, HeadingGuesser(NameResolver(campaign, named, questions)))
        digest = sha256(source).hexdigest() if isinstance(source, bytes) else ""
        while True:
            attempt = replace(questions, asked=[*questions.asked], to_remember={**questions.to_remember})
            plan = ImportPlan(campaign, existing, named, questions=attempt)
            plan.source, plan.sheet, plan.next_sheet = digest, table.sheet, table.next_sheet
            plan.language = table.language
            with languages.override(table.language):
                _read(plan, table, progress)
            if not attempt.withdraw_failed(plan.problems):
                return plan


def _read(plan: ImportPlan, table: RosterTable, progress: Progress | None) -> None:
    resolver = NameResolver(plan.campaign, plan.named, plan.questions)
    layout = LayoutBuilder(table, resolver, plan.problems).build()
    plan.details = layout.details
    _note_file(plan, table, layout)
    if not layout.indexes(*columns.NAME_KEYS):
        return
    rows = list(sections.character_rows(plan, table, layout))
    _RowMatcher(plan, table, layout, resolver).match(rows, progress)
    if not (plan.planned_rows or plan.problems):
        plan.problems.add(_("There are no characters below the header."), table.header.number)
    _assign_badges(plan, layout)
    players.match_players(plan, layout)
    _note_spellings(plan, layout)
    paid_for.keep_purchases(plan)
    _check_size(plan)
    sections.offer_to_leave_out(plan, (each.row for each in rows), layout)
    plan.additions = resolver.additions()
    for addition in plan.additions:
        for place in () if addition.is_wanted else sorted(addition.places):
            plan.problems.add(addition.problem, *place)


class _RowMatcher:
    """Finds each row's character: the one that an export names, or else the one of that name."""

    def __init__(
        self, plan: ImportPlan, table: RosterTable, layout: ColumnLayout, resolver: NameResolver
    ) -> None:
        self.plan, self.table, self.layout, self.resolver = plan, table, layout, resolver
        self.ids = {record["name"]: pk for pk, record in plan.existing.items()}
        self.known, self.factions = NameIndex(self.ids), FirstSpellings(plan.factions)
        self.no_details: Record = dict.fromkeys(layout.details, "")
        self.blank = records.blank(plan.campaign) | self.no_details
        self.detail_columns = list(map(columns.for_detail, layout.details.values()))

    def match(self, rows: Sequence[sections.CharacterRow], progress: Progress | None) -> None:
        exported = merging.exported_rows(self.plan, (each.row for each in rows), self.layout)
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
        plan, layout = self.plan, self.layout
        reader = RowReader(row, layout, self.resolver, plan.problems, plan.notices)
        reader.stamp = exported.origin if exported else None
        own = exported if exported and exported.is_own else None
        pk = own.origin.character if own and own.origin.character in plan.existing else None
        reader.as_exported, reader.skipped = (
            exported.as_exported if exported else (),
            own.unedited if own else (),
        )
        typed = plan.existing[pk]["name"] if pk and "name" in reader.skipped else reader.name()
        pk = pk or self.ids.get(self.known.find(typed) or "")
        if own and not pk:
            message = _(
                "They were deleted after the export, and are left out. "
                "To add them again, empty the row’s last cell."
            )
            plan.note_kept(message, row.number)
            return None
        before = self.no_details | plan.existing[pk] if pk else self.blank | {"name": typed}
        after = reader.applied_to(before)
        for key, value in {**({"kind": "npc"} if self.table.holds_npcs else {}), **section}.items():
            if not any(row.at(index).strip() for index in layout.indexes(key)):
                after[key] = value
        after["faction"] = self.factions.usual(after["faction"])
        system = plan.campaign.system
        shown = [*reader.sublists.columns(system), *self.detail_columns]
        planned = PlannedRow(row.number, pk, before, after, system, shown)
        planned.given, planned.from_export = frozenset(layout.fields.keys() - reader.skipped), bool(own)
        if reader.fractions:
            planned.given |= {"pools_left"}
        planned.key = sections.row_key(plan, row.number)
        if reader.is_valid:
            if own:
                after["name"] = typed
                merging.merge(plan, planned, own)
            elif clean_line(before["name"]) != typed:
                message = _("The name is spelt “%(name)s” in the campaign, and stays so.")
                plan.note_kept(message % {"name": planned.name}, row.number, layout.heading("name"))
            _keep_death_and_xp(plan, planned, layout)
            plan.planned_rows.append(planned)
        return planned if typed or pk else None

    def _check_names(self, rows_by_name: Mapping[int | str, list[PlannedRow]]) -> None:
        heading, problems = self.layout.heading("name"), self.plan.problems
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


def _note_file(plan: ImportPlan, table: RosterTable, layout: ColumnLayout) -> None:
    if any(not question.answer for question in plan.asked[Topic.ALPHABET]):
        plan.problems.add(_("The file doesn’t say which alphabet it is in. Choose the one that reads right."))
    if plan.lacks_tab:
        message = _("More than one tab could be the roster, and one may hold secrets. Choose which to read.")
        plan.problems.add(message)
    elif table.other_sheets:
        plan.notices.add(
            _("Only the sheet “%(sheet)s” is read. Left out: %(others)s.")
            % {"sheet": table.sheet, "others": ", ".join(table.other_sheets)}
        )
    for number in table.above:
        plan.notices.add(_("This is above the headings, and is left out."), number)
    if table.sideways:
        plan.notices.add(
            _("Each character is a column of this file. Below, row 2 means column B, and so on.")
        )
    if table.holds_npcs and "kind" not in layout.fields:
        plan.notices.add(
            _("The tab is called “%(sheet)s”, so everyone on it is an NPC.") % {"sheet": table.sheet}
        )
    if "defence" in layout.fields:
        message = _("This number is worked out from the rest of the sheet, so the column is left out.")
        plan.notices.add(message, table.header.number, layout.heading("defence"))
    absent = [attribute for attribute in Attribute if attribute not in layout.fields]
    if 0 < len(absent) < len(Attribute) and "upp" not in layout.fields:
        message = _("There is no column for %(attributes)s, so a new character has 7 in each.")
        plan.notices.add(message % {"attributes": ", ".join(absent)})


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


def _keep_death_and_xp(plan: ImportPlan, planned: PlannedRow, layout: ColumnLayout) -> None:
    """Keep the stored `dead` and `xp`, so that importing an old roster can't undo deaths or XP awards."""
    if planned.pk is None:
        return
    if planned.after["dead"] != planned.before["dead"]:
        message = (
            _("%(name)s is dead, and stays so. An import never reverses a death.")
            if planned.before["dead"]
            else _("%(name)s is alive, and stays so. An import never kills.")
        )
        plan.note_kept(
            message % {"name": planned.name}, planned.row, layout.heading("dead", "status", "alive")
        )
    if planned.after["xp"] != planned.before["xp"]:
        message = _("This differs from the ledger, which stands. A file sets it only for a new character.")
        plan.note_kept(message, planned.row, layout.heading("xp"))
    planned.after.update(dead=planned.before["dead"], xp=planned.before["xp"])


def _assign_badges(plan: ImportPlan, layout: ColumnLayout) -> None:
    in_file = {planned.pk for planned in plan.planned_rows}
    holders = {record["number"]: record["name"] for pk, record in plan.existing.items() if pk not in in_file}
    # Rows that keep their number come first, so that a clash is reported on the row that changes it.
    for planned in sorted(plan.planned_rows, key=lambda each: each.after["number"] != each.before["number"]):
        number = planned.after["number"]
        if number is not None and holders.setdefault(number, planned.name) != planned.name:
            message = _("Badge %(number)d belongs to %(name)s. Give one of them another.")
            params = {"number": number, "name": holders[number]}
            plan.problems.add(message % params, planned.row, layout.heading("number"))
    free = free_badges(holders)
    for planned in plan.planned_rows:
        planned.after["number"] = planned.after["number"] or next(free, None)
        if planned.after["number"] is None:
            plan.problems.add(_("The campaign has no badge numbers left."), planned.row)


def _note_spellings(plan: ImportPlan, layout: ColumnLayout) -> None:
    """Warn of variant spellings, because filters and merits would tell them apart."""
    for key in ("species", "faction"):
        everyone = chain(plan.existing.values(), (planned.after for planned in plan.planned_rows))
        spellings = Counter(record[key] for record in everyone)
        usual = {keyword_key(text): text for text, _count in reversed(spellings.most_common())}
        for planned in plan.planned_rows:
            typed = planned.after[key]
            if typed != planned.before[key] and (word := keyword_key(typed)) and usual[word] != typed:
                message = _("“%(typed)s” is kept as typed, though elsewhere it is “%(usual)s”.")
                params = {"typed": typed, "usual": usual[word]}
                plan.notices.add(message % params, planned.row, layout.heading(key))
