from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import with_words_lazy
from characters.sheets.frozen.sheet import Fate
from resolution.actions import fields
from resolution.actions.forms import TargetForm
from resolution.actions.picking import Suggestion
from resolution.engine.rolls.checks import Verdict
from resolution.engine.state import Figure
from resolution.models import Delivery
from resolution.play.death import rules


class FateForm(TargetForm):
    system = "babylon"
    slug = "fate"
    command_class = rules.SetFate
    title = with_words_lazy(_("At 0 %(health_word)s"))

    fate = forms.TypedChoiceField(
        choices=[(fate, fate) for fate in Fate], coerce=Fate, widget=forms.HiddenInput
    )


class DeclareKillForm(TargetForm):
    system = "babylon"
    slug = "declare"
    command_class = rules.DeclareKill
    title = _("Declare a kill")
    subject_fields = ("target", "by")
    pick_questions = {"target": _("Who is the victim?"), "by": _("Who is the killer?")}

    by = fields.FigureField()

    def suggestions(self) -> list[Suggestion]:
        if self.picker.field == "target":
            return [Suggestion(figure) for figure in self.picker.others_than("by") if not figure.conscious]
        fight = self.state.fight_of(self.data.get("target", ""))
        fighters = (self.state.figures[who] for who in fight.fighters) if fight else ()
        return [Suggestion(figure) for figure in fighters if figure.conscious]


class InterruptForm(TargetForm):
    system = "babylon"
    slug = "interrupt"
    command_class = rules.InterruptKill
    title = _("Interrupt a kill")

    declaration = fields.IdField(required=False)


class ConfirmKillForm(TargetForm):
    system = "babylon"
    slug = "confirm"
    command_class = rules.ConfirmKill
    confirms_death = True
    title = _("Confirm a death")
    template = "play/death/confirm_kill.html"
    # Translators: Verbs, on a die's face: what becomes of the victim.
    verdicts = {Verdict.FAILURE: _("lives"), Verdict.SUCCESS: _("dies"), Verdict.CRITICAL: _("dies")}
    previews_refusal = True

    declaration = fields.IdField(required=False)
    die = fields.DieField()
    weapon = fields.PickOneField(label=_("Weapon"), required=False)
    merit = fields.MeritField(required=False)

    def prepare(self) -> None:
        rolled, killer = self.state.babylon_rulings.rolls_killing_blow, self.killer
        if isinstance(self.amended, rules.ConfirmKill):
            rolled, killer = self.amended.die is not None, None
        if not rolled:
            del self.fields["die"], self.fields["weapon"], self.fields["merit"]
        else:
            # With no open declaration any weapon is valid here, so that the rules give the real reason.
            weapons = killer.sheet.weapons if killer else self.state.catalogue.weapons.values()
            self.set_choices("weapon", [("", _("Unarmed")), *fields.as_choices(weapons)])

    def prepare_dry_run(self) -> None:
        if declaration := self.state.declarations.get(self.data.get("target", "")):
            self.data.setdefault("declaration", str(declaration.id))

    @property
    def killer(self) -> Figure | None:
        declaration = self.state.declarations.get(self.data.get("target", ""))
        if declaration and self.data.get("declaration") in (None, str(declaration.id)):
            return self.state.figures[declaration.killer]
        return None


class BleedOutForm(TargetForm):
    system = "babylon"
    slug = "bleed-out"
    command_class = rules.BleedOut
    confirms_death = True
    title = _("Confirm a death")
    template = "play/death/bleed_out.html"
    previews_refusal = True


class NarrativeDeathForm(TargetForm):
    slug = "death"
    command_class = rules.NarrativeDeath
    confirms_death = True
    title = _("Narrative death")
    template = "play/death/death.html"

    cause = fields.FreeTextField(label=_("Cause"), max_length=200)
    warned = forms.BooleanField(label=_("The player was warned first"), required=False)

    def prepare(self) -> None:
        if self.warning:
            del self.fields["warned"]

    @cached_property
    def warning(self) -> Delivery | None:
        """The message that warned them. An amendment leaves it to the GM."""
        figure = self.subject
        if self.amended or not figure or figure.is_extra:
            return None
        return Delivery.objects.warning_to(self.actor.campaign, figure.sheet.character)

    def command_values(self) -> dict[str, Any]:
        values = super().command_values()
        if self.warning:
            values |= {"warned": True, "warning": "opened" if self.warning.opened_at else "sent"}
        return values
