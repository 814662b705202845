from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from django_stubs_ext import StrOrPromise

from characters.campaigns import systems
from characters.common.search import search_key
from characters.sheets.frozen.catalogue import Catalogue, FrozenSkill
from characters.sheets.frozen.sheet import Sheet
from resolution.actions.forms import ActionForm, forms_by_slug
from resolution.engine.rulings import Rulings, Switch
from resolution.narration.cache import cached_words


class SkillOdds(NamedTuple):
    """One character's chance with one skill, before any modifier."""

    skill: FrozenSkill
    label: str
    needs: str
    chance: Fraction
    on_paper: str = ""
    """In place of `needs`. It is shorter, and has no number that wounds would make wrong."""
    is_rolled: bool = True
    attempts: int = 1


class DraftRoll(NamedTuple):
    """A roll in numbers, for a page that is out of range. See `pages/drafts/pad_tables.py`."""

    adds: int
    least_target: int = 0


class System(ABC):
    set_up: ClassVar[systems.SystemSetUp]
    filters: ClassVar[tuple[tuple[str, StrOrPromise], ...]] = ()
    """Its own ways to narrow the roster, by the mark on a tile."""
    keys: ClassVar[tuple[tuple[str, StrOrPromise], ...]]
    """The shortcuts in its templates, for the list of keys."""
    parts_needed: ClassVar[Mapping[str, Switch]] = {}
    """The filters and keys that a campaign can switch off."""

    @cached_property
    def actions(self) -> dict[str, type[ActionForm]]:
        """What a GM can do, by the name in its address."""
        return forms_by_slug(self.set_up.key)

    @cached_property
    def templates(self) -> dict[str, str]:
        """The parts of shared pages that each system draws for itself."""
        parts = "gauge vitals menu tools sheet rules card roster tallies drafts draft_steps"
        return {part: f"systems/{self.set_up.key}/{part}.html" for part in parts.split()}

    def label(self, sheet: Sheet, skill: FrozenSkill) -> str:
        level = sheet.level(skill.id)
        return skill.name if level is None else self.set_up.write_level(skill.name, level)

    @cached_words
    def skills(self, rulings: Rulings, sheet: Sheet) -> list[SkillOdds]:
        best_first = sorted(sheet.levels, key=lambda each: (-each.level, search_key(each.skill.name)))
        held = (each.skill for each in best_first if each.level >= self.set_up.lowest_level)
        return [self.skill_odds(rulings, sheet, skill) for skill in held]

    def other_skills(self, rulings: Rulings, catalogue: Catalogue, sheet: Sheet) -> list[SkillOdds]:
        held = {each.skill.id for each in sheet.levels if each.level >= self.set_up.lowest_level}
        others = (skill for skill in catalogue.skills.values() if skill.id not in held and not skill.archived)
        return [self.skill_odds(rulings, sheet, skill) for skill in others]

    def draft_rolls(self, rulings: Rulings, catalogue: Catalogue, sheet: Sheet) -> dict[str, DraftRoll]:
        """By the name that a draft gives the roll. `skill` stands for every skill that isn't listed."""
        tests = {
            f"skill-{pk}": self.draft_test(rulings, sheet, skill) for pk, skill in catalogue.skills.items()
        }
        usual = Counter(tests.values()).most_common(1)[0][0] if tests else DraftRoll(0)
        return {"skill": usual} | {name: roll for name, roll in tests.items() if roll != usual}

    def defence(self, rulings: Rulings, sheet: Sheet) -> int:
        """0 in a system that has no attacks."""
        return 0

    @abstractmethod
    def draft_test(self, rulings: Rulings, sheet: Sheet, skill: FrozenSkill) -> DraftRoll: ...

    @abstractmethod
    def skill_odds(self, rulings: Rulings, sheet: Sheet, skill: FrozenSkill) -> SkillOdds: ...

    @abstractmethod
    def summary(self, sheet: Sheet, health: int, rulings: Rulings) -> str:
        """The vital figures in a line of text, for a page that is out of contact."""

    @abstractmethod
    def odds_table(self, rulings: Rulings) -> Any:
        """For this system's `rules` template."""
