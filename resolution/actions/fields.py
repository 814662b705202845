import secrets
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, Protocol

from django import forms
from django.core.exceptions import ValidationError
from django.utils.choices import flatten_choices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from characters.campaigns.club_words import with_words_lazy
from characters.common import text as tidy
from characters.common.search import search_key
from characters.models.own_rules import MAX_TARGET
from characters.sheets.frozen.catalogue import FrozenSkill
from characters.sheets.frozen.dice import DICE, NAMED_FACES, SIGNS, Dice, face_value
from characters.sheets.frozen.sheet import MAX_COUNT
from characters.sheets.frozen.skill_groups import skills_by_group
from resolution.engine.commands import NO_DIE, Die
from resolution.engine.refusals import OVERRULABLE, Code
from resolution.engine.replay.entries import JournalEntry
from resolution.engine.state import Figure, State
from resolution.narration.formatting import face_word

SERVER = "server"
MAX_PICKED = 1000
MAX_MODIFIER = 20


class CatalogueRow(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...


def as_choices(things: Iterable[CatalogueRow]) -> list[tuple[int, str]]:
    return [(thing.id, thing.name) for thing in things]


def choices_by_group(
    skills: Iterable[FrozenSkill], label: Callable[[FrozenSkill], str] = attrgetter("name")
) -> list[tuple[Any, Any]]:
    """Under their groups' names."""
    choices: list[tuple[Any, Any]] = []
    for group in skills_by_group(skills):
        members = [(skill.id, label(skill)) for skill in group.members]
        choices += [(group.name, members)] if group.name else members
    return choices


def set_choices(field: forms.Field, choices: Any) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


def unarchived_choices(things: Iterable[Any]) -> list[tuple[int, str]]:
    return as_choices(thing for thing in things if not thing.archived)


def whole_number(text: str | None) -> int | None:
    """For a number that the page adds to a request by itself. Anything else counts as absent."""
    return int(text[:9]) if text and text.isdecimal() else None


def roll(dice: Dice) -> Die:
    if not dice:
        return NO_DIE
    faces = dice.named_faces or range(1, dice.sides + 1)
    return Die(sum(faces[secrets.randbelow(dice.sides)] for _die in range(dice.count)), by_server=True)


def roll_for(state: State) -> Die:
    """With the campaign's dice."""
    return roll(state.rulings.rolls)


class TapFilledField(forms.Field):
    """A hidden field that a button fills. When an entry is amended, it is shown as a list to choose from."""

    widget: Any = forms.HiddenInput
    blank: StrOrPromise = ""
    """The label of the empty choice. Without one, a field that was empty stays hidden."""

    def options(self, state: State, entry: JournalEntry) -> list[tuple[Any, Any]]:
        raise NotImplementedError

    def show(self, name: str, value: Any, state: State, entry: JournalEntry) -> None:
        if value is not None or self.blank:
            choices = self.options(state, entry)
            if value is not None and value not in dict(flatten_choices(choices)):
                # Such as a merit since lost. Otherwise the list would silently choose another.
                choices.append((value, value))
            self.widget = forms.Select(choices=[("", self.blank)] * bool(self.blank) + choices)


def _everyone(state: State, entry: JournalEntry) -> list[tuple[Any, Any]]:
    names = {figure.id: figure.name for figure in state.figures.values()} | dict(entry.outcome.names)
    return sorted(names.items(), key=lambda pair: search_key(pair[1]))


class FigureField(TapFilledField, forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=24, empty_value=None, **kwargs)

    def options(self, state: State, entry: JournalEntry) -> list[tuple[Any, Any]]:
        return _everyone(state, entry)

    def show(self, name: str, value: Any, state: State, entry: JournalEntry) -> None:
        # Translators: Labels for who acts, and for who is acted on.
        self.label = self.label or (_("Who") if name == "by" else _("Whom"))
        super().show(name, value, state, entry)


class FiguresField(TapFilledField):
    widget: Any = forms.MultipleHiddenInput
    default_error_messages = {"required": _("Pick at least one character.")}

    def to_python(self, value: Any) -> tuple[str, ...]:
        if len(value or ()) > MAX_PICKED:
            why = ngettext_lazy(
                "Pick at most %(limit)d character.", "Pick at most %(limit)d characters.", MAX_PICKED
            )
            raise ValidationError(why, params={"limit": MAX_PICKED})
        return tuple(dict.fromkeys(value or ()))

    def show(self, name: str, value: Any, state: State, entry: JournalEntry) -> None:
        self.label = self.label or _("Who")
        self.widget = forms.CheckboxSelectMultiple(choices=_everyone(state, entry))


class MeritField(TapFilledField, forms.CharField):
    """The key of one of the actor's merits."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            label=with_words_lazy(_("%(Merit_word)s spent")), max_length=90, empty_value=None, **kwargs
        )
        self.blank = "" if self.required else pgettext_lazy("merit", "None")

    def options(self, state: State, entry: JournalEntry) -> list[tuple[Any, Any]]:
        actor = state.figures.get(entry.actor or "")
        return [(merit.key, merit.title) for merit in actor.sheet.merits] if actor else []


class IdField(forms.IntegerField):
    widget = forms.HiddenInput

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=2**53, **kwargs)


class CatalogueField(TapFilledField, IdField):
    """The id of a row in one part of the catalogue: "skills", "weapons", "items" and so on."""

    def __init__(self, part: str, blank: StrOrPromise = "", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.part, self.blank = part, blank

    def options(self, state: State, entry: JournalEntry) -> list[tuple[Any, Any]]:
        rows = getattr(state.catalogue, self.part).values()
        return choices_by_group(rows) if self.part == "skills" else as_choices(rows)


class CountField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("How many"), min_value=1, max_value=MAX_COUNT, initial=1, **kwargs)


class ChosenCountField(TapFilledField, CountField):
    """A count that was typed in the previous panel."""

    def show(self, name: str, value: Any, state: State, entry: JournalEntry) -> None:
        self.widget = forms.NumberInput()


class PickOneField(forms.TypedChoiceField):
    """A row of the catalogue, by id."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(coerce=int, empty_value=None, **kwargs)


class DieField(TapFilledField, forms.IntegerField):
    """A face, a word such as "won", or the word that asks the server to roll. The rules judge the face."""

    def show(self, name: str, value: Any, state: State, entry: JournalEntry) -> None:
        hands = next((each for each in (DICE["hands"], SIGNS) if NAMED_FACES.get(value) in each.totals), None)
        if hands:
            self.label = _("The throw")
            self.widget = forms.Select(choices=[(face_value(face), face_word(face)) for face in hands.totals])
        else:
            self.label, self.widget = self.label or _("The roll"), forms.NumberInput()

    def clean(self, value: Any) -> Die | str | None:
        # An amendment never rolls again.
        if value == SERVER and self.widget.is_hidden:
            return SERVER
        if value in NAMED_FACES:
            return Die(NAMED_FACES[value])
        face = super().clean(value)
        return None if face is None else Die(face)


class SecondSkillField(PickOneField):
    """A skill whose level adds. `ActionForm` fills it, or removes it if the campaign has no such rule."""

    def __init__(self, whose: str = "by", label: StrOrPromise = "") -> None:
        super().__init__(label=label or _("Add a second skill"), required=False)
        # For a page that shows the list with no label.
        self.widget.attrs["aria-label"] = self.label
        self.whose = whose

    def offer(self, state: State, figure: Figure | None, chosen: str | None) -> None:
        """In each group, the character's own skills come first, with their levels."""
        held = {each.skill.id: each for each in figure.sheet.levels if each.level} if figure else {}
        others = (skill for skill in state.catalogue.skills.values() if skill.id not in held)
        offered = [
            *(each.skill for each in held.values()),
            *(skill for skill in others if not skill.archived or str(skill.id) == chosen),
        ]

        def label(skill: FrozenSkill) -> str:
            return f"{skill.name} {held[skill.id].level}" if skill.id in held else skill.name

        self.choices = [("", _("No second skill")), *choices_by_group(offered, label)]


class OverruleField(forms.TypedMultipleChoiceField):
    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(choices=[(code, code) for code in OVERRULABLE], coerce=Code, required=False)

    def clean(self, value: Any) -> tuple[Code, ...]:
        return tuple(super().clean(value))


class ModifierField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("Modifier"))
        super().__init__(min_value=-MAX_MODIFIER, max_value=MAX_MODIFIER, required=False, initial=0, **kwargs)

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0


class FreeTextField(forms.CharField):
    """Free text, without control characters. Only a text area keeps its line breaks."""

    def to_python(self, value: Any) -> str:
        tidied = tidy.clean_paragraphs if isinstance(self.widget, forms.Textarea) else tidy.clean_line
        return tidied(super().to_python(value) or "")


class ReasonField(FreeTextField):
    def __init__(self) -> None:
        super().__init__(label=_("Reason for the modifier"), max_length=80, required=False)


class LogReasonField(FreeTextField):
    def __init__(self) -> None:
        super().__init__(label=_("Reason, for the log"), max_length=80, required=False)


class TargetField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            label=pgettext_lazy("number to reach", "Target"), min_value=1, max_value=MAX_TARGET, **kwargs
        )


class KeyField(forms.RegexField):
    """A tap's random key. The journal enters each key once, however often it is sent."""

    def __init__(self) -> None:
        super().__init__(r"^[\w-]{8,48}\Z")
