"""The session, who is in it, and corrections."""

from collections.abc import Iterator
from dataclasses import fields

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.campaigns import rule_settings
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.sentences import InRecap, Wording, wording
from resolution.narration.words import isolated
from resolution.rules import commands as c
from resolution.rules.outcomes import Outcome
from resolution.rules.rulings import Rulings
from resolution.rules.state import Figure, State


@wording
def start_session(command: c.StartSession, outcome: Outcome) -> Wording:
    return Wording(_("The session starts."), InRecap.NO, None)


@wording
def end_session(command: c.EndSession, outcome: Outcome) -> Wording:
    return Wording(_("The session ends."), InRecap.NO, None)


@wording
def reopen_session(command: c.ReopenSession, outcome: Outcome) -> Wording:
    return Wording(_("The session is reopened."), InRecap.NO, None)


@wording
def refresh(command: c.Refresh, outcome: Outcome) -> Wording:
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


@wording
def join(command: c.Join | c.AddNpcs, outcome: Outcome) -> Wording:
    if isinstance(command, c.Join) and command.in_place_of:
        facts = {
            "extra": isolated(outcome.names[command.in_place_of]),
            "kept": isolated(command.sheets[0].name),
        }
        return Wording(
            _("%(extra)s is kept in the campaign, as %(kept)s."), InRecap.FOR_GMS, None, facts=facts
        )
    count = len(outcome.names)
    sentence = ngettext("%(everyone)s joins the session.", "%(everyone)s join the session.", count)
    return Wording(sentence, InRecap.NO, None)


@wording
def leave(command: c.Leave, outcome: Outcome) -> Wording:
    return Wording(_("%(target)s leaves the session."), InRecap.NO, None)


@wording
def hide(command: c.Hide, outcome: Outcome) -> Wording:
    sentence = _("%(target)s is hidden.") if command.hidden else _("%(target)s is revealed.")
    return Wording(sentence, InRecap.FOR_GMS, None)


@wording
def correction(command: c.Correction, outcome: Outcome) -> Wording:
    if command.rejudge:
        sentence = _("From entry %(entry)d on, this version’s rules are accepted.")
    elif command.before:
        sentence = _("Entry %(entry)d arrived late, and counts before entry %(before)d.")
    elif command.undo:
        sentence = _("Entry %(entry)d is undone.")
    else:
        sentence = (
            _("Entry %(entry)d is amended.") if command.replacement else _("Entry %(entry)d is struck.")
        )
    return Wording(sentence, InRecap.NO, None)


@describes("rulings", "catalogue", "ended")
def session(session: State, state: State) -> Iterator[Statement]:
    yield Value(_("The house rulings would be different."), session.rulings)
    yield Value(_("The catalogue would be different."), session.catalogue)
    yield Flag(_("The session would be over."), _("The session would be running."), session.ended)


@describes("id", "present", "hidden", "copy", "sheet.character", "sheet.name")
def presence(figure: Figure, state: State) -> Iterator[Statement]:
    yield Flag(
        _("%(name)s would be in the session."), _("%(name)s would not be in the session."), figure.present
    )
    yield Flag(_("%(name)s would be hidden."), _("%(name)s would not be hidden."), figure.hidden)
    yield Value(_("%(was)s would be called %(now)s."), isolated(figure.name))


@describes("filed", "sheet.npc", "sheet.number", "sheet.species", "sheet.faction", "sheet.levels")
def record(figure: Figure, state: State) -> Iterator[Statement]:
    sheet = figure.sheet
    yield Flag(_("%(name)s would be an NPC."), _("%(name)s would be a PC."), sheet.npc)
    for what, value in (
        (_("badge"), sheet.number),
        (_("species"), sheet.species),
        (_("faction"), sheet.faction),
    ):
        yield Value(
            _("%(name)s’s %(what)s would be %(now)s, not %(was)s."),
            isolated(str(value or _("blank"))),
            what=what,
        )
    for held in sheet.levels:
        yield Flag.has(f"{held.skill.name} {held.level}")
    yield Value(_("An edit to %(name)s in Set-up would count differently."), figure.filed)
