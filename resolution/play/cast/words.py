from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from characters.common.text import bidi_isolated
from resolution.engine.outcomes import Outcome
from resolution.engine.state import Figure, State
from resolution.narration.differences import BLANK, Flag, Statement, Value, describes
from resolution.narration.sentences import InRecap, Wording, fixed_wording, wording
from resolution.play.cast.rules import AddNpcs, Hide, Join, Leave

fixed_wording(Leave, gettext_lazy("%(target)s leaves the session."))


@wording
def join(command: Join | AddNpcs, outcome: Outcome) -> Wording:
    if isinstance(command, Join) and command.in_place_of:
        facts = {
            "extra": bidi_isolated(outcome.names[command.in_place_of]),
            "kept": bidi_isolated(command.sheets[0].name),
        }
        # Translators: extra is the name of an NPC made for one session, and kept is their new name.
        return Wording(_("%(extra)s is kept in the campaign, as %(kept)s."), InRecap.FOR_GMS, facts=facts)
    count = len(outcome.names)
    sentence = ngettext("%(everyone)s joins the session.", "%(everyone)s join the session.", count)
    return Wording(sentence)


@wording
def hide(command: Hide, outcome: Outcome) -> Wording:
    sentence = _("%(target)s is hidden.") if command.hidden else _("%(target)s is revealed.")
    return Wording(sentence, InRecap.FOR_GMS)


@describes("id", "present", "hidden", "copy", "sheet.character", "sheet.name")
def presence(figure: Figure, state: State) -> Iterator[Statement]:
    yield Flag(
        _("%(name)s would be in the session."), _("%(name)s would not be in the session."), figure.present
    )
    yield Flag(_("%(name)s would be hidden."), _("%(name)s would not be hidden."), figure.hidden)
    yield Value(_("%(was)s would be called %(now)s."), bidi_isolated(figure.name))


@describes("record", "sheet.npc", "sheet.number", "sheet.species", "sheet.faction", "sheet.levels")
def record(figure: Figure, state: State) -> Iterator[Statement]:
    sheet = figure.sheet
    yield Flag(_("%(name)s would be an NPC."), _("%(name)s would be a PC."), sheet.npc)
    yield Value(_("%(name)s’s badge: %(was)s → %(now)s."), sheet.number or BLANK)
    yield Value(_("%(name)s’s species: %(was)s → %(now)s."), bidi_isolated(sheet.species) or BLANK)
    yield Value(_("%(name)s’s faction: %(was)s → %(now)s."), bidi_isolated(sheet.faction) or BLANK)
    for held in sheet.levels:
        yield Flag.has(f"{held.skill.name} {held.level}")
    yield Value(_("An edit to %(name)s’s sheet would count differently."), figure.record)
