"""Babylon 4: fights, and the NPCs who are made up for them."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.catalogue.factions import FirstSpellings
from characters.models.campaign import MAX_HEALTH
from characters.models.catalogue import MAX_LEVEL
from characters.sheets.frozen.sheet import Fate, FrozenSkillLevel, Sheet, sorted_counts
from resolution.actions import fields
from resolution.actions.base import ActionForm, PlannedForm, TargetForm
from resolution.actions.cast import ExtrasForm
from resolution.actions.injury import Armed
from resolution.rules import aiming, commands
from resolution.rules.injury import UNARMED
from resolution.rules.refusals import Code, Refused

# What a made-up NPC has for a weapon that needs ammunition.
MADE_UP_AMMO = 10


class StartFightForm(ActionForm):
    slug = "start-fight"
    makes = commands.StartFight
    title = _("Start a fight")
    submit = _("Start the fight")
    picks_many = "fighters"

    fighters = fields.FiguresField()
    name = fields.WordsField(label=_("Where"), max_length=60, required=False)
    by_kind = forms.BooleanField(
        label=_("Sides: PCs against NPCs, or else by faction"), required=False, initial=True
    )

    def values(self) -> dict[str, Any]:
        values = super().values()
        spellings = FirstSpellings()
        kinds = {figure.id: gettext("NPCs") if figure.sheet.npc else gettext("PCs") for figure in self.picked}
        factions = {figure.id: spellings.usual(figure.sheet.faction) for figure in self.picked}
        if len(set(kinds.values())) == 1 < len(set(factions.values())):
            kinds = factions
        if isinstance(self.amended, commands.StartFight):
            kinds |= {who: side for who, side in self.amended.sides.items() if who in kinds}
        sided = values.pop("by_kind")
        return {**values, "sides": kinds if sided else {}}

    @classmethod
    def values_of(cls, command: commands.StartFight) -> dict[str, Any]:
        return {**super().values_of(command), "by_kind": bool(command.sides)}


class JoinFightForm(ActionForm):
    slug = "join-fight"
    makes = commands.JoinFight
    title = _("Join the fight, or change sides")
    picks_many = "fighters"

    fight = fields.IdField()
    fighters = fields.FiguresField()
    side = fields.WordsField(label=_("Side"), max_length=30, required=False)


class LeaveFightForm(TargetForm):
    slug = "leave-fight"
    makes = commands.LeaveFight
    title = _("Leave the fight")


class AimForm(Armed):
    slug = "aim"
    makes = commands.Aim
    title = _("Set a target")
    picks = {"target": _("Whom do they go for?")}

    by = fields.FigureField()
    target = fields.FigureField()


class OtherActionForm(ActionForm):
    slug = "other"
    makes = commands.OtherAction
    title = _("Something else")

    by = fields.FigureField()
    text = fields.WordsField(label=_("What they do"), max_length=200)


class EndRoundForm(ActionForm):
    slug = "end-round"
    makes = commands.EndRound
    title = _("End the round")

    fight = fields.IdField()
    round = fields.IdField()


class EndFightForm(ActionForm):
    slug = "end-fight"
    makes = commands.EndFight
    title = _("End the fight")

    fight = fields.IdField()


class RollNpcsForm(PlannedForm):
    slug = "roll-npcs"
    title = _("Roll the NPCs")

    fight = fields.IdField()
    round = fields.IdField(required=False)

    def plan(self) -> Iterator[commands.Attack]:
        state = self.state
        fight = state.fights.get(self.cleaned_data["fight"])
        if not fight:
            raise Refused(Code.FIGHT_OVER)
        if self.cleaned_data["round"] not in (None, fight.round):
            raise Refused(Code.ROUND_OVER)
        targets, fighters = aiming.targets(state, fight), (state.figures[who] for who in fight.fighters)
        ready = [
            figure for figure in fighters if aiming.is_waiting_npc(fight, figure) and figure.id in targets
        ]
        if not ready:
            raise Refused(Code.NO_TARGETS)
        for npc in ready:
            target, weapon = targets[npc.id], aiming.weapon(state, fight, npc)
            yield commands.Attack(
                by=npc.id, target=target.id, weapon=weapon.id if weapon else None, die=fields.roll_for(state)
            )


class ImproviseForm(ExtrasForm):
    slug = "improvise"
    title = _("Make up an NPC")
    field_order = ["name", "health", "level", "weapon"]
    tucked = ("dies", "hidden")

    name = fields.WordsField(label=_("Name"), max_length=56)
    health = forms.IntegerField(label=_("Health"), min_value=1, max_value=MAX_HEALTH, initial=2)
    level = forms.IntegerField(label=_("Skill with the weapon"), min_value=0, max_value=MAX_LEVEL, initial=1)
    weapon = fields.PickOneField(label=_("Weapon"), required=False)
    dies = forms.BooleanField(label=_("Dead at 0 Health"), required=False)

    def prepare(self) -> None:
        self.offer("weapon", [("", _("Unarmed")), *fields.offered(self.state.catalogue.weapons.values())])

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
