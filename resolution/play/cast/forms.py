from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import label_lazy, with_words_lazy
from characters.common.search import by_name
from characters.models import Character
from characters.models.campaign import MAX_HEALTH
from characters.models.catalogue import MAX_LEVEL
from characters.sheets.frozen.sheet import Fate, FrozenSkillLevel, Sheet, sorted_counts
from resolution.actions import fields
from resolution.actions.forms import SeveralCommandsForm, TargetForm
from resolution.engine.commands import Command
from resolution.engine.replay.timeline import Timeline
from resolution.journal import sessions
from resolution.play.attacks.rules import UNARMED
from resolution.play.cast.rules import AddNpcs, Hide, Join, Leave, new_copy_numbers
from resolution.play.fights import sides

MAX_COPIES = 20


class BringInForm(SeveralCommandsForm):
    slug = "bring-in"
    title = _("Add to the session")
    submit = _("Add them")
    template = "play/cast/bring_in.html"
    advanced_field_names = ("hidden",)

    secret = None
    cast = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=forms.MultipleHiddenInput,
        error_messages={"required": _("Tick at least one character.")},
    )
    hidden = forms.BooleanField(label=_("NPCs come in hidden from players"), required=False)
    pick_many_field = "cast"

    def prepare(self) -> None:
        characters = self.actor.characters.active().only("name", "number", "kind", "campaign")
        here = {figure.sheet.character for figure in self.state.present if not figure.is_extra}
        self.absent = [character for character in characters if character.pk not in here]
        self.set_choices("cast", [(character.pk, character.name) for character in characters])

    def plan(self) -> list[Command]:
        chosen = self.cleaned_data
        sheets = sessions.sheets(self.actor.characters.filter(pk__in=chosen["cast"]))
        return [Join(sheets=sheets, hidden=chosen["hidden"])]


class ExtrasForm(SeveralCommandsForm):
    """NPCs who last only for this session."""

    command_class = AddNpcs
    submit = _("Add them")
    template = "play/cast/extras.html"
    advanced_field_names: ClassVar[tuple[str, ...]] = ("hidden",)

    secret = None
    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=MAX_COPIES, initial=1)
    hidden = forms.BooleanField(label=_("Hidden from players"), required=False)

    @classmethod
    def can_amend(cls, command: Command) -> bool:
        """An entry holds the finished sheet, so an amendment leaves out the fields that made it."""
        return cls is ExtrasForm and super().can_amend(command)

    def sheet(self) -> Sheet:
        raise NotImplementedError

    def command_values(self) -> dict[str, Any]:
        values = {name: self.cleaned_data[name] for name in ("count", "hidden")}
        if isinstance(self.amended, AddNpcs):
            return values | {"numbers": self._numbers_amended(self.amended, values["count"])}
        if self.actor.fight_id:
            in_use = sides.sides_in(self.state, self.actor.fight_id)
            side = sides.stored_side(sides.side_name(sides.NPCS), in_use)
            values |= {"fight": self.actor.fight_id, "side": side}
        return {"sheet": self.sheet(), **values}

    def commands_to_record(self, whole: Timeline, key: str) -> list[Command]:
        values = self.command_values()
        # Numbered from the whole state, as a hidden copy's number is taken too.
        return [AddNpcs(**values, numbers=new_copy_numbers(whole.state, values["sheet"], values["count"]))]

    def _numbers_amended(self, entered: AddNpcs, count: int) -> tuple[int, ...]:
        """More copies take numbers that no later copy has."""
        more = count - len(entered.numbers) if entered.numbers else 0
        return entered.numbers + (new_copy_numbers(self.state, entered.sheet, more) if more > 0 else ())


class CopiesForm(ExtrasForm):
    slug = "add-npcs"
    title = _("Add NPCs from a sheet")
    field_order = ["original"]

    original = fields.PickOneField(label=_("Sheet"))

    def prepare(self) -> None:
        npcs = self.actor.characters.filter(kind=Character.Kind.NPC, retired=False)
        self.set_choices("original", [(npc.pk, npc.name) for npc in by_name(npcs.only("name"))])

    def sheet(self) -> Sheet:
        [sheet] = sessions.sheets(self.actor.characters.filter(pk=self.cleaned_data["original"]))
        return sheet


class LeaveForm(TargetForm):
    slug = "leave"
    command_class = Leave
    title = _("Leave the session")


class HideForm(TargetForm):
    slug = "hide"
    command_class = Hide
    title = _("Hide or reveal")

    hidden = forms.BooleanField(required=False, widget=forms.HiddenInput)


# What a made-up NPC has for a weapon that needs ammunition.
MADE_UP_AMMO = 10


class ImproviseBabylonNpcForm(ExtrasForm):
    system = "babylon"
    slug = "improvise"
    title = _("Make up an NPC")
    field_order = ["name", "health", "level", "weapon"]
    advanced_field_names = ("dies", "hidden")

    name = fields.FreeTextField(label=_("Name"), max_length=56)
    health = forms.IntegerField(label=label_lazy("health"), min_value=1, max_value=MAX_HEALTH, initial=2)
    level = forms.IntegerField(label=_("Skill with the weapon"), min_value=0, max_value=MAX_LEVEL, initial=1)
    weapon = fields.PickOneField(label=_("Weapon"), required=False)
    dies = forms.BooleanField(label=with_words_lazy(_("Dead at 0 %(health_word)s")), required=False)

    def prepare(self) -> None:
        self.set_choices(
            "weapon", [("", _("Unarmed")), *fields.unarchived_choices(self.state.catalogue.weapons.values())]
        )

    def sheet(self) -> Sheet:
        chosen, catalogue = self.cleaned_data, self.state.catalogue
        weapon = catalogue.weapons.get(chosen["weapon"])
        skill = catalogue.skill_for((weapon or UNARMED).role)
        return Sheet(
            character=None,
            name=chosen["name"],
            base_health=chosen["health"],
            at_zero=Fate.DEAD if chosen["dies"] else Fate.UNCONSCIOUS,
            levels=(FrozenSkillLevel(skill, chosen["level"]),) if skill and chosen["level"] else (),
            weapons=(weapon,) if weapon else (),
            items=sorted_counts({weapon.ammo: MADE_UP_AMMO} if weapon and weapon.ammo else {}),
        )
