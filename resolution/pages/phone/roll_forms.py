"""A player's answers to the tests and tasks that they are asked for."""

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from characters.sheets.frozen.dice import Dice
from resolution.actions import fields
from resolution.engine.commands import Command, Correction
from resolution.engine.refusals import Code, Refused
from resolution.pages.phone.forms import PlayerForm
from resolution.play.skills.rules import Answer, SkillTest
from resolution.play.traveller.rules import Attempt, StopTask


class PlayerAnswerForm(PlayerForm):
    request = fields.IdField()
    die = fields.DieField()

    def own_command(self) -> Command:
        return Answer(by=self.who, **self.command_values())


class SpendMeritForm(PlayerForm):
    entry = fields.IdField()
    merit = fields.MeritField()

    def own_command(self) -> Command:
        self.require_conscious()
        row, merit = self.phone.failure, self.cleaned_data["merit"]
        if not row or row.entry.number != self.cleaned_data["entry"]:
            raise Refused(Code.NOT_OPEN)
        if merit not in {option.merit.key for option in row.merit_options}:
            raise self.refused(Code.NOT_CARRIED)
        test = row.entry.command
        assert isinstance(test, SkillTest | Answer)
        return Correction(entry=row.entry.number, replacement=test.with_changes(merit=merit))


class PlayerAttemptForm(PlayerForm):
    task = forms.CharField(max_length=40)
    die = fields.DieField()
    rolled = fields.IdField()

    @property
    def has_check(self) -> bool:
        """A task has its own dice, whatever the campaign's are."""
        return False

    def dice(self) -> Dice:
        seen = self.phone.sight
        dice = {task.id: task.dice for task in seen.tasks} if seen else {}
        dice |= {task.id: task.dice for task in seen.secret_tasks} if seen else {}
        if self.cleaned_data["task"] not in dice:
            raise Refused(Code.NO_ATTEMPTS_LEFT)
        return Dice(dice[self.cleaned_data["task"]], 6)

    def own_command(self) -> Command:
        self.dice()
        return Attempt(**self.command_values(), ends_if_lost=True)


class PlayerStopForm(PlayerForm):
    task = forms.CharField(max_length=40)

    def clean_task(self) -> str:
        task: str = self.cleaned_data["task"]
        if self._rolls_made().get(task) == 0:
            raise ValidationError(_("Only the referee can call off a task before its first roll."))
        return task

    def own_command(self) -> Command:
        if self.cleaned_data["task"] not in self._rolls_made():
            raise Refused(Code.NO_ATTEMPTS_LEFT)
        self.require_conscious()
        return StopTask(**self.command_values())

    def _rolls_made(self) -> dict[str, int]:
        return {task.id: len(task.rolls) for task in self.phone.sight.tasks} if self.phone.sight else {}
