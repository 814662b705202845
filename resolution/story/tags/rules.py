"""The log's entry for a tag that was found. `finding.py` decides whether the player may read it."""

from typing import Literal

from characters.sheets.frozen.row_ids import RowId
from resolution.engine.apply import rule
from resolution.engine.commands import Command, FigureId, Topic
from resolution.engine.state import SentMessage
from resolution.engine.step import Step
from resolution.story.messages.rules import remember_message


class FindTag(Command, topic=Topic.MESSAGES):
    kind: Literal["find_tag"] = "find_tag"
    message: RowId
    by: FigureId
    title: str


@rule
def find_tag(step: Step, command: FindTag) -> None:
    # Being conscious is checked at the scan. No later correction can make a player forget what they read.
    remember_message(step, SentMessage(command.message, command.title, (step.any_figure(command.by).name,)))
