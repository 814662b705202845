from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters import systems
from characters.sheet import Level, Sheet, Skill
from resolution.actions import chapters
from resolution.narration import arithmetic
from resolution.rules import d10
from resolution.rules.rulings import Rulings
from resolution.systems.base import FIRST_PAGES, LAST_PAGES, Prospect, System

LEVELS_IN_TABLE = range(7)


class Babylon(System):
    set_up = systems.BABYLON
    pages = (*FIRST_PAGES, ("fights", _("Fights")), ("medlab", _("Medlab")), *LAST_PAGES)
    filters = (("medlab", _("In medlab")), ("fight", _("In a fight")))
    keys = (
        ("a", _("Attack with their first weapon")),
        ("-", _("One Health less")),
        ("+", _("One Health more")),
        ("f", _("First aid")),
        ("m", _("Medlab")),
        ("k", _("Declare a kill")),
        ("i", _("The first declared kill is interrupted")),
        ("c", _("Confirm the first declared kill…")),
        ("h", _("Hazard")),
        ("e", _("End the round")),
    )
    unskilled = d10.check(Sheet(None, ""), None)
    actions = chapters.by_slug(chapters.OF_SYSTEM[set_up.key])

    def prospect(self, rulings: Rulings, sheet: Sheet, skill: Skill) -> Prospect:
        check = d10.check(sheet, skill)
        face = check.lowest_face
        needs = str(face) if face == d10.FACES[-1] else gettext("%(face)d or more") % {"face": face}
        on_paper = gettext("roll %(face)s") % {"face": face if face == d10.FACES[-1] else f"{face}+"}
        return Prospect(skill, self.label(sheet, skill), needs, check.chance, on_paper)

    def summary(self, sheet: Sheet, health: int) -> str:
        return gettext("Health %(health)d of %(maximum)d · Defence %(defence)s") % {
            "health": health,
            "maximum": sheet.max_health.value,
            "defence": arithmetic.explained(sheet.defence),
        }

    def odds_table(self, rulings: Rulings) -> list[d10.Check]:
        skill = Skill(0, "")
        return [d10.check(Sheet(None, "", levels=(Level(skill, level),)), skill) for level in LEVELS_IN_TABLE]
