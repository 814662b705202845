"""Notes, countdowns, scenes and messages. None of them hurts anyone."""

from datetime import timedelta

from resolution.rules import commands
from resolution.rules.engine import rule
from resolution.rules.refusals import Code
from resolution.rules.state import Countdown, StartedScene, Told
from resolution.rules.step import Step, without


@rule
def note(step: Step, command: commands.Note) -> None:
    if command.target is not None:
        step.anyone(command.target)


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


@rule
def start_scene(step: Step, command: commands.StartScene) -> None:
    step.refuse_if(command.scene in step.state.scenes, Code.ALREADY_STARTED)
    step.change(scenes={**step.state.scenes, command.scene: StartedScene(command.scene, command.title)})


@rule
def tell(step: Step, command: commands.Tell) -> None:
    for who in command.to:
        if who in step.state.figures:
            step.anyone(who)
    _remember(step, Told(command.message, command.title, tuple(command.to.values())))


@rule
def find_tag(step: Step, command: commands.FindTag) -> None:
    # Being conscious is checked at the scan. No later correction can make a player forget what they read.
    _remember(step, Told(command.message, command.title, (step.anyone(command.by).name,)))


def _remember(step: Step, told: Told) -> None:
    step.change(messages={**step.state.messages, told.id: told})
