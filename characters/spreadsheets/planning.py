"""Making a plan: matching rows to characters, and the checks that take more than one row."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from django.utils.translation import gettext as _

from characters.models import Campaign, Player, Skill
from characters.spreadsheets import additions, cells, layout, names, records
from characters.spreadsheets.grids import Row
from characters.spreadsheets.layout import Layout, Options
from characters.spreadsheets.names import NameResolver, Names
from characters.spreadsheets.plan import Plan, PlannedRow, Progress
from characters.spreadsheets.rows import RowReader
from characters.spreadsheets.table import Table
from characters.spreadsheets.values import MAX_BADGE

TOTALS = {"total", "totals", "grandtotal", "sum", "average"}


def make_plan(campaign: Campaign, table: Table, options: Options, progress: Progress | None = None) -> Plan:
    """The campaign may be one that isn't saved yet."""
    plan = Plan(campaign, records.load(campaign), names.load(campaign))
    catalogue = NameResolver(campaign, plan.named)
    columns = layout.read(table, catalogue, options, plan.problems)
    plan.unknown_columns = columns.unknown
    _note_file(plan, table, columns)

    ids = {record["name"]: pk for pk, record in plan.existing.items()}
    known, blank = Names(ids), records.blank(campaign)
    rows_by_name = defaultdict(list)
    for done, row in enumerate(_characters(plan, table, columns), 1):
        reader = RowReader(row, columns, catalogue, plan.problems)
        typed = reader.name()
        name = known.find(typed)
        before = plan.existing[ids[name]] if name else {**blank, "name": typed}
        entry = PlannedRow(
            row.number, ids[name] if name else None, before, reader.over(before), campaign.system
        )
        if typed:
            rows_by_name[name or cells.fold(typed)].append(entry)
        if reader.sound:
            _keep_what_play_decides(plan, entry, columns)
            plan.entries.append(entry)
        if progress:
            progress(done, len(table.rows))

    for namesakes in rows_by_name.values():
        for entry in namesakes if len(namesakes) > 1 else ():
            message = _("These rows have one name, “%(name)s”. Each character needs its own.")
            plan.problems.add(message % {"name": namesakes[0].name}, entry.row, columns.heading("name"))
    if not (plan.entries or plan.problems):
        plan.problems.add(_("There are no characters below the header."), table.header.number)
    _settle_badges(plan, columns)
    _settle_players(plan, columns, catalogue.of(Player))
    _note_spellings(plan, columns)
    plan.additions = sorted(catalogue.additions.values(), key=lambda each: names.KINDS.index(each.kind))
    for addition in plan.additions:
        addition.asked_for = addition.kind is Skill and cells.fold(addition.name) in map(
            cells.fold, options.as_skills
        )
    for addition in () if options.add_missing else plan.missing:
        message = additions.unknown(addition)
        for place in sorted(addition.places):
            plan.problems.add(message, *place)
    return plan


def _note_file(plan: Plan, table: Table, columns: Layout) -> None:
    if table.other_sheets:
        plan.notices.add(
            _("Only the sheet “%(sheet)s” is read. Left out: %(others)s.")
            % {"sheet": table.sheet, "others": ", ".join(table.other_sheets)}
        )
    if "defence" in columns.fields:
        plan.notices.add(
            _("Defence is worked out from armour and merits, so this column is left out."),
            table.header.number,
            columns.heading("defence"),
        )


def _characters(plan: Plan, table: Table, columns: Layout) -> Iterator[Row]:
    """The rows that are meant as characters."""
    for row in table.rows:
        at = [columns.fields[key] for key in columns.name_keys]
        name = " ".join(row.cells[index] for index in at if index < len(row.cells)).strip()
        if row.cells == table.header.cells or (name.startswith("```") and len(row.cells) == 1):
            continue
        # Tick boxes and sums are often filled down past the last character.
        if not name and all(cells.fold(cell) in ("", "0", "false") for cell in row.cells):
            continue
        if row.number in table.overflowing:
            plan.problems.add(
                _("There are more cells than headings. Put quotes around a cell that holds the separator."),
                row.number,
            )
        elif row is table.rows[-1] and _is_totals(row):
            plan.notices.add(_("This looks like a row of totals, and is left out."), row.number)
        else:
            yield row


def _is_totals(row: Row) -> bool:
    words = [word for word in map(cells.bare, row.cells) if word and not word.isdigit()]
    return len(words) == 1 and words[0] in TOTALS


def _keep_what_play_decides(plan: Plan, entry: PlannedRow, columns: Layout) -> None:
    """Keep the stored `dead` and `xp`, so that importing an old roster can't undo deaths or XP awards."""
    if entry.pk is None:
        return
    if entry.after["dead"] != entry.before["dead"]:
        message = (
            _("%(name)s is dead, and stays so. An import never reverses a death.")
            if entry.before["dead"]
            else _("%(name)s is alive, and stays so. An import never kills.")
        )
        plan.notices.add(message % {"name": entry.name}, entry.row, columns.heading("dead"))
    if entry.after["xp"] != entry.before["xp"]:
        plan.notices.add(
            _("XP differs from the ledger, which stands. A file sets only a new character’s XP."),
            entry.row,
            columns.heading("xp"),
        )
    entry.after.update(dead=entry.before["dead"], xp=entry.before["xp"])


def _settle_badges(plan: Plan, columns: Layout) -> None:
    in_file = {entry.pk for entry in plan.entries}
    holders = {record["number"]: record["name"] for pk, record in plan.existing.items() if pk not in in_file}
    # Rows that keep their number come first, so that a clash is reported on the row that changes it.
    for entry in sorted(plan.entries, key=lambda entry: entry.after["number"] != entry.before["number"]):
        number = entry.after["number"]
        if number is not None and holders.setdefault(number, entry.name) != entry.name:
            plan.problems.add(
                _("Badge %(number)d belongs to %(name)s. To rename a character, use its own page.")
                % {"number": number, "name": holders[number]},
                entry.row,
                columns.heading("number"),
            )
    last = max(holders, default=0)
    free = (n for n in chain(range(last + 1, MAX_BADGE + 1), range(1, last)) if n not in holders)
    for entry in plan.entries:
        entry.after["number"] = entry.after["number"] or next(free, None)
        if entry.after["number"] is None:
            plan.problems.add(_("The campaign has no badge numbers left."), entry.row)


def _settle_players(plan: Plan, columns: Layout, players: Names) -> None:
    for entry in plan.entries:
        typed = entry.after["player"]
        if cells.fold(typed) == cells.fold(entry.before["player"]):
            entry.after["player"] = entry.before["player"]
        elif typed:
            if not players.find(typed):
                players.add(typed)
                plan.new_players.append(typed)
            entry.after["player"], *namesakes = players.matches(typed)
            if namesakes:  # a guess would show the sheet to the wrong person
                plan.problems.add(
                    _("More than one player is called “%(name)s”. Rename one first.") % {"name": typed},
                    entry.row,
                    columns.heading("player"),
                )


def _note_spellings(plan: Plan, columns: Layout) -> None:
    """Warn of variant spellings. Species and faction are free text, but filters and merits compare them."""
    for key in ("species", "faction"):
        everyone = chain(plan.existing.values(), (entry.after for entry in plan.entries))
        spellings = Counter(record[key] for record in everyone)
        usual = {cells.bare(spelling): spelling for spelling, _count in reversed(spellings.most_common())}
        for entry in plan.entries:
            typed = entry.after[key]
            if typed != entry.before[key] and (word := cells.bare(typed)) and usual[word] != typed:
                plan.notices.add(
                    _("“%(typed)s” is kept as typed, though elsewhere it is “%(usual)s”.")
                    % {"typed": typed, "usual": usual[word]},
                    entry.row,
                    columns.heading(key),
                )
