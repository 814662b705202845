from collections.abc import Iterator

from django.utils.translation import gettext as _

from characters.common.text import bidi_isolated
from resolution.engine.outcomes import Outcome
from resolution.engine.state import Figure, State
from resolution.narration.differences import BLANK, Flag, Statement, Value, describes
from resolution.narration.sentences import InRecap, ToPlayers, Wording, wording
from resolution.play.gear.rules import MoveGear, Wear


@wording
def move_gear(command: MoveGear, outcome: Outcome) -> Wording:
    if command.by is None:
        # Translators: thing is the name of a weapon or armour.
        sentence = _("%(target)s gets %(thing)s.")
    elif command.target is None:
        sentence = _("%(by)s loses %(thing)s.")
    else:
        sentence = _("%(thing)s passes from %(by)s to %(target)s.")
    players = ToPlayers(actor=_("You no longer have %(thing)s."), subject=_("You get %(thing)s."))
    return Wording(sentence, InRecap.FOR_GMS, players)


@wording
def wear(command: Wear, outcome: Outcome) -> Wording:
    if command.armour:
        sentence, wearer = _("%(target)s puts on %(thing)s."), _("You put on %(thing)s.")
    else:
        sentence, wearer = _("%(target)s takes off %(thing)s."), _("You take off %(thing)s.")
    return Wording(sentence, InRecap.NO, ToPlayers(subject=wearer))


@describes("sheet.weapons", "sheet.armour", "sheet.worn")
def gear(figure: Figure, state: State) -> Iterator[Statement]:
    sheet = figure.sheet
    yield from (Flag.has(weapon.name) for weapon in sheet.weapons)
    yield from (Flag.has(armour.name) for armour in sheet.armour)
    worn = bidi_isolated(sheet.worn_armour.name) if sheet.worn_armour else BLANK
    yield Value(_("%(name)s’s worn armour: %(was)s → %(now)s."), worn)
    if state.rulings.has_health and state.rulings.rolls:
        yield Value(
            _("%(name)s would have %(defence_word)s %(now)d, not %(was)d."),
            sheet.defence_under(state.babylon_rulings).value,
        )
