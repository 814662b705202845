from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.models import Campaign
from characters.models.catalogue import MAX_LEVEL
from characters.sheets import upp
from characters.sheets.frozen.catalogue import Attribute
from characters.sheets.frozen.dice import Dice
from characters.sheets.frozen.sheet import UPP_DIGITS, FrozenSkillLevel, Sheet
from resolution.actions import fields
from resolution.actions.forms import ActionForm, TargetForm
from resolution.engine.commands import Command
from resolution.engine.rolls import tasks
from resolution.engine.rolls.tasks import Task
from resolution.engine.state import Figure
from resolution.play.cast.forms import ExtrasForm
from resolution.play.traveller import rules

MAX_POINTS = len(UPP_DIGITS)
POINTS = ("str_points", "dex_points", "end_points")
PUSH_FAILURES = Campaign._meta.get_field("push_failure").flatchoices


class TaskTermsForm(ActionForm):
    system = "traveller"
    advanced_field_names = ("attribute", "push_failure", "secret")

    # Translators: Traveller's dice modifier.
    dm = fields.ModifierField(label=_("DM"))
    need = forms.IntegerField(label=_("Successes"), min_value=1, max_value=MAX_LEVEL, initial=1)
    attribute = forms.TypedChoiceField(
        label=_("Attribute"),
        # Translators: A choice of attribute: the one that the skill is tied to.
        choices=[("", _("the skill’s own")), *((name, name) for name in Attribute)],
        coerce=Attribute,
        empty_value=None,
        required=False,
    )
    push_failure = forms.TypedChoiceField(
        label=_("A failed push"),
        choices=[("", _("as the campaign rules")), *PUSH_FAILURES],
        empty_value=None,
        required=False,
    )


class AttemptingForm(ActionForm):
    system = "traveller"

    def command(self) -> Command:
        return super().command().with_changes(ends_if_lost=True)


class TaskForm(AttemptingForm, TaskTermsForm):
    slug = "task"
    command_class = rules.BeginTask
    title = _("Task")
    template = "play/traveller/task.html"

    by = fields.FigureField()
    skill = fields.CatalogueField("skills", label=_("Skill"))
    die = fields.DieField()

    def dice(self) -> Dice:
        level = rules.level_in(self.subject.sheet, self.cleaned_data["skill"]) if self.subject else None
        return Dice(tasks.dice_for(level), 6)


class AskForTaskForm(TaskTermsForm):
    slug = "ask"
    command_class = rules.AskForTask
    title = _("Ask for a task")
    submit = _("Ask them")
    pick_many_field = "who"
    field_order = ["skill"]

    who = fields.FiguresField()
    skill = fields.PickOneField(label=_("Skill"))

    def prepare(self) -> None:
        self.set_choices("skill", fields.choices_by_group(self.state.catalogue.skills.values()))

    def clean(self) -> None:
        for figure in () if self.amended else self.picker.several_picked:
            _require_a_player(self.actor.campaign, figure)


def is_played(campaign: Campaign, figure: Figure) -> bool:
    """Whether a player could be asked to roll for them."""
    if not figure.sheet.npc:
        return True
    played = campaign.characters.filter(pk=figure.sheet.character or 0, player__isnull=False)
    return not figure.is_extra and played.exists()


def _require_a_player(campaign: Campaign, figure: Figure) -> None:
    if not is_played(campaign, figure):
        raise forms.ValidationError(
            _("%(name)s has no player to ask. Roll their task at the desk."), params={"name": figure.name}
        )


class OpenTaskForm(ActionForm):
    system = "traveller"
    secret = None
    task = forms.CharField(max_length=40, widget=forms.HiddenInput)

    @property
    def open_task(self) -> Task | None:
        return self.state.tasks.get(self.data.get("task", ""))

    @property
    def subject(self) -> Figure | None:
        return self.state.figures[self.open_task.by] if self.open_task else None


class StopTaskForm(OpenTaskForm):
    slug = "stop"
    command_class = rules.StopTask
    title = _("Stop a task")


class HandOverTaskForm(OpenTaskForm):
    slug = "hand-over"
    command_class = rules.HandOverTask
    title = _("Ask the player")

    def clean(self) -> None:
        if self.subject and not self.amended:
            _require_a_player(self.actor.campaign, self.subject)


class AttemptForm(AttemptingForm, OpenTaskForm):
    slug = "attempt"
    command_class = rules.Attempt
    title = _("Task")
    template = "play/traveller/attempt.html"

    die = fields.DieField()
    rolled = fields.IdField(required=False)
    pushing = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        if self.open_task and not self.amended:
            self.data.setdefault("rolled", str(len(self.open_task.rolls)))

    def prepare_dry_run(self) -> None:
        # The player has rolled since this was opened, so it is now for their next attempt.
        if self.open_task and self.data["rolled"] != (rolled := str(len(self.open_task.rolls))):
            self.data["rolled"] = rolled
            self.data.pop("pushing", None)

    def dice(self) -> Dice:
        return Dice(self.open_task.dice if self.open_task else 2, 6)

    def command_values(self) -> dict[str, Any]:
        return {name: value for name, value in super().command_values().items() if name != "pushing"}


def _points(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=MAX_POINTS, required=False)


class WoundForm(TargetForm):
    system = "traveller"
    slug = "wound"
    command_class = rules.Wound
    title = pgettext_lazy("verb", "Wound")
    submit = _("Apply the wound")
    template = "play/traveller/wound.html"
    sign = 1

    str_points = _points(Attribute.STR)
    dex_points = _points(Attribute.DEX)
    end_points = _points(Attribute.END)
    cause = fields.FreeTextField(label=_("Cause"), max_length=80, required=False)

    def clean(self) -> None:
        points = (self.cleaned_data.pop(name, 0) or 0 for name in POINTS)
        self.cleaned_data["points"] = tuple(self.sign * each for each in points)
        if not any(self.cleaned_data["points"]):
            raise forms.ValidationError(_("Enter the points lost from STR, DEX or END."), code="required")

    @classmethod
    def can_amend(cls, command: Command) -> bool:
        return isinstance(command, rules.Wound) and cls.sign == (1 if max(command.points) > 0 else -1)

    @classmethod
    def initial_for(cls, command: rules.Wound) -> dict[str, Any]:
        points = {name: cls.sign * each for name, each in zip(POINTS, command.points, strict=True)}
        return {**super().initial_for(command), **points}


class HealForm(WoundForm):
    slug = "heal"
    title = _("Heal")
    submit = _("Heal it")
    sign = -1


class DieOfWoundsForm(TargetForm):
    system = "traveller"
    slug = "die-of-wounds"
    command_class = rules.DieOfWounds
    confirms_death = True
    title = _("Confirm a death from wounds")
    template = "play/death/death.html"
    previews_refusal = True


class ImproviseTravellerNpcForm(ExtrasForm):
    system = "traveller"
    slug = "improvise"
    title = _("Make up an NPC")
    field_order = ["name", "upp", "skill", "level"]

    name = fields.FreeTextField(label=_("Name"), max_length=56)
    upp = forms.CharField(label=_("UPP"), max_length=30, initial=upp.AVERAGE)
    skill = fields.PickOneField(label=_("Skill"), required=False)
    level = forms.IntegerField(label=_("Level"), min_value=0, max_value=MAX_LEVEL, initial=1)

    def prepare(self) -> None:
        offered = (skill for skill in self.state.catalogue.skills.values() if not skill.archived)
        self.set_choices("skill", [("", pgettext_lazy("skill", "None")), *fields.choices_by_group(offered)])

    def clean_upp(self) -> str:
        return upp.parse(self.cleaned_data["upp"])

    def sheet(self) -> Sheet:
        chosen = self.cleaned_data
        skill = self.state.catalogue.skills.get(chosen["skill"])
        levels = (FrozenSkillLevel(skill, chosen["level"]),) if skill else ()
        return Sheet(character=None, name=chosen["name"], upp=chosen["upp"], levels=levels)
