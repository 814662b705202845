from collections.abc import Iterator

from django.utils.translation import gettext as _

from resolution.engine.commands import FigureId
from resolution.engine.outcomes import Outcome
from resolution.engine.state import Fight, State
from resolution.narration import deeds
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.formatting import bidi_isolated
from resolution.narration.sentences import InRecap, Wording, wording
from resolution.play.fights.rules import (
    Aim,
    EndFight,
    EndRound,
    JoinFight,
    LeaveFight,
    OtherAction,
    StartFight,
)


@wording
def start_fight(command: StartFight, outcome: Outcome) -> Wording:
    if len(outcome.names) < 2:
        sentence = (
            _("%(fight)s: a fight starts, with %(everyone)s.")
            if outcome.names
            else _("%(fight)s: a fight starts.")
        )
        return Wording(sentence, InRecap.NO, None)
    return Wording(_("%(fight)s: %(everyone)s start fighting."), InRecap.NO, None)


@wording
def join_fight(command: JoinFight, outcome: Outcome) -> Wording:
    if command.side:
        return Wording(_("%(fight)s: %(everyone)s, on the side of %(side)s."), InRecap.NO, None)
    return Wording(_("%(fight)s draws in %(everyone)s."), InRecap.NO, None)


@wording
def leave_fight(command: LeaveFight, outcome: Outcome) -> Wording:
    return Wording(_("%(target)s leaves the fight."), InRecap.NO, None)


@wording
def aim(command: Aim, outcome: Outcome) -> Wording:
    return Wording(_("%(by)s goes for %(target)s."), InRecap.NO, None)


@wording
def other_action(command: OtherAction, outcome: Outcome) -> Wording:
    return Wording(_("%(by)s: %(text)s"), InRecap.FOR_GMS, None)


@wording
def end_round(command: EndRound, outcome: Outcome) -> Wording:
    return Wording(_("%(fight)s: round %(round)d ends."), InRecap.NO, None)


@wording
def end_fight(command: EndFight, outcome: Outcome) -> Wording:
    return Wording(_("%(fight)s: it ends with round %(round)d."), InRecap.NO, None)


@describes("id", "name", "round", "last_round", "fighters", "deeds")
def fight(fight: Fight, state: State) -> Iterator[Statement]:
    def name(who: FigureId | None) -> str:
        return bidi_isolated(state.figures[who].name) if who else _("nobody")

    where = bidi_isolated(fight.name or _("The fight"))
    yield Flag(_("%(fight)s would be under way."), _("%(fight)s would not be under way."), fight=where)
    yield Value(_("The fight would be in round %(now)d, not %(was)d."), fight.round)
    for each, fighter in fight.fighters.items():
        who, weapon = name(each), state.catalogue.weapons.get(fighter.weapon or 0)
        yield Flag(_("%(who)s would be in the fight."), _("%(who)s would not be in the fight."), who=who)
        yield Value(
            _("%(who)s’s side would be %(now)s, not %(was)s."),
            bidi_isolated(fighter.side or _("none")),
            who=who,
        )
        yield Value(_("%(who)s would go for %(now)s, not %(was)s."), name(fighter.target), who=who)
        yield Flag(
            _("%(who)s’s player would not be told of the fight."),
            _("%(who)s’s player would be told of the fight."),
            fighter.secret,
            who=who,
        )
        held = bidi_isolated(weapon.name) if weapon else _("none")
        yield Value(_("%(who)s’s weapon would be %(now)s, not %(was)s."), held, who=who)
    for deed in fight.deeds:
        names = {who: state.figures[who].name for who in (deed.by, deed.target) if who}
        words = deeds.deed_words(deed, names)
        yield Flag(_("In this round: %(deed)s"), _("No longer in this round: %(deed)s"), deed=words)
