"""The two sides that the desk names itself. Entries hold them in English, whoever made them."""

from collections.abc import Collection

from django.utils.translation import gettext_lazy as _

from characters.common.text import fold_name
from resolution.engine.state import State

PCS, NPCS = "PCs", "NPCs"
NAMES = {PCS: _("PCs"), NPCS: _("NPCs")}


def side_name(side: str) -> str:
    """In the reader's language, unless a GM named it."""
    return str(NAMES.get(side, side))


def stored_side(name: str, in_use: Collection[str]) -> str:
    """The side that a GM means by a name in their own language."""
    if name in in_use:
        return name
    return next((side for side in NAMES if fold_name(side_name(side)) == fold_name(name)), name)


def sides_in(state: State, fight: int | None) -> set[str]:
    found = state.fights.get(fight or 0)
    return {fighter.side for fighter in found.fighters.values()} if found else set()
