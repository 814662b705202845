"""The importer's lists of spellings agree with each other and with exports, in every language."""

from collections import defaultdict
from itertools import product

import pytest
from django.conf import settings

from characters.campaigns.systems import SYSTEMS
from characters.spreadsheets.roster import columns, languages, words

EVERY = [code for code, _name in settings.LANGUAGES]


@pytest.mark.parametrize("rules", SYSTEMS)
def test_no_heading_has_two_meanings_in_any_languages(rules):
    every = (*columns.COLUMNS, *columns.OTHER_COLUMNS, columns.ORIGIN, columns.FLAWS)
    guessed = (words.NOTES, words.NUMBER, words.STATUS, words.IS_ALIVE, words.XP_LEFT, words.LEVEL)
    assert shared([*(each.spellings for each in every if each.used(SYSTEMS[rules])), *guessed]) == []


@pytest.mark.parametrize(
    "rivals",
    [
        "YES NO NOTHING PC NPC DEAD ALIVE RETIRED UNCONSCIOUS TOTALS",
        "RESISTS_TREATMENT HIDDEN MODIFIER MINUTES DAMAGE_EVERY",
        "OF_A_CHARACTER OF_A_PLAYER",
        "MELEE_SKILL RANGED_SKILL MEDICINE_SKILL",
    ],
)
def test_no_word_has_two_meanings_in_any_languages(rivals):
    assert shared([getattr(words, name) for name in rivals.split()]) == []


def shared(rivals):
    meanings = defaultdict(set)
    for each, language in product(rivals, EVERY):
        for key in each.keys(language):
            meanings[key].add(each)
    return [key for key, found in meanings.items() if len(found) > 1]


@pytest.mark.parametrize("language", languages.others())
def test_what_an_export_writes_is_in_its_list_of_spellings(language):
    """So that it is still read once the translation has been corrected."""
    every = (*columns.COLUMNS, columns.ORIGIN, columns.FLAWS)
    in_cells = (each for each in vars(words).values() if isinstance(each, languages.Words))
    for each in (*(column.spellings for column in every), *in_cells):
        written = each.written_in(language)
        if written not in ("", "UPP"):
            assert languages.Words(each.listed, literal=each.literal).has(written, language), written
            assert not set(written) & set(',;|"[]'), written
