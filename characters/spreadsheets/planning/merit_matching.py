"""A cell holds no ids, so which of a character's merits it corrects is worked out from their subjects."""

from collections.abc import Collection
from difflib import SequenceMatcher
from itertools import product

from characters.common.search import search_key
from characters.spreadsheets.roster.records import Holding

MIN_LIKENESS = 0.6


def match_holdings(before: Collection[Holding], after: Collection[Holding]) -> dict[Holding, Holding]:
    """Maps each holding before to the holding after. Those that were removed are left out."""
    found = {held: held for held in before if held in after}
    lost, gained = set(before) - found.keys(), set(after) - found.keys()
    for merit in {held.merit for held in lost}:
        old, new = ({held for held in side if held.merit == merit} for side in (lost, gained))
        # With fewer subjects than before, an unlike one could stand for any of them, or for none.
        least = MIN_LIKENESS if len(new) < len(old) else 0
        pairs = [(_likeness(had, has), had, has) for had, has in product(old, new)]
        for likeness, had, has in sorted(pairs, reverse=True):
            if likeness >= least and had not in found and has in new:
                found[had] = has
                new.remove(has)
    return found


def _likeness(had: Holding, has: Holding) -> float:
    return SequenceMatcher(None, search_key(had.subject), search_key(has.subject)).ratio()
