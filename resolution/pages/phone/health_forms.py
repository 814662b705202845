"""A player's marks on their own Health."""

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from resolution.actions import fields
from resolution.engine.commands import Command, Correction
from resolution.engine.refusals import Code, Refused
from resolution.pages.phone.forms import FOR_A_GM, PlayerForm
from resolution.play.attacks.rules import AdjustHealth
from resolution.play.contests import pestering


class OwnHealthForm(PlayerForm):
    def clean(self) -> None:
        if not self.state.rulings.players_mark_health:
            raise ValidationError(FOR_A_GM)

    def plan(self) -> list[Command]:
        if not self.phone.marks_health:
            raise self.refused(Code.TARGET_DEAD if self.phone.in_play else Code.NOT_PRESENT)
        return super().plan()


class MarkForm(OwnHealthForm):
    amount = forms.TypedChoiceField(
        choices=[(-1, -1), (1, 1)],
        coerce=int,
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Mark one point at a time.")),
    )
    another = forms.BooleanField(required=False)

    def clean(self) -> None:
        super().clean()
        seen = self.phone.sight if self.phone.marks_health else None
        if seen and self.cleaned_data.get("amount") == -1 and not seen.figure.health:
            raise ValidationError(_("You are at 0 already."))

    def own_command(self) -> Command:
        return AdjustHealth(target=self.who, marked=True, **self.command_values())


class UndoMarkForm(OwnHealthForm):
    """Takes back the page's last mark, or else the one that its button named."""

    def clean(self) -> None:
        super().clean()
        self.meant, self.why_not = fields.whole_number(self.data.get("entry")), None
        if last_tap := self.data.get("last_tap"):
            made = self.phone.timeline.entries_of_tap(self.phone.key_for(last_tap))
            if not made:
                self.why_not = Code.NEVER_ENTERED
            elif isinstance(made[0].command, AdjustHealth):
                self.meant = made[0].number
        if self.meant and not self.why_not and self._is_struck_since(self.meant):
            self.why_not = Code.ALREADY_STRUCK
        is_stale = self.meant and self.meant != self.phone.own_mark and not self.why_not
        if is_stale and self.phone.marks_health:
            raise ValidationError(_("Something else has happened to you since, so nothing was undone."))
        if self.meant and self.meant == self.phone.own_mark and not self.why_not:
            pestering.check_undo(self.phone.timeline.as_corrected(self.phone.timeline.entry(self.meant)))

    def _is_struck_since(self, number: int) -> bool:
        """Whether that mark is struck, or a GM has struck a later one that this may be meant for."""
        timeline = self.phone.timeline
        entries = ((timeline.entry(n), strike) for n, strike in timeline.corrections.struck_by.items())
        return any(
            entry.number == number or (entry.number > number and not strike.author.player)
            for entry, strike in entries
            if self.phone.is_own_mark(entry)
        )

    def own_command(self) -> Command:
        if self.why_not or not self.meant:
            raise Refused(self.why_not or Code.NOTHING_TO_UNDO)
        return Correction(entry=self.meant, undo=True)
