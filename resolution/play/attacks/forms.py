from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import with_words_lazy
from characters.common.text import bidi_isolated
from characters.models.campaign import MAX_HEALTH
from characters.sheets.frozen.catalogue import FrozenWeapon
from resolution.actions import fields
from resolution.actions.forms import ActionForm, RollForm, TargetForm
from resolution.actions.picking import Suggestion
from resolution.engine.state import Figure
from resolution.narration.formatting import ATTACK_VERDICTS
from resolution.play.attacks.rules import AdjustHealth, Attack, Hazard
from resolution.play.fights import aiming
from resolution.play.fights.rules import Aim


class WeaponForm(ActionForm):
    system = "babylon"
    verdicts = ATTACK_VERDICTS

    weapon = fields.CatalogueField("weapons", blank=_("Unarmed"), label=_("Weapon"), required=False)

    def prepare(self) -> None:
        self.aims_at_self = bool(self.data.get("by")) and self.data.get("by") == self.data.get("target")
        if self.aims_at_self and not self.amended:
            # So that it asks for the target again.
            del self.data["target"]

    def clean(self) -> None:
        # An older version allowed it, and the rest of such an entry can still be amended.
        was = self.amended
        did_already = isinstance(was, Attack | Aim) and was.by == was.target
        if self.aims_at_self and self.subject and not did_already:
            self.errors.pop("target", None)
            why = _("%(name)s is the attacker. Pick someone else.")
            raise forms.ValidationError(
                why, code="own_target", params={"name": bidi_isolated(self.subject.name)}
            )

    @property
    def chosen_weapon(self) -> FrozenWeapon | None:
        weapons = self.subject.sheet.weapons if self.subject else ()
        return next((weapon for weapon in weapons if str(weapon.id) == self.data.get("weapon")), None)

    def suggestions(self) -> list[Suggestion]:
        """In a fight: the other sides first, and those still standing before the fallen."""
        who = self.data.get("by", "")
        fight = self.state.fight_of(who)
        if not fight:
            return []
        side = fight.fighters[who].side
        foes = sorted(
            (figure for figure in self.picker.others_than("by") if figure.id in fight.fighters),
            key=lambda foe: (bool(side) and fight.fighters[foe.id].side == side, not foe.conscious),
        )
        return [Suggestion(foe, self._to_beat(foe)) for foe in foes]

    def _to_beat(self, foe: Figure) -> str:
        if not self.state.babylon_rulings.rolls:
            return f"{foe.health}/{foe.max_health}"
        defence = foe.sheet.defence_under(self.state.babylon_rulings)
        # Translators: Short for Defence.
        return gettext("Def %(defence)d") % {"defence": defence.value}


class AttackForm(WeaponForm, RollForm):
    slug = "attack"
    command_class = Attack
    title = _("Attack")
    submit = _("Enter the hit")
    template = "play/attacks/attack.html"
    pick_questions = {"target": _("Who is the target?")}
    advanced_field_names = ("modifier", "reason", "extra_damage", "damage_reason", "secret")

    by = fields.FigureField()
    target = fields.FigureField()
    extra_damage = fields.ModifierField(label=_("More or less damage"))
    damage_reason = fields.FreeTextField(label=_("Why the damage differs"), max_length=80, required=False)

    @property
    def other_foes(self) -> list[Figure]:
        """For an NPC, whose target the GM may not have chosen, so that changing it takes one tap."""
        npc, target = self.subject, self.figure("target")
        fight = self.state.fight_of(npc.id) if npc and npc.sheet.npc else None
        foes = aiming.foes(self.state, fight, npc.id) if npc and fight and target else []
        return [self.state.figures[who] for who in foes if who != self.data.get("target")]


class HazardForm(ActionForm):
    system = "babylon"
    slug = "hazard"
    command_class = Hazard
    title = _("Hazard")
    submit = _("Deal the damage")
    pick_many_field = "victims"

    victims = fields.FiguresField()
    amount = forms.IntegerField(label=_("Damage to each"), min_value=1, max_value=MAX_HEALTH, initial=1)
    cause = fields.FreeTextField(label=_("Cause"), max_length=80, required=False)


class AdjustHealthForm(TargetForm):
    system = "babylon"
    slug = "adjust"
    command_class = AdjustHealth
    title = with_words_lazy(_("%(Health_word)s by hand"))

    amount = forms.IntegerField(
        label=with_words_lazy(_("%(Health_word)s gained, or lost if below 0")),
        min_value=-MAX_HEALTH,
        max_value=MAX_HEALTH,
    )

    def clean_amount(self) -> int:
        if amount := self.cleaned_data["amount"]:
            return int(amount)
        raise forms.ValidationError(_("That would change nothing."))
