from dataclasses import replace
from typing import Literal

from characters.sheets.frozen.row_ids import RowId
from resolution.engine.apply import rule
from resolution.engine.commands import Command, FigureId, Topic
from resolution.engine.refusals import Code
from resolution.engine.state import Call
from resolution.engine.step import Step, without


class CallGm(Command, topic=Topic.CALLS):
    kind: Literal["call_gm"] = "call_gm"
    by: FigureId
    player: RowId
    where: str = ""


@rule
def call_gm(step: Step, command: CallGm) -> None:
    caller = step.figure(command.by)
    calls = step.state.calls.values()
    step.refuse_if(any(c.player == command.player and not c.taken_at for c in calls), Code.CALL_OPEN, caller)
    call = Call(step.moment.number, caller.id, command.player, command.where, step.moment.at)
    step.change(calls={**{c.id: c for c in calls if c.player != call.player}, call.id: call})


class TakeCall(Command, topic=Topic.CALLS):
    kind: Literal["take_call"] = "take_call"
    call: int


@rule
def take_call(step: Step, command: TakeCall) -> None:
    call = _open_call(step, command.call)
    step.refuse_if(call.taken_at, Code.NOT_OPEN, step.any_figure(call.by))
    step.change(calls={**step.state.calls, call.id: replace(call, taken_at=step.moment.at)})


class CancelCall(Command, topic=Topic.CALLS):
    kind: Literal["cancel_call"] = "cancel_call"
    call: int


@rule
def cancel_call(step: Step, command: CancelCall) -> None:
    step.change(calls=without(step.state.calls, _open_call(step, command.call).id))


def _open_call(step: Step, number: int) -> Call:
    call = step.require(step.state.calls.get(number), Code.NOT_OPEN)
    step.report(actor=step.any_figure(call.by).id)
    return call
