"""Stopping a bleed, and dying of one. The count starts in `consequences.py`, and kills nobody by itself."""

from datetime import datetime

from resolution.rules import commands, death, healing
from resolution.rules.engine import rule
from resolution.rules.refusals import BLEEDING, Code
from resolution.rules.state import Figure
from resolution.rules.step import Step


@rule
def stabilise(step: Step, command: commands.Stabilise) -> None:
    medic, patient = step.actor(command.by), step.target(command.target)
    _bleeds_until(step, patient)
    step.refuse_if(not healing.medicine(step.state, medic).level, Code.NO_MEDICINE, medic)
    step.update(patient.id, bleeds_until=None)


@rule
def bleed_out(step: Step, command: commands.BleedOut) -> None:
    victim = step.target(command.target)
    step.refuse_if(step.moment.at < _bleeds_until(step, victim), Code.TOO_SOON, victim, BLEEDING)
    death.kill(step, victim.id)


def _bleeds_until(step: Step, figure: Figure) -> datetime:
    return step.found(figure.bleeds_until, Code.NOT_BLEEDING, figure)
