from datetime import timedelta
from typing import Literal

from resolution.engine.apply import rule
from resolution.engine.commands import Command, Topic
from resolution.engine.refusals import Code
from resolution.engine.state import Countdown
from resolution.engine.step import Step, without


class StartCountdown(Command, topic=Topic.STORY):
    kind: Literal["start_countdown"] = "start_countdown"
    name: str
    seconds: int
    public: bool = False


@rule
def start_countdown(step: Step, command: StartCountdown) -> None:
    ends_at = step.moment.at + timedelta(seconds=command.seconds)
    countdown = Countdown(step.moment.number, command.name, ends_at, command.public)
    step.change(countdowns={**step.state.countdowns, countdown.id: countdown})


class StopCountdown(Command, topic=Topic.STORY):
    kind: Literal["stop_countdown"] = "stop_countdown"
    countdown: int


@rule
def stop_countdown(step: Step, command: StopCountdown) -> None:
    countdown = step.require(step.state.countdowns.get(command.countdown), Code.NOT_OPEN)
    step.change(countdowns=without(step.state.countdowns, countdown.id))
    step.report(thing=countdown.name)
