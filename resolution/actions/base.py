from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, Self

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from characters.models import Campaign, Player, Prop
from characters.models.character import CharacterQuerySet
from resolution.actions import fields
from resolution.actions.rights import Rights
from resolution.engine import clocks
from resolution.engine.commands import NO_DIE, Command, Die, FigureId
from resolution.engine.refusals import Refusal, Refused
from resolution.engine.replay.entries import Line
from resolution.engine.replay.timeline import Timeline
from resolution.engine.rolls import odds
from resolution.engine.state import Figure
from resolution.engine.step import Moment
from resolution.journal import journal
from resolution.models import GameSession
from resolution.narration.formatting import VERDICTS

D10 = (1, 10)
ACTION_FORMS: list[type["ActionForm"]] = []


class Actor(Protocol):
    """Whoever is entering an action: a GM or crew at a desk, a player, or a prop."""

    @property
    def campaign(self) -> Campaign: ...
    @property
    def fight_id(self) -> int | None: ...
    @property
    def author(self) -> User | Player | Prop: ...
    @property
    def rights(self) -> Rights: ...
    @property
    def live_session(self) -> GameSession: ...
    @property
    def timeline(self) -> Timeline:
        """As far as their rights let them see it."""

    @property
    def characters(self) -> CharacterQuerySet:
        """The records that they may name."""

    @property
    def moment(self) -> Moment: ...
    def seeing(self, whole: Timeline) -> Self: ...


class Amending(NamedTuple):
    """Stands in for the actor when a form amends an entry, as it then enters nothing itself."""

    timeline: Timeline
    line: Line


@dataclass(frozen=True)
class Suggestion:
    figure: Figure
    note: str = ""


class ActionForm(forms.Form):
    """A GET opens it with what is known so far, and it asks for the rest. A POST enters it."""

    slug: ClassVar[str] = ""
    """Its name in addresses, and in `{% opens %}` and `{% taps %}`. With none, it only amends."""
    system: ClassVar[Literal["babylon", "traveller"] | None] = None
    """The one rule system that has it. It then replaces a shared form with the same slug."""
    makes: ClassVar[type[Command]]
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
    rehearses: ClassVar[bool] = False
    """Whether it shows a refusal before it is entered. One with a die always does."""
    kills: ClassVar[bool] = False
    """Whether it confirms a death, which for a PC only a GM may do."""

    secret: forms.Field | None = forms.BooleanField(
        label=_("Secret: players aren’t told who or why"), required=False
    )
    overrule = fields.OverruleField()

    def __init_subclass__(cls) -> None:
        ACTION_FORMS.append(cls)

    def __init__(self, actor: Actor | Amending, data: QueryDict) -> None:
        self.state = actor.timeline.state
        self._dice = self.state.rulings.rolls
        self.amended: Command | None = None
        if isinstance(actor, Amending):
            self.amended, self.revision = actor.line.command, actor.timeline.revision
            if roll := actor.line.outcome.roll:
                # The campaign may have changed its dice since.
                self._dice = roll.check.rolls
        else:
            self.actor, self.revision = actor, actor.moment.number - 1
            self.state = clocks.state_at(self.state, actor.moment.at)
        self.drafted_at: datetime | None = None
        self.refusal: Refusal | None = None
        self.odds: odds.Odds | None = None
        self.given = data.copy()
        if picked := self.given.pop("pick", None):
            self.given[self.picking] = picked[-1]
        super().__init__(self.given, auto_id="action_%s")
        self.prepare()
        if self.has_check and not self.rolls:
            self.fields["die"].required = False
        # An unticked box sends nothing, so `filled` marks a form whose initial values no longer apply.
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
        return self._dice.count, self._dice.sides

    @property
    def has_check(self) -> bool:
        """Whether the rules give it a verdict, with dice or without."""
        return "die" in self.fields

    @property
    def rolls(self) -> bool:
        return self.has_check and bool(self._dice)

    def values(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        if self.has_check and not self.rolls and values["die"] is None:
            values["die"] = NO_DIE
        elif values.get("die") == fields.SERVER:
            values["die"] = fields.roll(*self.dice())
        elif values.get("die") == Die(0) and self.amended and self.dice() == D10:
            # Typed as the die shows it.
            values["die"] = Die(10)
        return values

    def command(self) -> Command:
        return self.makes(**self.values())

    def plan(self) -> Iterable[Command]:
        """The entries that it makes. This must change nothing, as it is also called to try them out."""
        return [self.command()]

    def enter(self, key: str) -> journal.Receipt:
        session, author, command = self.actor.live_session, self.actor.author, self.command()
        if self.drafted_at:
            command = command.but(drafted_at=self.drafted_at)
        seen, previewed = fields.whole_number(self.given.get("seen")), self.given.get("previewed", "")
        return journal.record(session, command, author, key, seen=seen, previewed=previewed)

    def enter_plan(self, key: str) -> journal.Receipt:
        return journal.record_each(self.actor.live_session, lambda whole: self.plan(), self.actor.author, key)

    # Amending

    @classmethod
    def amends(cls, command: Command) -> bool:
        """Override this where several forms make one kind of command."""
        return type(command) is getattr(cls, "makes", None)

    @classmethod
    def values_of(cls, command: Any) -> dict[str, Any]:
        """What its fields would hold to make this command. Override this along with `values`."""
        return {
            name: value.face if isinstance(value, Die) else value for name, value in vars(command).items()
        }

    def shown_to_amend(self, line: Line) -> dict[str, forms.Field]:
        """Its visible fields, after those that a tap fills. The rest, such as a fight's id, can't change."""
        entered = self.values_of(line.command)
        tapped = {name: field for name, field in self.fields.items() if isinstance(field, fields.Tapped)}
        if not self.rolls:
            tapped.pop("die", None)
        for name, field in tapped.items():
            field.show(name, entered.get(name), self.state, line)
        in_order = [*(name for name in ("by", "target") if name in tapped), *tapped, *self.fields]
        return {name: self.fields[name] for name in in_order if not self.fields[name].widget.is_hidden}

    # Asking

    def rehearse(self) -> None:
        """Find the odds, or the refusal, without entering anything. Empty fields are not errors yet."""
        if self.has_check:
            self.given["die"] = str(odds.ANY_FACE.face)
        complete = self.is_valid()
        self.given.pop("die", None)
        for name, errors in list(self.errors.items()):
            if errors.as_data()[0].code == "required":
                del self.errors[name]
        if complete and (self.rehearses or self.has_check):
            try:
                found = odds.of(self.state, self.command(), self.actor.moment)
                self.odds = found if self.has_check else None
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
        return len(missing) == 1 and not self.rolls and not self.shown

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
    def caption(self) -> str:
        """What a tap on it is called while it waits to be sent."""
        parts = (self.subject and self.subject.name, self.title, self.other and self.other.name)
        return " · ".join(str(part) for part in parts if part)

    @property
    def catalogue_names(self) -> str:
        """The skill, item or gear in its hidden fields, for a GM who must copy out a waiting tap."""
        rows = (
            getattr(self.state.catalogue, field.part).get(fields.whole_number(self.given.get(name)))
            for name, field in self.fields.items()
            if isinstance(field, fields.CatalogueField) and field.widget.is_hidden
        )
        return " · ".join(row.name for row in rows if row)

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


class PlannedForm(ActionForm):
    """It overrides `plan`, and enters all of those entries or none."""

    def enter(self, key: str) -> journal.Receipt:
        return self.enter_plan(key)


class RollForm(ActionForm):
    tucked: ClassVar[tuple[str, ...]] = ("modifier", "reason", "secret")

    die = fields.DieField()
    merit = fields.MeritField(required=False)
    modifier = fields.ModifierField()
    reason = fields.ReasonField()


class TargetForm(ActionForm):
    about: ClassVar[tuple[str, ...]] = ("target",)

    target = fields.FigureField()


class PreparedForm(ActionForm):
    """It stores messages as it is entered, so it can't be tried out. A GM chose what a scene involves."""

    def plan(self) -> list[Command]:
        return []
