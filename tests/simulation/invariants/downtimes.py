"""A downtime keeps what was typed, closes on time, and gives its XP and items once, when it is released."""

from collections import Counter
from datetime import UTC, datetime

from tests.simulation.filling import marks_in
from tests.simulation.invariants.broken import BrokenInvariantError

WRITING = ("phone-downtime", "write-downtime")


def check(person, request, reply, records, now):
    if request.method == "POST" and request.route in WRITING and reply.status in (200, 302):
        _check_saved(request, reply, records)
    if not (change := reply.change):
        return
    _check_release(request, change)
    _check_effects(request, change)
    if request.route in (*WRITING, "downtime"):
        _check_overwriting(person, change)
    for was, row in _changed(change):
        if request.route == "phone-downtime":
            _check_open(change.before, was, row, now)
        if request.route == "downtime":
            _check_answer(request, change.after, row)
        if row["player_id"] != was.get("player_id"):
            _check_writer(request, change.after, was, row)


def released(change):
    return [row for was, row in _changed(change) if row["released_at"] and not was.get("released_at")]


def answer_of(records, row):
    """All that its release would show and do."""
    return row["answer"], row["xp"], _items_of(records, row)


def items_due(change):
    """By character and item."""
    due = Counter()
    for row in released(change):
        due.update({(row["character_id"], item): n for item, n in _items_of(change.after, row).items()})
    return due


def _items_of(records, row):
    items = (each for each in records.rows("downtimeitem") if each["downtime_id"] == row["id"])
    return {each["item_id"]: each["change"] for each in items}


def _changed(change):
    before = change.before.tables["downtime"]
    pairs = ((before.get(row["id"], {}), row) for row in change.after.rows("downtime"))
    return [(was, row) for was, row in pairs if was != row]


def _check_saved(request, reply, records):
    """A repeat of the form, or a redirect to sign in, saves nothing."""
    if "/sign-in/" in (reply.location or "") or not (reply.change or reply.status == 200):
        return
    sent = marks_in(*(text for name, text in request.values if name.startswith("text_")))
    if lost := sent - marks_in(*(row["text"] for row in records.rows("downtimetext"))):
        raise BrokenInvariantError(f"That downtime was accepted, but {sorted(lost)} is not saved.")


def _check_writer(request, records, was, row):
    """It is for whoever had the character when it was begun, until a GM passes it on."""
    is_begun = was.get("written_at") or was.get("answer") or was.get("released_at")
    is_free = not is_begun or request.route == "pass-on-downtime"
    present_player = records.tables["character"][row["character_id"]]["player_id"]
    if row["player_id"] and not (is_free and row["player_id"] == present_player):
        raise BrokenInvariantError(f"No GM gave that downtime to player {row['player_id']}.")


def _check_open(before, was, row, now):
    deadlines = (before.tables["downtimeperiod"][row["period_id"]]["deadline"], was.get("extended_until"))
    if was.get("released_at") or now >= max(moment(each) for each in deadlines if each):
        raise BrokenInvariantError("A player changed a downtime that had closed.")


def moment(stored):
    return datetime.fromisoformat(str(stored)).replace(tzinfo=UTC)


def _check_overwriting(person, change):
    gone = _typed_in(change.before) - _typed_in(change.after)
    if unseen := gone - person.marks_read - person.typist.typed_marks:
        raise BrokenInvariantError(f"{person.name} overwrote {sorted(unseen)}, and had never been shown it.")


def _typed_in(records):
    answers = ((row["answer"], row["note"]) for row in records.rows("downtime"))
    return marks_in(*answers, *(row["text"] for row in records.rows("downtimetext")))


def _check_answer(request, records, row):
    """It holds the XP and the items that the GM has just chosen."""
    sent, items = dict(request.values), _items_of(records, row)
    # XP that is as the page showed it gives way to another GM's.
    chosen = (
        [(row["xp"], int(sent["xp"]))] if sent.get("xp") and sent["finish"] in ("next", "release") else []
    )
    for name in (name for name in sent if name.startswith("add_") and sent[name]):
        _item, verb, item = sent[name].split("_")
        count = int(sent[name.replace("add", "count")] or 1)
        chosen.append((items.get(int(item)), count if verb == "give" else -count))
    for stored, typed in chosen:
        if stored != typed:
            raise BrokenInvariantError(f"The answer was to give {typed}, but it holds {stored}.")


def _check_release(request, change):
    is_asked = request.route == "release-downtimes" or ("finish", "release") in request.values
    if released(change) and not is_asked:
        raise BrokenInvariantError("An answer was released, and no GM asked for that.")
    for was in change.before.rows("downtime"):
        if was["released_at"] and (row := change.after.tables["downtime"].get(was["id"])):
            settled = [
                (each["released_at"], each["xp"], _items_of(records, each))
                for records, each in ((change.before, was), (change.after, row))
            ]
            if settled[0] != settled[1]:
                raise BrokenInvariantError(f"A released answer went from {settled[0]} to {settled[1]}.")


def _check_effects(request, change):
    """The XP. `items.py` holds the items to `items_due`."""
    due, given = Counter(), Counter()
    for row in released(change):
        due[row["character_id"]] += row["xp"]
    for line in (change.after.tables[table][key] for table, key in change.added if table == "xpline"):
        if "downtime" in request.route or line["occasion"].startswith("downtime"):
            given[line["character_id"]] += line["amount"]
    if given != due:
        raise BrokenInvariantError(
            f"What was released gives the XP {dict(due)}, but {dict(given)} was given."
        )
