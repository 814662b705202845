"""A challenge between two players' phones."""

from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.sheets.frozen.dice import Dice
from resolution import clock
from resolution.actions import fields
from resolution.engine.commands import Command
from resolution.engine.refusals import Code, Refusal, Refused
from resolution.engine.state import OpenChallenge
from resolution.pages.phone.badges import BadgeForm
from resolution.pages.phone.context import PlayerPage
from resolution.pages.phone.forms import PlayerForm
from resolution.play.calls.rules import CallGm
from resolution.play.contests import pestering, rules
from resolution.play.contests.forms import MAX_LINE


class OpponentForm(BadgeForm):
    def __init__(self, phone: PlayerPage, data: QueryDict | None) -> None:
        super().__init__(phone.timeline.state, phone.who or "", data)
        self.phone = phone

    def clean_badge(self) -> int:
        badge = super().clean_badge()
        assert self.wearer
        if self.wearer.id in self.phone.names:
            raise ValidationError(_("That is another of your own characters."))
        pestering.check(self.phone.timeline, self.phone.names, self.wearer.id, clock.now())
        return badge


class OwnSideForm(PlayerForm):
    skill = fields.PickOneField(error_messages={"required": _("Choose a skill first.")})
    second_skill = fields.SecondSkillField()
    die = fields.DieField()

    def prepare(self) -> None:
        """Their own skills, and any other that the campaign offers."""
        figure = self.state.figures.get(self.who)
        skills = self.state.catalogue.skills.values()
        usable = (each for each in skills if not each.archived or (figure and figure.sheet.level(each.id)))
        choices = fields.as_choices(usable)
        for name in {"skill", "second_skill"} & self.fields.keys():
            self.set_choices(name, choices)

    def dice(self) -> Dice:
        return super().dice().apart


class PlayerChallengeForm(OwnSideForm):
    text = fields.FreeTextField(max_length=MAX_LINE, required=False)

    def clean(self) -> None:
        opponent = OpponentForm(self.phone, self.data)
        if not opponent.is_valid():
            raise ValidationError(opponent.errors.as_data()["badge"])
        if not opponent.wearer or opponent.wearer.id != self.data.get("to"):
            raise ValidationError(_("That badge is now someone else’s. No challenge was made."))
        self.cleaned_data["target"] = opponent.wearer.id

    def own_command(self) -> Command:
        self.require_conscious()
        return rules.Challenge(by=self.who, **self.command_values())

    def explain(self, refusal: Refusal) -> str:
        """The same words whether the other is busy, unconscious or dead."""
        if refusal.code is Code.ASK_A_GM:
            return str(_("They can’t be challenged just now."))
        return super().explain(refusal)


class OpenChallengeForm(PlayerForm):
    """For the challenged player, unless `is_for_challenger`."""

    makes: ClassVar[type[rules.AboutChallenge]]
    is_for_challenger = False

    challenge = fields.IdField()

    def command_values(self) -> dict[str, Any]:
        return super().command_values() | {"target": self._challenge().target}

    def own_command(self) -> Command:
        return self.makes(**self.command_values())

    def _challenge(self) -> OpenChallenge:
        opened = self.state.challenges.get(self.cleaned_data["challenge"])
        if not opened or self.who != (opened.by if self.is_for_challenger else opened.target):
            raise Refused(Code.NOT_OPEN)
        return opened


class PlayerAnswerChallengeForm(OwnSideForm, OpenChallengeForm):
    makes = rules.AnswerChallenge


class PlayerGiveInForm(OpenChallengeForm):
    makes = rules.GiveIn


class PlayerDeclineForm(OpenChallengeForm):
    makes = rules.DeclineChallenge


class PlayerWithdrawForm(OpenChallengeForm):
    makes = rules.WithdrawChallenge
    is_for_challenger = True


class PlayerReferForm(OpenChallengeForm):
    makes = rules.ReferChallenge

    def plan(self) -> list[Command]:
        is_calling = self.phone.call and not self.phone.call.taken_at
        call = [] if is_calling else [CallGm(by=self.who, player=self.phone.player.pk)]
        return [*super().plan(), *call]
