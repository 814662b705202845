from collections.abc import Iterator
from dataclasses import fields

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.campaigns import rule_settings
from characters.common.text import labelled
from resolution.engine.outcomes import Outcome
from resolution.engine.rulings import Rulings
from resolution.engine.state import State
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.sentences import InRecap, Wording, fixed_wording, wording
from resolution.play.sessions.rules import EndSession, Refresh, ReopenSession, StartSession

fixed_wording(StartSession, gettext_lazy("The session starts."))
fixed_wording(EndSession, gettext_lazy("The session ends."))
fixed_wording(ReopenSession, gettext_lazy("The session is reopened."))


@wording
def refresh(command: Refresh, outcome: Outcome) -> Wording:
    changes = (
        list(_changes(command.replaces, command.rulings)) if command.replaces and command.rulings else []
    )
    if outcome.amount:
        changes.append(
            _("What was still under way has ended, and the actions entered in it have taken effect.")
        )
    if changes:
        return Wording(_("The rules change, from now on."), InRecap.FOR_GMS, remarks=changes)
    if outcome.names:
        return Wording(_("Sheets are edited: %(everyone)s."))
    return Wording(_("The skills, gear or house rulings change."))


def _changes(old: Rulings, new: Rulings) -> Iterator[str]:
    for name in (field.name for field in fields(new)):
        if (was := getattr(old, name)) != (now := getattr(new, name)):
            was, now = (rule_settings.display_value(name, value) for value in (was, now))
            yield labelled(rule_settings.label(name), f"{was} → {now}.")


@describes("rulings", "catalogue", "ended")
def session(session: State, state: State) -> Iterator[Statement]:
    yield Value(_("The house rulings would be different."), session.rulings)
    yield Value(_("The skills and gear would be different."), session.catalogue)
    yield Flag(_("The session would be over."), _("The session would be running."), session.ended)
