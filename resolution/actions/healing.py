"""Babylon 4: first aid, medlab, and what resists them."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models.campaign import MAX_HEALTH
from characters.models.supplies import MAX_MINUTES, check_damage, check_timing
from resolution.actions import fields
from resolution.actions.base import RollForm, Suggestion, TargetForm
from resolution.actions.story import ConditionForm
from resolution.rules import commands
from resolution.rules.healing import medicine
from resolution.rules.state import Figure

MAX_SUGGESTED = 12


class CareForm(TargetForm):
    about = ("target", "by")

    by = fields.FigureField()

    def suggestions(self) -> list[Suggestion]:
        if self.picking == "target":
            hurt = [figure for figure in self.others(self.given.get("by")) if figure.hurt]
            return [Suggestion(figure, f"{figure.health}/{figure.max_health}") for figure in hurt][
                :MAX_SUGGESTED
            ]
        checks = [(medicine(self.state, figure), figure) for figure in self.others(self.given.get("target"))]
        return [
            Suggestion(medic, f"{check.skill.name} {check.level}")
            for check, medic in sorted(checks, key=lambda pair: -pair[0].level)
            if check.skill and check.level and medic.conscious
        ][:MAX_SUGGESTED]


class FirstAidForm(CareForm, RollForm):
    slug = "first-aid"
    makes = commands.FirstAid
    title = _("First aid")
    picks = {"target": _("Who is the patient?"), "by": _("Who is the medic?")}


class StabiliseForm(CareForm):
    slug = "stabilise"
    makes = commands.Stabilise
    title = _("Stabilise")
    picks = {"target": _("Who is the patient?"), "by": _("Who is the medic?")}


class AdmitForm(CareForm):
    slug = "admit"
    makes = commands.Admit
    title = _("Admit to medlab")
    picks = {"by": _("Who is the doctor?")}


class ChangeDoctorForm(CareForm):
    slug = "change-doctor"
    makes = commands.ChangeDoctor
    title = _("Change the doctor")
    picks = {"by": _("Who takes over?")}


class TreatForm(TargetForm, RollForm):
    slug = "treat"
    makes = commands.Treat
    title = _("Medlab roll")
    template = "actions/treat.html"

    @property
    def doctor(self) -> Figure | None:
        treatment = self.state.treatments.get(self.given.get("target", ""))
        return self.state.figures.get(treatment.doctor) if treatment else None


class AbandonForm(TargetForm):
    slug = "abandon"
    makes = commands.AbandonTreatment
    title = _("Abandon treatment")


class GraveConditionForm(ConditionForm):
    resists_treatment = forms.BooleanField(label=_("Resists first aid and medlab"), required=False)
    damage = forms.IntegerField(
        label=_("Damage that it deals"), min_value=0, max_value=MAX_HEALTH, required=False
    )
    every = forms.IntegerField(
        label=_("Every so many minutes"), min_value=0, max_value=MAX_MINUTES, required=False
    )

    def clean(self) -> None:
        check_damage(self.cleaned_data.get("damage"), self.cleaned_data.get("every"))
        check_timing(self.cleaned_data.get("minutes"), self.cleaned_data.get("every"))
