from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import dice_or_none
from characters.catalogue.factions import FirstSpellings
from resolution.actions import fields
from resolution.actions.forms import ActionForm, SeveralCommandsForm, TargetForm
from resolution.engine.refusals import Code, Refused
from resolution.engine.rulings import Switch
from resolution.play.attacks.forms import WeaponForm
from resolution.play.attacks.rules import Attack
from resolution.play.fights import aiming, rules, sides


class StartFightForm(ActionForm):
    system = "babylon"
    slug = "start-fight"
    command_class = rules.StartFight
    title = _("Start a fight")
    submit = _("Start the fight")
    pick_many_field = "fighters"

    fighters = fields.FiguresField()
    name = fields.FreeTextField(label=_("Where"), max_length=60, required=False)
    by_kind = forms.BooleanField(
        label=_("Sides: PCs against NPCs, or else by faction"), required=False, initial=True
    )

    def command_values(self) -> dict[str, Any]:
        values = super().command_values()
        spellings = FirstSpellings()
        kinds = {
            figure.id: sides.NPCS if figure.sheet.npc else sides.PCS for figure in self.picker.several_picked
        }
        factions = {figure.id: spellings.usual(figure.sheet.faction) for figure in self.picker.several_picked}
        if len(set(kinds.values())) == 1 < len(set(factions.values())):
            kinds = factions
        if isinstance(self.amended, rules.StartFight):
            kinds |= {who: side for who, side in self.amended.sides.items() if who in kinds}
        sided = values.pop("by_kind")
        return {**values, "sides": kinds if sided else {}}

    @classmethod
    def initial_for(cls, command: rules.StartFight) -> dict[str, Any]:
        return {**super().initial_for(command), "by_kind": bool(command.sides)}


class JoinFightForm(ActionForm):
    system = "babylon"
    slug = "join-fight"
    command_class = rules.JoinFight
    title = _("Join the fight, or change sides")
    pick_many_field = "fighters"

    fight = fields.IdField()
    fighters = fields.FiguresField()
    side = fields.FreeTextField(label=_("Side"), max_length=30, required=False)

    def clean_side(self) -> str:
        in_use = sides.sides_in(self.state, self.cleaned_data.get("fight"))
        if isinstance(self.amended, rules.JoinFight):
            in_use.add(self.amended.side)
        return sides.stored_side(self.cleaned_data["side"], in_use)

    @classmethod
    def initial_for(cls, command: rules.JoinFight) -> dict[str, Any]:
        return {**super().initial_for(command), "side": sides.side_name(command.side)}


class LeaveFightForm(TargetForm):
    system = "babylon"
    slug = "leave-fight"
    command_class = rules.LeaveFight
    title = _("Leave the fight")


class AimForm(WeaponForm):
    slug = "aim"
    command_class = rules.Aim
    title = _("Set a target")
    pick_questions = {"target": _("Whom do they attack?")}

    by = fields.FigureField()
    target = fields.FigureField()


class OtherActionForm(ActionForm):
    system = "babylon"
    slug = "other"
    command_class = rules.OtherAction
    title = _("Something else")

    by = fields.FigureField()
    text = fields.FreeTextField(label=_("What they do"), max_length=200)


class EndRoundForm(ActionForm):
    system = "babylon"
    slug = "end-round"
    command_class = rules.EndRound
    title = _("End the round")

    fight = fields.IdField()
    round = fields.IdField()


class EndFightForm(ActionForm):
    system = "babylon"
    slug = "end-fight"
    command_class = rules.EndFight
    title = _("End the fight")

    fight = fields.IdField()


class RollNpcsForm(SeveralCommandsForm):
    system = "babylon"
    slug = "roll-npcs"
    title = dice_or_none(_("Roll the NPCs"), _("The NPCs attack"))

    fight = fields.IdField()
    round = fields.IdField(required=False)

    @classmethod
    def needs(cls) -> Switch:
        return "fights"

    def plan(self) -> Iterator[Attack]:
        state = self.state
        fight = state.fights.get(self.cleaned_data["fight"])
        if not fight:
            raise Refused(Code.FIGHT_OVER)
        if self.cleaned_data["round"] not in (None, fight.round):
            raise Refused(Code.ROUND_OVER)
        targets, fighters = aiming.targets(state, fight), (state.figures[who] for who in fight.fighters)
        ready = [each for each in fighters if aiming.is_waiting_npc(fight, each) and each.id in targets]
        if not ready:
            raise Refused(Code.NO_TARGETS)
        for npc in ready:
            target, weapon = targets[npc.id], aiming.weapon(state, fight, npc)
            yield Attack(
                by=npc.id, target=target.id, weapon=weapon.id if weapon else None, die=fields.roll_for(state)
            )
