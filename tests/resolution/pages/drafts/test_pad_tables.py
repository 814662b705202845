import pytest

from characters.sheets.frozen.catalogue import Catalogue, FrozenSkill
from characters.sheets.frozen.sheet import FrozenSkillLevel, Sheet
from resolution.engine.rolls import checks
from resolution.engine.rulings import BabylonRulings
from resolution.pages.drafts import pad_tables
from resolution.systems.babylon import Babylon

LORE, STEALTH = FrozenSkill(1, "Lore"), FrozenSkill(2, "Stealth")


@pytest.mark.parametrize("dice", ["d10", "d20", "2d6"])
def test_the_table_gives_the_rules_own_verdicts_at_any_target(dice):
    rulings, sheet = BabylonRulings(dice=dice), Sheet(None, "Ana", levels=(FrozenSkillLevel(LORE, 9),))
    catalogue = Catalogue(skills={LORE.id: LORE, STEALTH.id: STEALTH})
    rolls, table = Babylon().draft_rolls(rulings, catalogue, sheet), pad_tables.for_checks(rulings)
    for skill in (LORE, STEALTH):
        adds, least_target = rolls.get(f"skill-{skill.id}", rolls["skill"])
        for target in range(1, 41):
            place = adds - max(target, least_target) - table.first_lead
            verdicts = checks.check(sheet, skill, target, rulings=rulings).faces.values()
            assert table.rows[max(0, min(place, len(table.rows) - 1))] == "".join(v[0] for v in verdicts)
