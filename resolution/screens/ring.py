"""Released names, kept for programs that use them."""

from resolution.screens.fight_page import FighterRow as Corner
from resolution.screens.fight_page import FightPage as Ring

__all__ = ["Corner", "Ring"]
