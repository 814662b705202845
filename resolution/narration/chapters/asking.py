"""Requests for rolls, and calls for a GM."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from resolution.narration import arithmetic
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.sentences import InRecap, Wording, wording
from resolution.narration.words import either, isolated
from resolution.rules import commands as c
from resolution.rules.outcomes import Outcome
from resolution.rules.state import Call, Request, State


@wording
def ask(command: c.AskForRoll | c.AskForTask, outcome: Outcome) -> Wording:
    terms = [f"{isolated(outcome.names[task.by])}: {arithmetic.task_terms(task)}." for task in outcome.tasks]
    if isinstance(command, c.AskForTask):
        sentence = _("A roll of %(skill)s is asked of %(everyone)s.")
    else:
        # It names no dice, because a campaign can change those while its old logs stay.
        sentence = _("A test of %(skill)s is set for %(everyone)s.")
    skills = (outcome.skill, outcome.other_thing)
    return Wording(sentence, InRecap.NO, None, facts={"skill": either(skills)}, remarks=terms)


@wording
def close_request(command: c.CloseRequest, outcome: Outcome) -> Wording:
    return Wording(_("A group test is closed."), InRecap.NO, None)


@wording
def call_gm(command: c.CallGm, outcome: Outcome) -> Wording:
    sentence = _("%(by)s calls a GM: %(where)s") if command.where else _("%(by)s calls a GM.")
    return Wording(sentence, InRecap.NO, None)


@wording
def take_call(command: c.TakeCall, outcome: Outcome) -> Wording:
    return Wording(_("A GM goes to %(by)s."), InRecap.NO, None)


@wording
def cancel_call(command: c.CancelCall, outcome: Outcome) -> Wording:
    return Wording(_("%(by)s no longer needs a GM."), InRecap.NO, None)


@describes("id", "terms", "answers")
def request(request: Request, state: State) -> Iterator[Statement]:
    what = either(skill.name for skill in state.catalogue.skills_among(request.terms.skills))
    yield Flag(
        _("A request for %(what)s would be open."), _("No request for %(what)s would be open."), what=what
    )
    yield Value(_("The request’s target would be %(now)d, not %(was)d."), request.terms.against)
    yield Value(_("The request’s modifier would be %(now)d, not %(was)d."), request.terms.modifier)
    yield Flag(_("The request would be secret."), _("The request would not be secret."), request.secret)
    for who, roll in request.answers.items():
        name = isolated(state.figures[who].name)
        yield Flag(_("%(who)s would be asked to roll."), _("%(who)s would not be asked to roll."), who=name)
        answer = arithmetic.in_brief(roll) if roll else _("still awaited")
        yield Value(_("%(who)s’s answer would be %(now)s, not %(was)s."), answer, who=name)


@describes("id", "by", "player", "where", "at", "taken_at")
def call(call: Call, state: State) -> Iterator[Statement]:
    who = isolated(state.figures[call.by].name)
    yield Flag(_("A call from %(who)s would be open."), _("No call from %(who)s would be open."), who=who)
    yield Flag(
        _("A GM would be on the way to %(who)s."),
        _("No GM would be on the way to %(who)s."),
        bool(call.taken_at),
        who=who,
    )
