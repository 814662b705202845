"""A GM asks for a roll, or a player calls for a GM."""

from dataclasses import replace

from resolution.rules import checks, commands, skills
from resolution.rules.engine import rule
from resolution.rules.refusals import Code
from resolution.rules.rulings import BabylonRulings
from resolution.rules.state import Call, Figure, Request, State
from resolution.rules.step import Step, without


def yet_to_roll(state: State, request: Request) -> list[Figure]:
    """Those who haven't answered, and can."""
    waiting = (state.figures[who] for who, roll in request.answers.items() if not roll)
    return [figure for figure in waiting if figure.present and figure.conscious]


def failed(state: State, request: Request) -> list[Figure]:
    """Those who failed, and can still be hurt."""
    losers = (
        state.figures[who] for who, roll in request.answers.items() if roll and not roll.verdict.succeeded
    )
    return [figure for figure in losers if figure.present and not figure.sheet.dead]


@rule
def ask_for_roll(step: Step, command: commands.AskForRoll) -> None:
    step.rulings(BabylonRulings)
    first, *other = (step.skill(skill).name for skill in command.skills)
    step.report(thing=first, other_thing=other[0] if other else "")
    # An unconscious character can be asked. Their answer is refused if they haven't woken by then.
    request = Request(step.moment.number, command, {step.figure(who).id: None for who in command.who})
    step.change(requests={**step.state.requests, request.id: request})


@rule
def answer(step: Step, command: commands.Answer) -> None:
    request = step.state.requests.get(command.request)
    waiting = request and command.by in request.answers and not request.answers[command.by]
    request = step.found(request if waiting else None, Code.NOT_ASKED, step.figure(command.by))
    actor, terms = step.actor(command.by), request.terms
    offered, rulings = map(step.skill, terms.skills), step.state.settings
    chooser = actor.sheet.without_hidden_conditions() if terms.chooses_by_sheet else actor.sheet
    skill = checks.best_check(chooser, offered, terms.against, terms.modifier, rulings).skill
    check = checks.check(actor.sheet, skill, terms.against, terms.modifier, rulings=rulings)
    roll = skills.roll(step, actor, check, command.die, command.merit)
    answered = replace(request, answers={**request.answers, actor.id: roll})
    step.change(requests={**step.state.requests, request.id: answered})


@rule
def close_request(step: Step, command: commands.CloseRequest) -> None:
    request = step.found(step.state.requests.get(command.request), Code.NOT_OPEN)
    for who, roll in request.answers.items():
        if not roll:
            step.anyone(who)
    step.change(requests=without(step.state.requests, request.id))


@rule
def call_gm(step: Step, command: commands.CallGm) -> None:
    caller = step.figure(command.by)
    calls = step.state.calls.values()
    step.refuse_if(any(c.player == command.player and not c.taken_at for c in calls), Code.CALL_OPEN, caller)
    call = Call(step.moment.number, caller.id, command.player, command.where, step.moment.at)
    step.change(calls={**{c.id: c for c in calls if c.player != call.player}, call.id: call})


@rule
def take_call(step: Step, command: commands.TakeCall) -> None:
    call = _open_call(step, command.call)
    step.refuse_if(call.taken_at, Code.NOT_OPEN, step.anyone(call.by))
    step.change(calls={**step.state.calls, call.id: replace(call, taken_at=step.moment.at)})


@rule
def cancel_call(step: Step, command: commands.CancelCall) -> None:
    step.change(calls=without(step.state.calls, _open_call(step, command.call).id))


def _open_call(step: Step, number: int) -> Call:
    call = step.found(step.state.calls.get(number), Code.NOT_OPEN)
    step.report(actor=step.anyone(call.by).id)
    return call
