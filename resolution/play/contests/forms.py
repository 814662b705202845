from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from characters.sheets.frozen.dice import DICE, Dice
from resolution.actions import fields
from resolution.actions.forms import ActionForm
from resolution.actions.picking import Suggestion
from resolution.engine.commands import NO_DIE, Die
from resolution.engine.rolls.checks import Verdict
from resolution.engine.state import Figure
from resolution.play.contests import alerts, rules

MAX_LINE = 100
MOST_SUGGESTED = 8
# Translators: The result of a contest, on a die's face.
VERDICTS = {Verdict.FAILURE: _("loss"), Verdict.SUCCESS: _("win"), Verdict.CRITICAL: _("critical")}


class ContestForm(ActionForm):
    """With dice it has two pads, one after the other."""

    system = "babylon"
    slug = "contest"
    command_class = rules.Contest
    title = _("Contest")
    template = "play/contests/contest.html"
    pick_questions = {"target": _("Who is the opponent?")}
    advanced_field_names = ("modifier", "target_modifier", "reason", "secret")
    button_fields = ("die", "target_die")
    verdicts = VERDICTS

    by = fields.FigureField()
    skill = fields.CatalogueField("skills", label=_("Skill"))
    second_skill = fields.SecondSkillField()
    die = fields.DieField()
    target = fields.FigureField()
    target_skill = fields.CatalogueField("skills", label=_("Opponent’s skill"))
    target_second_skill = fields.SecondSkillField("target", _("Add a second skill for the opponent"))
    target_die = fields.DieField(label=_("The opponent’s roll"), required=False)
    modifier = fields.ModifierField()
    target_modifier = fields.ModifierField(label=_("Opponent’s modifier"))
    reason = fields.ReasonField()

    def prepare(self) -> None:
        if not self.dice().are_dice:
            del self.fields["target_die"]
        face = fields.whole_number(self.data.get("die"))
        self.first_face = face if "target_die" in self.fields and face in self.dice().totals else None

    def prepare_dry_run(self) -> None:
        self.data["target_die"] = fields.SERVER

    def suggestions(self) -> list[Suggestion]:
        """Those in the same fight. The rest are on the roster."""
        fight = self.state.fight_of(self.data.get("by", ""))
        others = (each for each in self.picker.others_than("by") if fight and each.id in fight.fighters)
        return [Suggestion(figure) for figure in others if figure.conscious][:MOST_SUGGESTED]

    @property
    def pad_field(self) -> str:
        return "target_die" if self.first_face else "die"

    def clean(self) -> None:
        is_missing = "target_die" in self.cleaned_data and not self.cleaned_data["target_die"]
        if is_missing and isinstance(self.cleaned_data.get("die"), Die):
            self.add_error(
                "target_die", ValidationError(_("Enter the opponent’s roll too."), code="required")
            )

    def command_values(self) -> dict[str, Any]:
        """One request to roll rolls for both."""
        values = super().command_values()
        given = values.get("target_die") or fields.SERVER
        return values | {"target_die": self.as_die(given) if "target_die" in self.fields else NO_DIE}


class ApartForm(ActionForm):
    """For one side of a challenge. With hands, its pad has the three signs."""

    system = "babylon"
    verdicts = VERDICTS
    secret = None

    def dice(self) -> Dice:
        return super().dice().apart


class ChallengeForm(ApartForm):
    """For a challenger with no phone, or an NPC. The other answers on their own."""

    slug = "challenge"
    command_class = rules.Challenge
    title = _("Challenge")
    submit = _("Send the challenge")
    template = "play/contests/challenge.html"

    by = fields.FigureField()
    target = fields.FigureField()
    skill = fields.CatalogueField("skills", label=_("Skill"))
    second_skill = fields.SecondSkillField()
    text = fields.FreeTextField(label=_("What they do (optional)"), max_length=MAX_LINE, required=False)
    die = fields.DieField()

    def prepare(self) -> None:
        # Its outcome has no roll to tell which dice the campaign had then.
        if isinstance(self.amended, rules.Challenge) and self.amended.die == NO_DIE:
            self._dice = DICE["none"]

    def clean(self) -> None:
        """A player who was held in a challenge that they can't see could tell that someone is hidden."""
        for name in ("by", "target"):
            party = self.figure(name)
            if party and party.hidden and party.id != getattr(self.amended, name, None):
                why = _("%(name)s is hidden, so no phone would show a challenge. Enter a contest instead.")
                raise ValidationError(why, params={"name": party.name})

    @property
    def opponent(self) -> Figure | None:
        return self.figure("target")


class AboutChallengeForm(ActionForm):
    system = "babylon"
    subject_fields = ("target",)
    # Both players are waiting to be told.
    secret = None

    challenge = fields.IdField()
    target = fields.FigureField()

    @property
    def shown(self) -> alerts.ShownChallenge | None:
        opened = self.state.challenges.get(fields.whole_number(self.data.get("challenge")) or 0)
        return alerts.shown(self.state, opened) if opened else None


class AnswerChallengeForm(ApartForm, AboutChallengeForm):
    slug = "answer-challenge"
    command_class = rules.AnswerChallenge
    title = _("Answer a challenge for the player")
    template = "play/contests/answer.html"
    advanced_field_names = ("modifier", "reason")

    skill = fields.CatalogueField("skills", label=_("Skill"))
    second_skill = fields.SecondSkillField("target")
    die = fields.DieField()
    modifier = fields.ModifierField()
    reason = fields.ReasonField()


class GiveInForm(AboutChallengeForm):
    slug = "give-in"
    command_class = rules.GiveIn
    title = _("Give in to a challenge")


class DeclineForm(AboutChallengeForm):
    slug = "decline-challenge"
    command_class = rules.DeclineChallenge
    title = _("Decline a challenge")


class WithdrawForm(AboutChallengeForm):
    slug = "withdraw-challenge"
    command_class = rules.WithdrawChallenge
    title = _("Withdraw a challenge")


class ReferForm(AboutChallengeForm):
    """A player's phone enters these."""

    command_class = rules.ReferChallenge
