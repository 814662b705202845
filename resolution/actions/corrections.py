"""Striking and amending an entry."""

import re
from collections.abc import Callable
from copy import deepcopy
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.models.campaign import MAX_HEALTH
from resolution.actions import fields
from resolution.actions.cast import MAX_COPIES
from resolution.actions.traveller import MAX_POINTS, TermsForm
from resolution.alphabet import folded
from resolution.rules import commands
from resolution.rules.commands import Command, Correction, Die
from resolution.rules.refusals import OVERRULABLE, Code, Refused
from resolution.rules.replay import Timeline
from resolution.rules.rulings import PHYSICAL
from resolution.rules.standing import Line

SELDOM_WRONG = ("modifier", "reason", "merit", "attribute", "push_failure", "cause", "warned", "secret")


def _both(old: tuple[Code, ...], new: tuple[Code, ...]) -> tuple[Code, ...]:
    return tuple(dict.fromkeys((*old, *new)))


class KeepField(forms.Field):
    """Refusals of later entries that the GM overrules, each as `12:too_soon`."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> dict[int, tuple[Code, ...]]:
        keep: dict[int, tuple[Code, ...]] = {}
        for each in value or ():
            found = re.fullmatch(rf"([0-9]{{1,9}}):({'|'.join(OVERRULABLE)})", each)
            if not found:
                raise forms.ValidationError(_("That can’t be overruled."))
            keep[int(found[1])] = (*keep.get(int(found[1]), ()), Code(found[2]))
        return keep


class StrikeForm(forms.Form):
    route = "strike"

    keep = KeepField(required=False)
    previewed = forms.CharField(max_length=40, required=False, widget=forms.HiddenInput)
    undo = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, timeline: Timeline, line: Line, data: QueryDict | None) -> None:
        super().__init__(data, auto_id="correction_%s")
        self._given = data or QueryDict()
        self.timeline, self.line = timeline, timeline.as_it_stands(line)

    def clean_keep(self) -> dict[int, tuple[Code, ...]]:
        return {
            n: codes for n, codes in self.cleaned_data["keep"].items() if 1 <= n <= self.timeline.revision
        }

    def correction(self) -> Correction:
        undo, line, along = self.cleaned_data["undo"], self.line, []
        if undo:
            # Undo takes back a whole tap, such as one that rolled for every NPC.
            along = [each.number for each in self.timeline.made_by(line.key) if each.number != line.number]
        return Correction(entry=line.number, along=tuple(along), keep=self.cleaned_data["keep"], undo=undo)

    def _replacing(self, replacement: Command) -> Correction:
        if isinstance(replacement, Correction):
            raise Refused(Code.FIXED_ENTRY)
        return Correction(entry=self.line.number, replacement=replacement, keep=self.cleaned_data["keep"])

    @property
    def carried(self) -> list[tuple[str, str]]:
        """What a preview must send back unchanged."""
        names = [
            name for name in ("undo", "overrule", "merit") if name in self.fields and self[name].is_hidden
        ]
        return [(name, value) for name in names for value in self._given.getlist(name)]


class MeritForm(StrikeForm):
    route = "merit"

    merit = forms.CharField(max_length=90, widget=forms.HiddenInput)
    overrule = fields.OverruleField()

    def correction(self) -> Correction:
        command, chosen = self.line.command, self.cleaned_data
        replacement = command.but(merit=chosen["merit"], overrule=_both(command.overrule, chosen["overrule"]))
        return self._replacing(replacement)


class PointsField(forms.MultiValueField):
    def __init__(self) -> None:
        parts = [forms.IntegerField(min_value=-MAX_POINTS, max_value=MAX_POINTS) for _name in PHYSICAL]
        widget = forms.MultiWidget([forms.NumberInput({"aria-label": name}) for name in PHYSICAL])
        super().__init__(parts, widget=widget, label=_("Points off STR, DEX and END"))

    def compress(self, data_list: Any) -> tuple[int, ...]:
        return tuple(data_list)


class AmendForm(StrikeForm):
    """Has a field for each part of the entry that can have been misheard or mistapped."""

    route = "amend"

    overrule = fields.OverruleField()
    version = fields.IdField(required=False)

    def __init__(self, timeline: Timeline, line: Line, data: QueryDict | None) -> None:
        super().__init__(timeline, line, data)
        command = self.line.command
        makers = self._makers()
        self.amendable = [name for name in makers if name in vars(command) and self._applies(name)]
        for name in self.amendable:
            self.fields[name] = makers[name]()
            value = getattr(command, name)
            self.initial[name] = value.face if isinstance(value, Die) else value

    @property
    def current_version(self) -> int:
        """Which amendment the entry stands at, so that one GM's never overwrites another's unseen."""
        amendment = self.timeline.standing.amended_by.get(self.line.number)
        return amendment.number if amendment else 0

    @property
    def main_parts(self) -> list[forms.BoundField]:
        return [self[name] for name in self.amendable if name not in SELDOM_WRONG]

    @property
    def other_parts(self) -> list[forms.BoundField]:
        return [self[name] for name in self.amendable if name in SELDOM_WRONG]

    def correction(self) -> Correction:
        command = self.line.command
        changes = {name: self.cleaned_data[name] for name in self.amendable}
        if "die" in changes:
            old: Die = vars(command)["die"]
            changes["die"] = old if changes["die"] == old.face else Die(changes["die"])
        changes |= {name: tuple(value) for name, value in changes.items() if isinstance(value, list)}
        replacement = command.but(**changes, overrule=_both(command.overrule, self.cleaned_data["overrule"]))
        return self._replacing(replacement)

    def _applies(self, name: str) -> bool:
        command = self.line.command
        if isinstance(command, Correction | commands.Refresh):
            return False
        if name in ("weapon", "merit"):
            return bool(self.line.outcome.roll) or vars(command)[name] is not None
        return vars(command)[name] is not None or name in ("attribute", "push_failure")

    def _makers(self) -> dict[str, Callable[[], forms.Field]]:
        state, command = self.timeline.state, self.line.command
        figures = {figure.id: figure.name for figure in state.figures.values()} | dict(
            self.line.outcome.names
        )
        people = sorted(figures.items(), key=lambda pair: folded(pair[1]))
        actor = state.figures.get(self.line.actor or "")
        merits = [(merit.key, merit.title) for merit in actor.sheet.merits] if actor else []
        lowest = -MAX_HEALTH if isinstance(command, commands.AdjustHealth) else 1

        def many() -> forms.Field:
            return forms.MultipleChoiceField(
                label=_("Who"), choices=people, widget=forms.CheckboxSelectMultiple
            )

        def words(label: Any, limit: int) -> Callable[[], forms.Field]:
            return lambda: forms.CharField(label=label, max_length=limit, required=False)

        def as_for_a_task(name: str) -> Callable[[], forms.Field]:
            return lambda: deepcopy(TermsForm.base_fields[name])

        return {
            "by": lambda: forms.ChoiceField(label=_("Who"), choices=people),
            "target": lambda: forms.ChoiceField(label=_("Whom"), choices=people),
            "victims": many,
            "fighters": many,
            "who": many,
            "die": lambda: forms.IntegerField(label=_("The roll"), min_value=0, max_value=99),
            "amount": lambda: forms.IntegerField(label=_("How much"), min_value=lowest, max_value=MAX_HEALTH),
            "points": PointsField,
            "health": lambda: forms.IntegerField(label=_("Health"), min_value=0, max_value=2 * MAX_HEALTH),
            "count": lambda: forms.IntegerField(label=_("How many"), min_value=1, max_value=MAX_COPIES),
            "seconds": lambda: forms.IntegerField(label=_("Seconds"), min_value=1, max_value=60_000),
            "skill": lambda: fields.PickOneField(
                label=_("Skill"), choices=fields.options(state.catalogue.skills.values())
            ),
            "weapon": lambda: fields.PickOneField(
                label=_("Weapon"),
                choices=[("", _("Unarmed")), *fields.options(state.catalogue.weapons.values())],
                required=False,
            ),
            "against": fields.TargetField,
            "modifier": fields.ModifierField,
            "reason": fields.ReasonField,
            "merit": lambda: forms.TypedChoiceField(
                label=_("Merit spent"), choices=[("", _("None")), *merits], empty_value=None, required=False
            ),
            **{name: as_for_a_task(name) for name in ("dm", "need", "attribute", "push_failure")},
            "cause": words(_("Cause"), 200),
            "text": words(_("Words"), 1000),
            "warned": lambda: forms.BooleanField(label=_("The player was warned first"), required=False),
            "secret": as_for_a_task("secret"),
        }
