from django.utils.translation import gettext_lazy as _

from resolution.actions import fields
from resolution.actions.forms import RollForm, TargetForm
from resolution.actions.picking import Suggestion
from resolution.engine.state import Figure
from resolution.play.healing.rules import (
    AbandonTreatment,
    Admit,
    ChangeDoctor,
    FirstAid,
    Stabilise,
    Treat,
    medicine,
)

MAX_SUGGESTED = 12


class CareForm(TargetForm):
    system = "babylon"
    about = ("target", "by")

    by = fields.FigureField()

    def suggestions(self) -> list[Suggestion]:
        if self.picker.field == "target":
            hurt = [figure for figure in self.picker.others_than("by") if figure.hurt]
            return [Suggestion(figure, f"{figure.health}/{figure.max_health}") for figure in hurt][
                :MAX_SUGGESTED
            ]
        checks = [(medicine(self.state, figure), figure) for figure in self.picker.others_than("target")]
        return [
            Suggestion(medic, f"{check.skill.name} {check.level}")
            for check, medic in sorted(checks, key=lambda pair: -pair[0].level)
            if check.skill and check.level and medic.conscious
        ][:MAX_SUGGESTED]


class FirstAidForm(CareForm, RollForm):
    slug = "first-aid"
    makes = FirstAid
    title = _("First aid")
    picks = {"target": _("Who is the patient?"), "by": _("Who is the medic?")}


class StabiliseForm(CareForm):
    slug = "stabilise"
    makes = Stabilise
    title = _("Stabilise")
    picks = {"target": _("Who is the patient?"), "by": _("Who is the medic?")}


class AdmitForm(CareForm):
    slug = "admit"
    makes = Admit
    title = _("Admit to medlab")
    picks = {"by": _("Who is the doctor?")}


class ChangeDoctorForm(CareForm):
    slug = "change-doctor"
    makes = ChangeDoctor
    title = _("Change the doctor")
    picks = {"by": _("Who takes over?")}


class TreatForm(TargetForm, RollForm):
    system = "babylon"
    slug = "treat"
    makes = Treat
    title = _("Medlab roll")
    template = "play/healing/treat.html"

    @property
    def doctor(self) -> Figure | None:
        treatment = self.state.treatments.get(self.data.get("target", ""))
        return self.state.figures.get(treatment.doctor) if treatment else None


class AbandonForm(TargetForm):
    system = "babylon"
    slug = "abandon"
    makes = AbandonTreatment
    title = _("Abandon treatment")
