from typing import Literal

from characters.sheets.frozen.row_ids import RowId
from resolution.engine.apply import rule
from resolution.engine.commands import Command, Topic
from resolution.engine.refusals import Code
from resolution.engine.state import StartedScene
from resolution.engine.step import Step
from resolution.story.messages.omissions import Omission


class StartScene(Command, topic=Topic.STORY):
    """The same tap enters all that the scene brings."""

    leads_its_tap = True

    kind: Literal["start_scene"] = "start_scene"
    scene: RowId
    title: str
    left_out: tuple[Omission, ...] = ()


@rule
def start_scene(step: Step, command: StartScene) -> None:
    step.refuse_if(command.scene in step.state.scenes, Code.ALREADY_STARTED)
    step.change(scenes={**step.state.scenes, command.scene: StartedScene(command.scene, command.title)})
