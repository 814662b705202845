"""Notes, conditions and countdowns. None of them hurts anyone."""

from datetime import timedelta

from resolution.rules import commands, conditions
from resolution.rules.engine import rule
from resolution.rules.refusals import Code
from resolution.rules.state import Countdown
from resolution.rules.step import Step, without


@rule
def note(step: Step, command: commands.Note) -> None:
    if command.target is not None:
        step.anyone(command.target)


@rule
def add_condition(step: Step, command: commands.AddCondition) -> None:
    step.put(conditions.gained(step.target(command.target), command.condition, step.moment.at))


@rule
def clear_condition(step: Step, command: commands.ClearCondition) -> None:
    figure = step.figure(command.target)
    held = {condition.name: condition for condition in figure.sheet.conditions}
    step.found(held.pop(command.name, None), Code.NOT_OPEN, figure)
    step.update_sheet(figure.id, conditions=tuple(held.values()))
    step.put(conditions.with_clocks(step.figure(figure.id), step.moment.at))


@rule
def start_countdown(step: Step, command: commands.StartCountdown) -> None:
    ends_at = step.moment.at + timedelta(seconds=command.seconds)
    countdown = Countdown(step.moment.number, command.name, ends_at, command.public)
    step.change(countdowns={**step.state.countdowns, countdown.id: countdown})


@rule
def stop_countdown(step: Step, command: commands.StopCountdown) -> None:
    countdown = step.found(step.state.countdowns.get(command.countdown), Code.NOT_OPEN)
    step.change(countdowns=without(step.state.countdowns, countdown.id))
    step.report(thing=countdown.name)
