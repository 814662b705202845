from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from resolution import journal
from resolution.actions import fields
from resolution.narration.words import VERDICTS
from resolution.rules import odds
from resolution.rules.commands import Action, FigureId
from resolution.rules.refusals import Refusal, Refused
from resolution.rules.state import Figure

if TYPE_CHECKING:
    from resolution.screens.desk import Desk


@dataclass(frozen=True)
class Suggestion:
    figure: Figure
    note: str = ""


class ActionForm(forms.Form):
    """Opened by a GET with what is known so far, it asks for the rest. A POST enters it."""

    makes: ClassVar[type[Action]]
    title: ClassVar[StrOrPromise]
    submit: ClassVar[StrOrPromise] = _("Enter it")
    template: ClassVar[str] = "actions/form.html"
    picks: ClassVar[dict[str, StrOrPromise]] = {}
    """Fields that are filled by tapping a character, in order, each with its question."""
    picks_many: ClassVar[str] = ""
    about: ClassVar[tuple[str, ...]] = ("by", "target")
    """The fields that may name whose panel this is."""
    tucked: ClassVar[tuple[str, ...]] = ("secret",)
    """Fields that are seldom needed, and folded away."""
    verdicts: ClassVar = VERDICTS

    secret: forms.Field | None = forms.BooleanField(
        label=_("Secret: players aren’t told who or why"), required=False
    )
    overrule = fields.OverruleField()

    def __init__(self, desk: "Desk", data: QueryDict) -> None:
        self.desk, self.state = desk, desk.state
        self.refusal: Refusal | None = None
        self.odds: odds.Odds | None = None
        self.given = data.copy()
        if picked := self.given.pop("pick", None):
            self.given[self.picking] = picked[-1]
        super().__init__(self.given, auto_id="action_%s")
        self.prepare()
        # A form that comes back says so, because an unticked box sends nothing.
        if "filled" not in self.given:
            for name, field in self.fields.items():
                if field.initial is not None:
                    self.given.setdefault(name, field.initial)

    def prepare(self) -> None:
        """Fill in choices that depend on the state of play."""

    def offer(self, name: str, choices: list[tuple[Any, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def figure(self, name: str) -> Figure | None:
        return self.state.figures.get(self.given.get(name, ""))

    # Entering

    def dice(self) -> tuple[int, int]:
        return 1, 10

    def values(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        if values.get("die") == fields.SERVER:
            values["die"] = fields.roll(*self.dice())
        return values

    def command(self) -> Action:
        return self.makes(**self.values())

    def enter(self, key: str) -> journal.Receipt:
        return journal.record(self.desk.live_session, self.command(), self.desk.user, key)

    # Asking

    def rehearse(self) -> None:
        """Find the odds, or the refusal, without entering anything. What is still to come is no error."""
        if "die" in self.fields:
            self.given["die"] = str(odds.ANY_FACE.face)
        complete = self.is_valid()
        self.given.pop("die", None)
        for name, errors in list(self.errors.items()):
            if errors.as_data()[0].code == "required":
                del self.errors[name]
        if complete and "die" in self.fields:
            try:
                self.odds = odds.of(self.state, self.command(), self.desk.moment)
            except Refused as refused:
                self.refusal = refused.refusal

    @property
    def picking(self) -> str:
        return next((name for name in self.picks if not self.given.get(name)), "")

    @property
    def question(self) -> StrOrPromise:
        return self.picks[self.picking]

    @property
    def pick_enters(self) -> bool:
        """Whether the next tap on a character is all that is missing."""
        missing = [name for name in self.picks if not self.given.get(name)]
        return len(missing) == 1 and "die" not in self.fields and not self.shown

    def suggestions(self) -> list[Suggestion]:
        return []

    @property
    def picked(self) -> list[Figure]:
        figures = self.state.figures
        return [figures[who] for who in self.given.getlist(self.picks_many) if who in figures]

    @cached_property
    def subject(self) -> Figure | None:
        return next(filter(None, map(self.figure, self.about)), None)

    @property
    def other(self) -> Figure | None:
        others = (self.figure(name) for name in self.picks)
        return next((figure for figure in others if figure and figure is not self.subject), None)

    @property
    def shown(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.tucked]

    @property
    def folded(self) -> list[forms.BoundField]:
        return [self[name] for name in self.tucked if name in self.fields]

    @property
    def unfolded(self) -> bool:
        return any(field.errors or field.data not in (None, "", False, 0, "0") for field in self.folded)

    @property
    def carried(self) -> list[tuple[str, str]]:
        """What is already known, for hidden inputs."""
        names = [field.name for field in self.hidden_fields() if field.name not in ("die", self.picks_many)]
        return [(name, value) for name in names for value in self.given.getlist(name)]

    @property
    def complaints(self) -> list[str]:
        """The errors that no visible field will show."""
        hidden = (error for field in self.hidden_fields() for error in field.errors)
        return [str(error) for error in (*self.non_field_errors(), *hidden)]

    def others(self, who: FigureId | None) -> list[Figure]:
        """Everyone else who is present and alive, with those in the same fight first."""
        fight = self.state.fight_of(who or "")
        living = [figure for figure in self.state.present if figure.id != who and not figure.sheet.dead]
        return sorted(living, key=lambda figure: not (fight and figure.id in fight.fighters))


class RollForm(ActionForm):
    tucked = ("modifier", "reason", "secret")

    die = fields.DieField()
    modifier = fields.ModifierField()
    reason = fields.ReasonField()


class TargetForm(ActionForm):
    about: ClassVar[tuple[str, ...]] = ("target",)

    target = fields.FigureField()
