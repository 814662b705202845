from typing import Literal

from resolution.engine.apply import rule
from resolution.engine.commands import Command, FigureId, Topic
from resolution.engine.step import Step


class Note(Command, topic=Topic.STORY):
    kind: Literal["note"] = "note"
    text: str
    entry: int | None = None
    target: FigureId | None = None

    @property
    def is_secret(self) -> bool:
        return True


@rule
def note(step: Step, command: Note) -> None:
    if command.target is not None:
        step.any_figure(command.target)
