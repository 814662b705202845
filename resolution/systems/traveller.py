from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from characters.campaigns import systems
from characters.sheets.frozen.catalogue import Attribute, FrozenSkill
from characters.sheets.frozen.dice import Dice
from characters.sheets.frozen.sheet import UPP_DIGITS, FrozenSkillLevel, Sheet
from resolution.engine.rulings import PHYSICAL, Rulings, TravellerRulings
from resolution.narration.formatting import dice_name, signed
from resolution.play.traveller.rules import task_for
from resolution.systems.base import DraftRoll, SkillOdds, System

SCORES_IN_TABLE = range(2, 14)
LEVELS_IN_TABLE = (None, 0, 1, 2, 3, 4)


class OddsTable(NamedTuple):
    levels: tuple[int | None, ...]
    rows: list[tuple[int, list[Fraction]]]


class Traveller(System):
    set_up = systems.TRAVELLER
    keys = (("w", pgettext_lazy("verb", "Wound")), ("h", _("Heal")), ("s", _("Stop")), ("p", _("Push on")))

    def skill_odds(self, rulings: Rulings, sheet: Sheet, skill: FrozenSkill) -> SkillOdds:
        assert isinstance(rulings, TravellerRulings)
        task, label = task_for(sheet, skill, rulings), self.label(sheet, skill)
        if task.level is None and not skill.untrained:
            return SkillOdds(skill, label, gettext("untrained"), Fraction(0))
        needs = gettext("%(target)d or less on %(dice)dD6") % {"target": task.target, "dice": task.dice}
        dice, offset = dice_name(Dice(task.dice, 6)), task.target - task.score
        if task.attribute in PHYSICAL:
            on_paper = f"{dice} ≤{task.attribute}{signed(offset) if offset else ''}"
        else:
            on_paper = f"{task.attribute} {dice} ≤{task.target}"
        return SkillOdds(skill, label, needs, task.chance, on_paper, attempts=task.attempts)

    def draft_test(self, rulings: Rulings, sheet: Sheet, skill: FrozenSkill) -> DraftRoll:
        assert isinstance(rulings, TravellerRulings)
        return DraftRoll(task_for(sheet, skill, rulings).target)

    def summary(self, sheet: Sheet, health: int, rulings: Rulings) -> str:
        return " · ".join(
            f"{name} {sheet.current_attribute(name)}/{sheet.full_attribute(name)}" for name in Attribute
        )

    def odds_table(self, rulings: Rulings) -> OddsTable:
        skill = FrozenSkill(0, "", attribute=Attribute.INT, untrained=True)

        def chance(score: int, level: int | None) -> Fraction:
            levels = () if level is None else (FrozenSkillLevel(skill, level),)
            sheet = Sheet(None, "", upp=UPP_DIGITS[score] * 6, levels=levels)
            return self.skill_odds(rulings, sheet, skill).chance

        rows = [(score, [chance(score, level) for level in LEVELS_IN_TABLE]) for score in SCORES_IN_TABLE]
        return OddsTable(LEVELS_IN_TABLE, rows)
