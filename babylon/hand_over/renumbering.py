"""Rewriting incoming rows for their new ids: keys, and the ids within stored values."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from django.db.models import Model
from django.utils.translation import ngettext

from babylon.backups.tables import Row
from babylon.hand_over import campaign_rows
from babylon.hand_over.ids import NewIds
from babylon.hand_over.progress import Report
from babylon.hand_over.unpacking import IncomingCopy
from characters.models import Application, Character, Player, SheetChange, XpLine
from characters.sheets.history import SheetDifference
from resolution.journal import storage
from resolution.journal.renumbering import NewId, renumbered_text
from resolution.models import GameSession


def renumber_sessions(copy: IncomingCopy, new_id: NewIds, report: Report) -> None:
    """In the file's own database, because it is slow, and here it would hold up other campaigns."""
    sessions = list(copy.rows(GameSession)) if new_id.change_any else []
    for done, session in enumerate(sessions):
        text = ngettext(
            "Prepared %(done)d of %(total)d session…",
            "Prepared %(done)d of %(total)d sessions…",
            len(sessions),
        ) % {"done": done, "total": len(sessions)}
        report(text, done / len(sessions))
        storage.renumber(session, new_id)


def renumbered_row(model: type[Model], row: Row, new_id: NewIds) -> Row:
    if not new_id.change_any:
        return row
    owned = campaign_rows.paths_to_campaign()
    keys = {key.attname for key, target in campaign_rows.foreign_keys(model) if target in owned}
    ids = {name: new_id(row[name]) for name in {model._meta.pk.attname, *keys} if row[name] is not None}
    return row | ids | (_IDS_IN_VALUES[model](row, new_id) if model in _IDS_IN_VALUES else {})


def _details(row: Row, new_id: NewId) -> Row:
    return {"details": {str(new_id(int(key))): text for key, text in row["details"].items()}}


def _differences(row: Row, new_id: NewId) -> Row:
    def renumbered(old: SheetDifference) -> SheetDifference:
        if old.what == "player":
            return old._replace(
                before=old.before and new_id(old.before), after=old.after and new_id(old.after)
            )
        return old._replace(row_id=old.row_id and new_id(old.row_id))

    return {"differences": [renumbered(SheetDifference(*each)) for each in row["differences"]]}


def _answers(row: Row, new_id: NewId) -> Row:
    """Fields are named as in `skill_7`, `detail_3` and `merit_5_0`. The last may hold the id of a tier."""
    answers = {}
    for name, text in row["answers"].items():
        is_tier = name.startswith("merit_") and not name.endswith("_subject") and text.isdecimal()
        new_name = re.sub(r"^([a-z]+_)([0-9]+)", lambda found: f"{found[1]}{new_id(int(found[2]))}", name)
        answers[new_name] = str(new_id(int(text))) if is_tier else text
    return {"answers": answers}


def _occasion(row: Row, new_id: NewId) -> Row:
    return {"occasion": renumbered_text(row["occasion"], r"(?<=^downtime:)[0-9]+$", new_id)}


_IDS_IN_VALUES: Mapping[type[Model], Callable[[Row, NewId], dict[str, Any]]] = {
    Character: _details,
    Player: _details,
    SheetChange: _differences,
    Application: _answers,
    XpLine: _occasion,
}
