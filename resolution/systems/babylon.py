from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.campaigns import rule_settings, systems
from characters.campaigns.club_words import label_lazy, with_words, with_words_lazy
from characters.sheets.frozen.catalogue import Catalogue, FrozenSkill, SkillRole
from characters.sheets.frozen.sheet import FrozenSkillLevel, Sheet
from resolution.engine.rolls import checks
from resolution.engine.rulings import Rulings, as_babylon
from resolution.narration import arithmetic
from resolution.play.attacks.rules import attack_check, unarmed
from resolution.systems.base import DraftRoll, SkillOdds, System

LEVELS_IN_TABLE = range(rule_settings.HIGH_LEVEL + 1)


class Babylon(System):
    set_up = systems.BABYLON
    filters = (("medlab", with_words_lazy(_("In %(medlab_word)s"))), ("fight", _("In a fight")))
    parts_needed = {
        "medlab": "treatment",
        "f": "treatment",
        "m": "treatment",
        "fight": "fights",
        "e": "fights",
    }
    keys = (
        ("a", _("Attack with their first weapon")),
        ("-", with_words_lazy(_("One %(health_word)s less"))),
        ("+", with_words_lazy(_("One %(health_word)s more"))),
        ("f", _("First aid")),
        ("m", label_lazy("medlab")),
        ("k", _("Declare a kill")),
        ("i", _("The first declared kill is interrupted")),
        ("c", _("Confirm the first declared kill…")),
        ("h", _("Hazard")),
        ("e", _("End the round")),
    )

    def skill_odds(self, rulings: Rulings, sheet: Sheet, skill: FrozenSkill) -> SkillOdds:
        check = checks.check(sheet, skill, rulings=as_babylon(rulings))
        label, needs = self.label(sheet, skill), arithmetic.needs(check)
        return SkillOdds(skill, label, needs, check.chance, _on_paper(check), is_rolled=bool(check.rolls))

    def draft_rolls(self, rulings: Rulings, catalogue: Catalogue, sheet: Sheet) -> dict[str, DraftRoll]:
        own = as_babylon(rulings)
        weapons = {f"weapon-{held.id}": held for held in sheet.weapons} | {"weapon-": unarmed(own)}
        rolls = {name: attack_check(own, catalogue, sheet, each, defence=0) for name, each in weapons.items()}
        rolls["first-aid"] = checks.check(sheet, catalogue.skill_for(SkillRole.MEDICINE), rulings=own)
        tests = super().draft_rolls(rulings, catalogue, sheet)
        return tests | {name: _draft_roll(check) for name, check in rolls.items()}

    def draft_test(self, rulings: Rulings, sheet: Sheet, skill: FrozenSkill) -> DraftRoll:
        return _draft_roll(checks.check(sheet, skill, target=0, rulings=as_babylon(rulings)))

    def defence(self, rulings: Rulings, sheet: Sheet) -> int:
        return sheet.defence_under(as_babylon(rulings)).value

    def summary(self, sheet: Sheet, health: int, rulings: Rulings) -> str:
        figures = {"health": health, "maximum": sheet.max_health.value}
        parts = (
            with_words(gettext("%(Health_word)s %(health)d of %(maximum)d"), **figures),
            arithmetic.protection(sheet, as_babylon(rulings)),
        )
        return " · ".join(filter(None, parts))

    def odds_table(self, rulings: Rulings) -> list[checks.Check]:
        skill = FrozenSkill(0, "")
        sheets = (Sheet(None, "", levels=(FrozenSkillLevel(skill, level),)) for level in LEVELS_IN_TABLE)
        return [checks.check(sheet, skill, rulings=as_babylon(rulings)) for sheet in sheets]


def _draft_roll(check: checks.Check) -> DraftRoll:
    return DraftRoll(check.bonus, check.target)


def _on_paper(check: checks.Check) -> str:
    if check.rolls.are_hands or not (face := check.lowest_face):
        return ""
    # Translators: On a printed card, beside a skill: what to roll, as in "roll 7+".
    return gettext("roll %(face)s") % {"face": face if face == check.rolls.totals[-1] else f"{face}+"}
