"""The words that the importer knows, other than its columns' headings.

Each "list of spellings" is translated freely: it is what clubs type in that language, and no word for word
match. Capitals and accents don't count. Nothing may be taken from a list that an export has ever written.
"""

from django.utils.translation import pgettext_lazy

from characters.spreadsheets.roster.languages import Words

# In cells.
YES = Words(
    # Translators: what clubs type in a spreadsheet, with commas between. Add freely, and remove nothing.
    pgettext_lazy("list of spellings", "yes, y, true"),
    pgettext_lazy("in a cell", "yes"),
    marks=("x", "✓", "✔"),
    literal=True,
)
NO = Words(pgettext_lazy("list of spellings", "no, n, false"), pgettext_lazy("in a cell", "no"), literal=True)
NOTHING = Words(
    # Translators: typed in place of an empty cell.
    pgettext_lazy("list of spellings", "none, n/a, n.a., nil, null, (none), tbc, tbd, tba"),
    marks=("", "-", "--", "---", "–", "—"),
    literal=True,
)
NOBODY = Words(
    # Translators: typed in place of a player's name.
    pgettext_lazy("list of spellings", "unknown, unassigned, uncast, nobody, npc, open, vacant, available")
)
PC = Words(
    pgettext_lazy("list of spellings", "PC, player, player character"), pgettext_lazy("in a cell", "PC")
)
NPC = Words(
    pgettext_lazy("list of spellings", "NPC, non-player, non-player character"),
    pgettext_lazy("in a cell", "NPC"),
)
DEAD = Words(
    pgettext_lazy(
        "list of spellings", "dead, deceased, died, killed, KIA, RIP, graveyard, fallen, in memoriam"
    ),
    pgettext_lazy("in a cell", "dead"),
    marks=("†",),
)
ALIVE = Words(pgettext_lazy("list of spellings", "alive, living, active, playing, in play, current"))

# Under "Retired / dead" we can't tell which, and only a retirement can be taken back by another import.
RETIRED = Words(
    pgettext_lazy(
        "list of spellings",
        "retired, inactive, left, retired/dead, dead/retired, retired or dead, dead or retired",
    )
)
UNCONSCIOUS = Words(
    pgettext_lazy("list of spellings", "unconscious"), pgettext_lazy("in a cell", "unconscious")
)
OUT_OF = Words(
    # Translators: between the numbers, as in 7 of 10.
    pgettext_lazy("list of spellings", "of, out of")
)
TOTALS = Words(
    # Translators: what a row of sums is called.
    pgettext_lazy("list of spellings", "total, totals, grand total, sum, average")
)
FOOTNOTE = Words(
    # Translators: how a footnote begins, before a colon.
    pgettext_lazy("list of spellings", "note, key, last updated")
)

# In a condition's brackets.
RESISTS_TREATMENT = Words(
    pgettext_lazy("list of spellings", "resists treatment"), pgettext_lazy("in a cell", "resists treatment")
)
HIDDEN = Words(pgettext_lazy("list of spellings", "hidden"), pgettext_lazy("in a cell", "hidden"))
MODIFIER = Words(
    # Translators: # is a number.
    pgettext_lazy("list of spellings", "modifier #, DM #, DM#"),
    pgettext_lazy("in a cell", "modifier #"),
    marks=("#",),
    literal=True,
)
MINUTES = Words(
    # Translators: # is any number, so abbreviate.
    pgettext_lazy("list of spellings", "# minutes, # minute, # mins, # min"),
    pgettext_lazy("in a cell", "# minutes"),
    literal=True,
)
DAMAGE_EVERY = Words(
    # Translators: each # is any number. The damage comes first.
    pgettext_lazy(
        "list of spellings",
        "# damage every # minutes, # damage every # minute, # damage every # mins, # damage every # "
        "min, # damage every #",
    ),
    pgettext_lazy("in a cell", "# damage every # minutes"),
    literal=True,
)

# Headings that are guessed at. The others are in `columns`.
NOTES = Words(pgettext_lazy("list of spellings", "notes, note, comments"))
TITLE_LABEL = Words(
    # Translators: what stands before the colon of a title such as “GM: Sam”.
    pgettext_lazy("list of spellings", "GM, referee, campaign, game, event")
)
NUMBER = Words(pgettext_lazy("list of spellings", "no, nr, num, number, ID"), marks=("#",))
STATUS = Words(
    # Translators: the heading over “alive” and “dead”.
    pgettext_lazy("list of spellings", "status, state, character status")
)
IS_ALIVE = Words(
    # Translators: the heading over yes and no.
    pgettext_lazy("list of spellings", "alive, living")
)
MAYBE_KIND = Words(
    # Translators: headings that may be over PC and NPC, but have other senses too.
    pgettext_lazy("list of spellings", "sort, role")
)
XP_LEFT = Words(
    pgettext_lazy(
        "list of spellings",
        "unspent XP, current XP, spare XP, available XP, XP left, XP remaining, XP unspent, XP "
        "available, XP to spend",
    )
)

# Single words of a longer heading, such as a form's question.
OF_A_CHARACTER = Words(
    # Translators: single words that show that a name is a character's.
    pgettext_lazy("list of spellings", "character, characters, char, PC, IC")
)
OF_A_PLAYER = Words(
    # Translators: single words that show that a name is a player's.
    pgettext_lazy("list of spellings", "your, real, player, players, OOC, preferred")
)
NAME = Words(
    # Translators: single words by which a form asks for a name.
    pgettext_lazy("list of spellings", "name")
)
IN_TRUTH = Words(
    # Translators: single words that tell the truth from a cover, as in “your real faction”.
    pgettext_lazy("list of spellings", "real, really, actual, actually, truly, truth, undercover, spy")
)
DENIAL = Words(
    # Translators: single words that deny, as in “not your real name”.
    pgettext_lazy("list of spellings", "not, no, never, don, instead")
)
AROUND_A_NAME = Words(
    # Translators: the other words of “What is the name of your character?”.
    pgettext_lazy("list of spellings", "what, is, s, the, of, full, first, and, last, please, enter")
)
ASKING = Words(
    # Translators: single words that begin a form's question.
    pgettext_lazy("list of spellings", "which, what, choose, pick, select, list, your, character, starting")
)
LEVEL = Words(
    # Translators: the heading over a skill's level.
    pgettext_lazy("list of spellings", "level, lvl, rank, rating")
)

# Looked for within a heading or a name. Those of up to four letters must be whole words.
SECRET = Words(
    # Translators: parts of headings over what players mustn't see.
    pgettext_lazy("list of spellings", "secret, hidden, private, confidential, GM")
)
PERSONAL = Words(
    # Translators: parts of headings over a player's personal data.
    pgettext_lazy("list of spellings", "emergency, phone, pronoun, allerg, dietary")
)
NOT_A_SKILL = Words(
    # Translators: parts of headings over small numbers that aren't levels.
    pgettext_lazy("list of spellings", "age, years, level, total, games, room, group, paid, points")
)
OLD_TAB = Words(
    # Translators: parts of the name of a workbook's tab that is not in use.
    pgettext_lazy("list of spellings", "old, archive, copy, template, example")
)
MELEE_WEAPON = Words(
    # Translators: parts of the names of melee weapons.
    pgettext_lazy("list of spellings", "knife, blade, sword, dagger, axe, club, staff, spear")
)
RANGED_WEAPON = Words(
    # Translators: parts of the names of ranged weapons.
    pgettext_lazy("list of spellings", "gun, pistol, rifle, bow, grenade")
)

# Whole names of the skills that the rules use.
MELEE_SKILL = Words(
    # Translators: names that clubs give this skill.
    pgettext_lazy("list of spellings", "brawl, fighting, close combat")
)
RANGED_SKILL = Words(
    # Translators: names that clubs give this skill.
    pgettext_lazy("list of spellings", "firearms, guns, shooting")
)
MEDICINE_SKILL = Words(
    # Translators: names that clubs give this skill.
    pgettext_lazy("list of spellings", "first aid, medical, healing")
)
