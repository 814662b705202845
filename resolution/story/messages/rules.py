from collections.abc import Mapping
from typing import Literal

from characters.sheets.frozen.row_ids import RowId
from resolution.engine.apply import rule
from resolution.engine.commands import Command, FigureId, Topic
from resolution.engine.state import SentMessage
from resolution.engine.step import Step
from resolution.story.messages.omissions import Omission


class Tell(Command, topic=Topic.MESSAGES):
    """It names a message by id, because the text must stay editable and erasable."""

    kind: Literal["tell"] = "tell"
    message: RowId
    to: Mapping[FigureId, str]
    """With their names, because they need not be in the session."""
    title: str = ""
    """A handout's. A short message has none."""
    warning: bool = False
    left_out: tuple[Omission, ...] = ()


@rule
def tell(step: Step, command: Tell) -> None:
    for who in command.to:
        if who in step.state.figures:
            step.any_figure(who)
    remember_message(step, SentMessage(command.message, command.title, tuple(command.to.values())))


def remember_message(step: Step, message: SentMessage) -> None:
    step.change(messages={**step.state.messages, message.id: message})
