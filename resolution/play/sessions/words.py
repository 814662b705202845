from collections.abc import Iterator
from dataclasses import fields

from django.utils.translation import gettext as _

from characters.campaigns import rule_settings
from resolution.engine.outcomes import Outcome
from resolution.engine.rulings import Rulings
from resolution.engine.state import State
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.sentences import InRecap, Wording, wording
from resolution.play.sessions.rules import EndSession, Refresh, ReopenSession, StartSession


@wording
def start_session(command: StartSession, outcome: Outcome) -> Wording:
    return Wording(_("The session starts."), InRecap.NO, None)


@wording
def end_session(command: EndSession, outcome: Outcome) -> Wording:
    return Wording(_("The session ends."), InRecap.NO, None)


@wording
def reopen_session(command: ReopenSession, outcome: Outcome) -> Wording:
    return Wording(_("The session is reopened."), InRecap.NO, None)


@wording
def refresh(command: Refresh, outcome: Outcome) -> Wording:
    changes = (
        list(_changes(command.replaces, command.rulings)) if command.replaces and command.rulings else []
    )
    if changes:
        return Wording(_("The rules change, from now on."), InRecap.FOR_GMS, None, remarks=changes)
    if outcome.names:
        return Wording(_("Edits in set-up reach %(everyone)s."), InRecap.NO, None)
    return Wording(_("The catalogue or rulings change."), InRecap.NO, None)


def _changes(old: Rulings, new: Rulings) -> Iterator[str]:
    for name in (field.name for field in fields(new)):
        if (was := getattr(old, name)) != (now := getattr(new, name)):
            was, now = (rule_settings.display_value(name, value) for value in (was, now))
            yield f"{rule_settings.label(name)}: {was} → {now}."


@describes("rulings", "catalogue", "ended")
def session(session: State, state: State) -> Iterator[Statement]:
    yield Value(_("The house rulings would be different."), session.rulings)
    yield Value(_("The catalogue would be different."), session.catalogue)
    yield Flag(_("The session would be over."), _("The session would be running."), session.ended)
