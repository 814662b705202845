"""Guessing what a column means from its heading. A meaning is a column's key, or a constant here."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from characters.spreadsheets import cells, columns, values
from characters.spreadsheets.names import Names
from characters.spreadsheets.questions import Questions, Topic
from characters.spreadsheets.records import DETAIL
from characters.systems import SystemSetUp

SKILL = "skill:"
# The column of an item or pool that the campaign has adds its name, as in "items:Credits".
NEW_ITEM, NEW_POOL = "items:", "pools:"
NOTES, NEW_SKILL, NEW_DETAIL, NEW_PLAYERS_DETAIL = "notes", "new-skill", "new-detail", "new-player-detail"
# Several columns may have one of these meanings, as Merit 1 and Merit 2 do.
REPEATABLE = (
    "skills",
    "level",
    "merits",
    "weapons",
    "spare_armour",
    "conditions",
    "items",
    "pools",
    "player",
)

CHARACTER = {"character", "characters", "char", "pc", "ic"}
PLAYER = {"your", "real", "player", "players", "ooc", "preferred"}
ASKING = {"which", "what", "choose", "pick", "select", "list", "your", "character", "starting"}
LEVEL = {"level", "lvl", "rank", "rating"}
KEYWORDS = ("faction", "species", "skills", "merits", "weapons", "armour")
PERSONAL = re.compile(r"emergency|next of kin|e-?mail|phone|mobile|pronoun|allerg|dietary|discord|^player\W")
ASIDE = re.compile(r"\(.*\)")
ONE_SKILL = re.compile(r"skills?\b.*\[(.+)\]|skills?\s*[:/–-]\s*(\D+)", re.IGNORECASE)
NUMBER = re.compile(r"#?[0-9][0-9.,e+]*")
LONGEST = 200


@dataclass
class Vocabulary:
    system: SystemSetUp
    skills: Names = field(default_factory=Names)
    details: Names = field(default_factory=Names)
    questions: Questions = field(default_factory=Questions)
    supplies: Mapping[str, Names] = field(default_factory=dict)
    """The names of items and of pools, by the key of the column that lists them."""

    def exact(self, heading: str) -> str:
        """A campaign's own skill or detail wins over a column's alias, such as Education."""
        if len(heading) > LONGEST:
            return ""
        column = columns.by_heading(self.system).get(cells.bare(heading))
        if column and columns.is_heading(heading, self.system):
            return column.key
        if detail := self.details.find(heading) or self.details.find(
            heading.removeprefix(columns.PLAYERS_DETAIL)
        ):
            return DETAIL + detail
        if skill := self.skills.find_loosely(heading) or self.skills.find_loosely(heading.rstrip(":")):
            return SKILL + skill
        for key, names in self.supplies.items():
            if found := names.find_loosely(heading.rstrip(":")):
                return f"{key}:{found}"
        return column.key if column else ""

    def likely(self, heading: str) -> str:
        """From the words in a heading, such as a form's question."""
        if len(heading) > LONGEST:
            return ""
        words = _words(heading)
        if match := ONE_SKILL.fullmatch(heading):
            named = cells.line(match[1] or match[2])
            if cells.bare(named) not in LEVEL:
                return SKILL + (self.skills.find_loosely(named) or named)
        if "name" in words and not {"emergency", "kin", "contact", "ship", "skill"} & set(words):
            return "name" if CHARACTER & set(words) else "player" if PLAYER & set(words) else ""
        words = _words(ASIDE.sub("", cells.fold(heading)))
        if LEVEL & set(words) and set(words) <= {*LEVEL, "skill"}:
            return "level"
        core = self.exact(" ".join(word for word in words if word not in LEVEL))
        if core.startswith(SKILL) or core in (*KEYWORDS, *REPEATABLE):
            return core
        asked_for = (self.exact(word) for word in words) if ASKING & set(words[:1]) else ()
        return next((meaning for meaning in asked_for if meaning in KEYWORDS), "")

    def meaning(self, heading: str) -> str:
        return self.exact(heading) or self.likely(heading) or self.questions.known(Topic.COLUMN, heading)

    def guess(self, headings: Sequence[str], filled: Sequence[Sequence[str]]) -> list[str]:
        """For a whole header, given each column's filled cells. "" is no guess."""
        meanings = [self.exact(heading) for heading in headings]
        for index, heading in enumerate(headings):
            if not meanings[index]:
                meaning = self.likely(heading) or _by_cells(heading, filled[index])
                several = meaning in (*REPEATABLE, "name") and meaning != "player"
                if (several or meaning not in meanings) and (
                    meaning != "level" or "skills" in meanings[:index]
                ):
                    meanings[index] = meaning
        _choose_name(headings, meanings)
        if headings and not (headings[0] or set(meanings) & set(columns.NAME_KEYS)) and filled[0]:
            meanings[0] = "name"
        return meanings


def personal_word(heading: str) -> str:
    """The word, if any, that suggests that the column is about the player and not the character."""
    match = PERSONAL.search(cells.fold(heading))
    return cells.bare(match[0]) if match else ""


def _words(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", cells.fold(heading))


def _by_cells(heading: str, filled: Sequence[str]) -> str:
    word = cells.bare(heading) or heading
    if word in ("#", "no", "nr", "num", "number", "id"):
        return "number" if _mostly([bool(NUMBER.fullmatch(cells.fold(cell))) for cell in filled]) else ""
    if word in ("status", "state", "characterstatus"):
        return "status" if any(cells.bare(cell) in values.STATUSES for cell in filled) else ""
    return "alive" if word in ("alive", "living") else ""


def _mostly(votes: Sequence[bool]) -> bool:
    return 2 * sum(votes) > len(votes)


def _choose_name(headings: Sequence[str], meanings: list[str]) -> None:
    """Beside a column that says Character, any other name is the player's."""
    named = [index for index, meaning in enumerate(meanings) if meaning in columns.NAME_KEYS]
    whole = [index for index in named if meanings[index] == "name"]
    characters = [index for index in whole if CHARACTER & set(_words(headings[index]))]
    if len(characters) == 1:
        other, others = "" if "player" in meanings else "player", set(named) - set(characters)
    else:
        other, others = "", set(named) - set(whole) if whole and "first_name" in meanings else set()
    for index in others:
        meanings[index] = other
