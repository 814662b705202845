"""A press does what its page showed, to the thing that it showed, or does nothing and says why."""

from collections import Counter

from resolution.engine.commands import Correction, Die
from tests.simulation.invariants import downtimes, items
from tests.simulation.invariants.broken import BrokenInvariantError

# What a command names is compared. These say how it goes, or are read from the records as it is entered.
NOT_ITS_OBJECT = (
    "die", "sheet", "sheets", "filed", "counted", "numbers", "warning", "title", "rulings", "catalogue",
    "message", "target_die", "warned",
)  # fmt: skip
# Made for the sake of what else a press did.
INCIDENTAL = ("refresh", "tell")
TAPS = ("action ", "draft ", "phone-tap ", "crew-action ")
# Old rows in these are cleared away as new ones are made.
BOOKKEEPING = ("sentform", "pairing", "doorcode")
FOR_ONE_ROUND = ("attack", "first_aid", "end_round")


def check(request, reply, is_new):
    """What holds for any request, however stale its page."""
    if reply.status >= 400:
        if reply.change:
            raise BrokenInvariantError(f"It was refused with a {reply.status}, but changed something.")
        if not reply.says:
            raise BrokenInvariantError(f"It was refused with a {reply.status}, and nothing says why.")
    elif reply.change and request.method == "POST":
        _check_values(request, reply.change)
    elif request.method == "POST" and is_new and request.route.startswith(TAPS) and reply.status == 200:
        raise BrokenInvariantError("That tap was accepted, but it entered nothing.")


def _check_values(request, change):
    """The entries hold the characters, the die and the amounts that the form did."""
    commands = [line.command for line in change.entries if line.command.kind not in INCIDENTAL]
    values = list(request.json.items() if request.json else request.values)
    # Undo is for the page's last tap, even before the button has caught up with it.
    if last_tap := dict(values).get("last_tap"):
        tapped = {line.number for line in change.before.timeline.entries_of_tap(last_tap)}
        values = [] if all(getattr(command, "entry", None) in tapped for command in commands) else values
    for name, sent in values:
        entered = [_plain(getattr(command, name)) for command in commands if hasattr(command, name)]
        entered = [each for each in entered if each is not None]
        is_compared = entered and str(sent).lstrip("-").replace(".", "").isdigit() and int(float(sent))
        # Spending is typed as an amount, and entered as a loss.
        if is_compared and not any(each & {str(sent), f"-{sent}"} for each in entered):
            raise BrokenInvariantError(f"The page sent {name}={sent}, but {entered} was entered.")
    if "secret" in request.typed and "secret" in dict(values) and not any(each.secret for each in commands):
        raise BrokenInvariantError("Secret was ticked, but the entry is public.")
    figures = change.before.state.figures.values()
    named = [figure for figure in figures if figure.name == request.caption.partition(" · ")[0]]
    concerned = {who for line in change.entries for who in line.outcome.names}
    is_corrected = any(isinstance(command, Correction) for command in commands)
    if len(named) == 1 and concerned and not is_corrected and named[0].id not in concerned:
        raise BrokenInvariantError(f"The page was about {named[0].name}, and what was entered is not.")


def _plain(value):
    if isinstance(value, Die):
        return {str(value.face)}
    if isinstance(value, tuple):
        return set(map(str, value))
    return {str(value)} if type(value) in (int, str) else None


def check_repeat(reply):
    if reply.change:
        raise BrokenInvariantError("That was a repeat, but it changed something.")


def check_as_shown(request, shown, change, read, records):
    """`shown` is what it would have done while its page was fresh. `read` is the page that followed."""
    if not change:
        # A read-only campaign shows a message, but can't note that it was opened.
        was_opened = records.is_read_only and request.route == "phone-open"
        is_asked_to_sign_in = "/sign-in/" in read.url
        if _is_still_to_do(shown, records) and not (read.says or was_opened or is_asked_to_sign_in):
            raise BrokenInvariantError(f"It did nothing, and nothing says why. Its page showed: {shown}")
        return
    if not shown:
        return
    expected, found = Counter(_objects(shown)), Counter(_objects(change))
    # Checking in, and looking at a tag, make an entry only if there is something new.
    if found - expected and request.route not in ("check-in", "phone-tag"):
        raise BrokenInvariantError(
            f"Its page showed {list(expected - found)}, but it did {list(found - expected)}."
        )
    # A player's page, or a Medic's, names no round. An Undo of a round's end rightly makes it earlier.
    was_for, went_in = _rounds(shown), _rounds(change)
    if was_for and max(went_in, default=0) > max(was_for) and request.route.startswith(("action ", "draft ")):
        raise BrokenInvariantError(f"Its page showed round {min(was_for)}, but it went into {max(went_in)}.")
    if any(line.command.kind == "end_session" for line in change.entries):
        return
    _check_rows(shown, change)
    _check_answers(shown, change)
    untouched = {name for name, _value in request.values} - request.typed
    for cell in change.cells.keys() - shown.cells.keys():
        table, key, column = cell
        if (
            column.removesuffix("_id") in untouched
            and not column.endswith("version")
            and key in shown.before.tables[table]
        ):
            raise BrokenInvariantError(
                f"It put back {table} {key}’s {column}, which its user had left alone."
            )
    unasked = items.counts_edited(change) - items.counts_edited(shown) - set(downtimes.items_due(change))
    if any(character in change.before.tables["character"] for character, _item in unasked):
        raise BrokenInvariantError("It changed a count that its user had left alone.")


def _check_rows(shown, change):
    """It changed or deleted one of the rows that it was for. Their children may have been replaced since."""
    meant, touched = _rows_touched(shown), _rows_touched(change)
    if {table for table, _key in meant} & {table for table, _key in touched} and not meant & touched:
        raise BrokenInvariantError(f"Its page showed {sorted(meant)}, but it was done to {sorted(touched)}.")


def _check_answers(shown, change):
    """What it released is what its GM meant to, and not an answer that another has changed since."""
    meant = {
        (row["period_id"], row["character_id"]): downtimes.answer_of(shown.after, row)
        for row in shown.after.rows("downtime")
    }
    for row in downtimes.released(change):
        was, now = meant.get((row["period_id"], row["character_id"])), downtimes.answer_of(change.after, row)
        if was != now:
            raise BrokenInvariantError(f"Its page showed the answer {was}, but it released {now}.")


def _rows_touched(change):
    rows = (*change.deleted, *change.cells)
    return {(table, key) for table, key, *_column in rows if table not in BOOKKEEPING}


def check_as_new(as_new, change):
    """`as_new` is what the press would do with a key that had never been used."""
    if not as_new:
        return
    if not change or _rows_added(change) != _rows_added(as_new) or len(change.entries) != len(as_new.entries):
        raise BrokenInvariantError(f"New values were taken for a repeat. They should have made: {as_new}")


def _rows_added(change):
    return Counter(table for table, _key in change.added)


def _objects(change):
    own = {line.number for line in change.entries}
    for line in change.entries:
        if line.command.kind not in INCIDENTAL:
            values = {name: value for name, value in vars(line.command).items() if name not in NOT_ITS_OBJECT}
            # One press can make a request and its answers, whose numbers depend on what came first.
            values |= {name: "its own" for name in ("request", "fight") if values.get(name) in own}
            if isinstance(line.command, Correction) and line.command.replacement:
                values["replacement"] = line.command.replacement.with_changes(die=None)
            yield repr(values)
        if line.command.kind == "start_scene":
            # What it brings goes by who is there, and its reply says whom it left out.
            return


def _rounds(change):
    lines = [line for line in change.entries if line.command.kind in FOR_ONE_ROUND]
    return {line.outcome.round.number for line in lines if line.outcome.round}


def _is_still_to_do(shown, records):
    """Someone else may have done the same already, and then there is nothing to say."""
    was, now = shown.before.tables, records.tables
    if any(line.command.kind not in INCIDENTAL for line in shown.entries):
        return True
    unchanged = (
        key in now[table] and now[table][key][column] == was[table][key][column]
        for table, key, column in shown.cells
    )
    return any(unchanged) or any(key in now[table] for table, key in shown.deleted)
