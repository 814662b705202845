"""No item is made or lost, except by an entry, an edit or a released answer that says so."""

from collections import Counter

from tests.simulation.invariants import downtimes
from tests.simulation.invariants.broken import BrokenInvariantError


class Stock:
    def __init__(self):
        self._gone_at_the_end = Counter()

    def renumber(self, shift):
        self._gone_at_the_end = Counter({item + shift: n for item, n in self._gone_at_the_end.items()})

    def check(self, request, change):
        before, after = change.before, change.after
        gained = _minus(_held(after), _held(before))
        if before.session == after.session:
            gained = _minus(gained, _minus(_made_by_entries(after), _made_by_entries(before)))
        if before.running and not after.running:
            self._gone_at_the_end = gained
            with_extras = _total(figure for figure in before.state.figures.values() if figure.is_extra)
            unexplained = {item: n for item, n in gained.items() if not -with_extras[item] <= n <= 0}
        elif after.running and not before.running and before.session == after.session:
            unexplained = _minus(gained, _minus({}, self._gone_at_the_end))
            unexplained = {
                item: n for item, n in unexplained.items() if item not in _edited_since_filed(change)
            }
        else:
            _check_edits(request, change)
            unexplained = self._beyond_edits(gained, change)
        if unexplained:
            names = {
                before.tables["item"].get(item, {}).get("name", item): n for item, n in unexplained.items()
            }
            raise BrokenInvariantError(f"Nothing says why the number of these items changed: {names}.")

    def _beyond_edits(self, gained, change):
        edits = _minus(_on_record(change.after), _on_record(change.before))
        return {
            item: n for item, n in _minus(gained, edits).items() if item not in _edited_since_filed(change)
        }


def _check_edits(request, change):
    """A count on record changes only by a form that has it, an import or a release. Its history says so."""
    due = downtimes.items_due(change)
    if due and (wrong := _minus(_count_changes(change), due)):
        raise BrokenInvariantError(
            f"The release is out by these counts, by character and item: {dict(wrong)}."
        )
    told = {
        change.after.tables[table][key]["character_id"]
        for table, key in change.added
        if table == "sheetchange"
    }
    for character, item in counts_edited(change):
        if all(
            character in each.tables["character"] and item in each.tables["item"]
            for each in (change.before, change.after)
        ):
            # A held item names its field, and a new one is a field's choice.
            is_in_form = any(f"item_{item}" in pair for pair in request.values)
            was_asked = is_in_form or "import" in request.route or bool(due)
            if not (was_asked and character in told):
                raise BrokenInvariantError(f"No edit says why character {character}’s item {item} changed.")


def counts_edited(change):
    """Each character and item whose count on record differs."""
    return set(_count_changes(change))


def _count_changes(change):
    was, now = (
        {(row["character_id"], row["item_id"]): row["count"] for row in records.rows("helditem")}
        for records in (change.before, change.after)
    )
    return _minus(now, was)


def _edited_since_filed(change):
    """Items for which an edit can't be taken at its face: it reaches copies too, and stops at 0."""
    inexact = set()
    for records in (change.before, change.after):
        for figure in records.state.figures.values():
            inexact |= set(figure.shortfall)
    for who, figure in change.after.state.figures.items():
        if figure.is_extra and (was := change.before.state.figures.get(who)):
            inexact |= set(_minus(dict(figure.record.items), dict(was.record.items)))
    return inexact


def _held(records):
    figures = list(records.state.figures.values()) if records.running else []
    in_play = {figure.sheet.character for figure in figures if not figure.is_extra}
    return _total(figures) + _on_record(records, without=in_play)


def _total(figures):
    return sum((Counter(dict(figure.sheet.items)) for figure in figures), Counter())


def _on_record(records, without=()):
    counts = Counter()
    for row in records.rows("helditem"):
        counts[row["item_id"]] += 0 if row["character_id"] in without else row["count"]
    return counts


def _made_by_entries(records):
    made = Counter()
    for line in records.story:
        command = line.command
        if command.kind == "move_item":
            made[command.item] += command.count * ((command.by is None) - (command.target is None))
        elif command.kind == "add_npcs":
            made.update({item: count * command.count for item, count in command.sheet.items})
        elif command.kind in ("use_item", "attack"):
            # Each uses up one at most, and its line in the log says which.
            for event in line.outcome.events:
                made[event.thing] -= event.what == "items" and event.after == event.before - 1
    return made


def _minus(these, those):
    differences = {key: these.get(key, 0) - those.get(key, 0) for key in {*these, *those}}
    return Counter({key: n for key, n in differences.items() if n})
