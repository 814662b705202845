from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from characters.common.text import bidi_isolated
from resolution.engine.commands import FigureId
from resolution.engine.outcomes import Outcome
from resolution.engine.state import Fight, State
from resolution.narration import deeds
from resolution.narration.differences import BLANK, Flag, Statement, Value, describes
from resolution.narration.sentences import InRecap, Wording, fixed_wording, wording
from resolution.play.fights import rules
from resolution.play.fights.sides import side_name

fixed_wording(rules.LeaveFight, gettext_lazy("%(target)s leaves the fight."))
fixed_wording(rules.Aim, gettext_lazy("%(by)s targets %(target)s."))
fixed_wording(rules.OtherAction, gettext_lazy("%(by)s: %(text)s"), InRecap.FOR_GMS)
# Translators: fight is a label: the place that a GM typed, or "The fight".
fixed_wording(rules.EndRound, gettext_lazy("%(fight)s: round %(round)d ends."))
fixed_wording(rules.EndFight, gettext_lazy("%(fight)s: it ends with round %(round)d."))


@wording
def start_fight(command: rules.StartFight, outcome: Outcome) -> Wording:
    if len(outcome.names) > 1:
        # Translators: everyone is two names or more.
        return Wording(_("%(fight)s: %(everyone)s start fighting."))
    if outcome.names:
        return Wording(_("%(fight)s: a fight starts, with %(everyone)s."))
    return Wording(_("%(fight)s: a fight starts."))


@wording
def join_fight(command: rules.JoinFight, outcome: Outcome) -> Wording:
    if command.side:
        # Translators: side is a name that a GM typed, or "PCs" or "NPCs".
        sentence = _("%(fight)s: %(everyone)s, on the side of %(side)s.")
        return Wording(sentence, facts={"side": bidi_isolated(side_name(command.side))})
    return Wording(
        ngettext("%(fight)s: %(everyone)s joins in.", "%(fight)s: %(everyone)s join in.", len(outcome.names))
    )


@describes("id", "name", "round", "last_round", "fighters", "deeds")
def fight(fight: Fight, state: State) -> Iterator[Statement]:
    def name(who: FigureId | None) -> str:
        return bidi_isolated(state.figures[who].name) if who else BLANK

    if where := bidi_isolated(fight.name):
        yield Flag(_("%(fight)s would be under way."), _("%(fight)s would not be under way."), fight=where)
    else:
        yield Flag(_("The fight would be under way."), _("The fight would not be under way."))
    yield Value(_("The fight would be in round %(now)d, not %(was)d."), fight.round)
    for each, fighter in fight.fighters.items():
        who, weapon = name(each), state.catalogue.weapons.get(fighter.weapon or 0)
        yield Flag(_("%(who)s would be in the fight."), _("%(who)s would not be in the fight."), who=who)
        side = bidi_isolated(side_name(fighter.side)) or BLANK
        yield Value(_("%(who)s’s side: %(was)s → %(now)s."), side, who=who)
        yield Value(_("%(who)s’s target: %(was)s → %(now)s."), name(fighter.target), who=who)
        yield Flag(
            _("%(who)s’s player would not be told of the fight."),
            _("%(who)s’s player would be told of the fight."),
            fighter.secret,
            who=who,
        )
        held = bidi_isolated(weapon.name) if weapon else BLANK
        yield Value(_("%(who)s’s weapon: %(was)s → %(now)s."), held, who=who)
    for deed in fight.deeds:
        names = {who: state.figures[who].name for who in (deed.by, deed.target) if who}
        words = deeds.deed_words(deed, names)
        # Translators: deed is a whole sentence.
        yield Flag(_("In this round: %(deed)s"), _("No longer in this round: %(deed)s"), deed=words)
