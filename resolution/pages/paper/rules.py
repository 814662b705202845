from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from characters.sheets.frozen.row_ids import MeritKey
from resolution.engine.apply import rule
from resolution.engine.commands import Command, FigureId, Topic
from resolution.engine.consequences import as_fallen
from resolution.engine.refusals import Code
from resolution.engine.rulings import BabylonRulings
from resolution.engine.step import Step, without
from resolution.play.conditions.rules import drop_damage_due
from resolution.play.death.rules import kill
from resolution.play.fights.rules import mark_landed
from resolution.play.traveller.rules import set_wounds


class FromPaper(Command, topic=Topic.HARM):
    """What was written on paper during an outage. A field that is None changes nothing."""

    kind: Literal["from_paper"] = "from_paper"
    target: FigureId
    health: int | None = None
    first_aid_used: bool | None = None
    wounds: tuple[int, int, int] | None = None
    dead: bool = False
    uses_left: Mapping[MeritKey, int] = field(default_factory=dict)
    """By the merit's key."""
    leaves_medlab: bool = False
    """Full Health ends their treatment. Older entries left it open."""


@rule
def from_paper(step: Step, command: FromPaper) -> None:
    figure = step.target(command.target)
    if command.health is not None:
        step.rulings(BabylonRulings)
        step.set_health(figure.id, command.health)
        mark_landed(step, figure.id)
        drop_damage_due(step, figure.id)
        if command.leaves_medlab and not step.any_figure(figure.id).hurt:
            step.change(treatments=without(step.state.treatments, figure.id))
    for key, left in command.uses_left.items():
        uses = next((merit.uses for merit in figure.sheet.merits if merit.key == key), None)
        spent, count = step.any_figure(figure.id).spent, step.require(uses, Code.NOT_CARRIED, figure) - left
        step.update(figure.id, spent={**spent, key: count} if count > 0 else without(spent, key))
    if command.first_aid_used is not None:
        step.update(figure.id, first_aid_used=command.first_aid_used)
    if command.wounds is not None:
        set_wounds(step, figure, command.wounds)
    if command.dead:
        kill(step, figure.id)
    elif command.health == 0 and figure.conscious:
        # Dead was not ticked, so they are unconscious, even an NPC who usually dies at 0 Health.
        step.put(as_fallen(step, step.state.figures[figure.id]))
