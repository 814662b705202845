"""Guessing what a column means from its heading. A meaning is a column's key, or a constant here."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile

from django.core.exceptions import ValidationError

from characters.catalogue import samples
from characters.common.text import clean_line, fold_name
from characters.models import Skill
from characters.spreadsheets.guessing import Topic
from characters.spreadsheets.parsing import amounts, values
from characters.spreadsheets.parsing.names import NameIndex, NameResolver
from characters.spreadsheets.roster import columns, languages, sublists, words, writers
from characters.spreadsheets.roster.languages import Words, keyword_key
from characters.spreadsheets.roster.records import DETAIL_PREFIX, LISTS

SKILL_PREFIX = "skill:"
# The column of an item or pool that the campaign has adds its name, as in "items:Credits".
NEW_ITEM, NEW_POOL = "items:", "pools:"
NEW_GROUP = sublists.GROUP_PREFIX
NOTES, NEW_SKILL, NEW_DETAIL, NEW_PLAYER_DETAIL = "notes", "new-skill", "new-detail", "new-player-detail"
# Several columns may have one of these meanings, as Merit 1 and Merit 2 do.
REPEATABLE = (*LISTS, "level", "player", NOTES)

KEYWORDS = ("faction", "species", "skills", "merits", "weapons", "armour")
PERSONAL = re.compile(r"emergency|next of kin|e-?mail|phone|mobile|pronoun|allerg|dietary|discord|^player\W")
SECRET = re.compile(
    r"secre[tc]|hidden|private|confidential|unknown (to|by)|real identity|\btrue\b"
    r"|^(gm|referee)\b|\b(gm|referee)s?\W+only"
)
PARENTHESES = re.compile(r"\(.*\)")
ONE_SKILL = re.compile(r"skills?\b.*\[(.+)\]|skills?\s*[:/–-]\s*(\D+)", re.IGNORECASE)
FIRST_WORD = re.compile(r"^[^\W\d_]+")
ENDS_IN_BRACKETS = re.compile(r"(.*)[\[(]([^\[(]+)[\])]")
NOT_SKILLS = re.compile(
    r"\b(age|years?|level|lvl|rank|tier|xp|total|sessions?|games?|room|table|group|team|paid|damage|points)\b"
)
SKILLS = columns.BY_KEY["skills"].spellings
MAX_LIKELY_LEVEL = 6
MAX_HEADING_LENGTH = 200


class HeadingGuesser:
    def __init__(self, resolver: NameResolver) -> None:
        self.system, self.questions = resolver.campaign.system, resolver.questions
        self.usual_language = resolver.campaign.language
        self.details = NameIndex(map(str, resolver.details))
        self.supplies = {key: resolver.names(model) for key, model in amounts.KINDS.items()}
        self.skills = NameIndex(resolver.names(Skill))
        self.sublists = resolver.sublists.keys
        self.has_merits = "merit" in self.system.catalogue
        for sample in samples.for_model(resolver.campaign, Skill):
            if not self.skills.find_loosely(sample.name):
                self.skills.add(sample.name)

    def exact(self, heading: str) -> str:
        """A campaign's own skill or detail wins over a column's alias, such as Education or a club's word."""
        if len(heading) > MAX_HEADING_LENGTH:
            return ""
        column = columns.find(heading, self.system)
        if column and columns.is_heading(heading, self.system):
            return column.key
        unprefixed = columns.without_player_prefix(heading)
        if detail := self.details.find(heading) or self.details.find(unprefixed):
            return DETAIL_PREFIX + detail
        with languages.override(languages.ENGLISH):
            if sublist := self._sublist(heading):
                return sublist
        if skill := self.skills.find_loosely(heading) or self.skills.find_loosely(heading.rstrip(":")):
            return SKILL_PREFIX + skill
        for key, names in self.supplies.items():
            if found := names.find_loosely(heading.rstrip(":")):
                return f"{key}:{found}"
        column = columns.find(columns.in_standard_words(heading), self.system) or column
        return column.key if column else self._sublist(heading)

    def _sublist(self, heading: str) -> str:
        """By the heading that an export gives it."""
        if self.has_merits and fold_name(heading) == fold_name(sublists.LONG_FLAWS_HEADING):
            return sublists.FLAWS
        return next((key for key in self.sublists if sublists.is_heading(heading, key)), "")

    def _likely_sublist(self, heading: str) -> str:
        """By its name alone, as in "Powers", "Power 1" or "Choose your flaws"."""
        said = _words(PARENTHESES.sub("", heading))
        name = "".join(word for word in said if word not in words.ASKING).removesuffix("s")
        if self.has_merits and (name == "flaw" or columns.FLAWS.spellings.translates(name)):
            return sublists.FLAWS
        for key in self.sublists:
            group = "".join(_words(key.removeprefix(sublists.GROUP_PREFIX))).removesuffix("s")
            if name and name != "skill" and not SKILLS.translates(name) and name == group:
                return key
        return ""

    def likely(self, heading: str) -> str:
        """From the words in a heading, such as a form's question."""
        if len(heading) > MAX_HEADING_LENGTH:
            return ""
        if (match := ENDS_IN_BRACKETS.fullmatch(heading)) and (skill := self.skills.find_loosely(match[2])):
            return "" if is_secret(match[1]) else SKILL_PREFIX + skill
        if is_secret(heading):
            return ""
        if " ".join(_words(columns.in_standard_words(heading))) in words.XP_LEFT:
            return self.exact("XP")
        if " ".join(_words(heading)) in words.NOTES:
            return NOTES
        if sublist := self._likely_sublist(heading):
            return sublist
        in_english = FIRST_WORD.sub(lambda word: "skill" if SKILLS.translates(word[0]) else word[0], heading)
        if match := ONE_SKILL.fullmatch(in_english):
            named = clean_line(match[1] or match[2])
            if named not in words.LEVEL:
                return SKILL_PREFIX + (self.skills.find_loosely(named) or named)
        meaning = self._by_words(heading)
        return "" if _is_behind_a_cover(meaning, heading) else meaning

    def is_secret_under(self, group: str, heading: str) -> bool:
        """In a header of two rows."""
        meaning = self.by_heading(heading)
        if is_secret(group):
            return meaning not in ("gm_notes", NOTES)
        return meaning != "name" and _is_behind_a_cover(meaning, group)

    def _by_words(self, heading: str) -> str:
        said = _words(heading)
        whose = (
            "name" if _has(said, words.OF_A_CHARACTER) else "player" if _has(said, words.OF_A_PLAYER) else ""
        )
        said = _words(PARENTHESES.sub("", fold_name(heading)))
        but_skill = [word for word in said if word != "skill" and not SKILLS.translates(word)]
        if _has(said, words.NAME) and but_skill == said:
            fitting = (words.NAME, words.AROUND_A_NAME, words.OF_A_CHARACTER, words.OF_A_PLAYER)
            return whose if all(any(word in each for each in fitting) for word in said) else ""
        if but_skill and all(word in words.LEVEL for word in but_skill):
            return "level"
        core = self.exact(" ".join(word for word in said if word not in words.LEVEL))
        if core.startswith(SKILL_PREFIX) or core in ("skills", "merits"):
            return core
        if (core := self.exact(" ".join(said))) in (*KEYWORDS, *REPEATABLE):
            return core
        asked_for = map(self.exact, said) if _has(said[:1], words.ASKING) else ()
        return next((meaning for meaning in asked_for if meaning in KEYWORDS), "")

    def by_heading(self, heading: str) -> str:
        return self.exact(heading) or self.likely(heading)

    def meaning(self, heading: str) -> str:
        return self.by_heading(heading) or self.questions.known(Topic.COLUMN, heading)

    def guess(self, headings: Sequence[str], filled: Sequence[Sequence[str]]) -> list[str]:
        """For a whole header, given each column's filled cells. "" is no guess."""
        meanings = [
            self.by_heading(heading) or _by_cells(heading, cells_below)
            for heading, cells_below in zip(headings, filled, strict=True)
        ]
        # A player's name may be in several columns, but "Your name" and "Preferred name" are not two halves.
        players = [index for index, meaning in enumerate(meanings) if meaning == "player"]
        kept = [index for index in players if self.exact(headings[index])] or players[:1]
        for index in set(players).difference(kept):
            meanings[index] = ""
        _find_surname(headings, meanings)
        _choose_name(headings, meanings)
        if headings and not (headings[0] or set(meanings) & set(columns.NAME_KEYS)) and filled[0]:
            meanings[0] = "name"
        return meanings


def is_secret(heading: str) -> bool:
    """Players see nearly all of a sheet, so nothing is guessed for such a column."""
    spellings = (heading, columns.in_standard_words(heading))
    return any(SECRET.search(fold_name(e)) or words.SECRET.is_within_in_any_language(e) for e in spellings)


def _is_behind_a_cover(meaning: str, heading: str) -> bool:
    """Elsewhere "real" is innocent, as in a player's real name or the skill Real Estate."""
    if meaning == "name":
        heading = PARENTHESES.sub(lambda remark: "" if _is_advice(remark[0]) else remark[0], heading)
    elif meaning not in ("faction", "species"):
        return False
    return any(map(means_real, _words(heading)))


def means_real(word: str) -> bool:
    """English counts only in an English file: in Spanish, "actual" means current."""
    return any(words.IN_TRUTH.has(word, language) for language in (languages.active(), *languages.others()))


def _is_advice(remark: str) -> bool:
    """As "(not real)" and "(unlike your real name)" are, and "(the real one, not the cover)" isn't."""
    before_real = takewhile(lambda word: not means_real(word), _words(remark))
    lead = [word for word in before_real if word not in words.NAME]
    return len(lead) > 1 or _has(lead, words.DENIAL)


def denies(text: str) -> bool:
    return _has(_words(text), words.DENIAL)


def personal_word(heading: str) -> str:
    """The word, if any, that suggests that the column is about the player and not the character."""
    match = PERSONAL.search(fold_name(heading))
    return keyword_key(match[0] if match else words.PERSONAL.find_in(heading))


def looks_like_a_skill(heading: str, filled: Iterable[str]) -> bool:
    """It holds small numbers, and not ticks alone."""
    standard = fold_name(columns.in_standard_words(heading))
    counts_something_else = NOT_SKILLS.search(standard) or words.NOT_A_SKILL.find_in(standard)
    if is_secret(heading) or columns.is_known_to_any_rules(heading) or counts_something_else:
        return False
    with suppress(ValidationError):
        return 0 < max([0, *(values.level(cell.strip()) or 0 for cell in set(filled))]) <= MAX_LIKELY_LEVEL
    return False


def _words(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold_name(heading))


def _has(said: Iterable[str], known: Words) -> bool:
    return any(word in known for word in said)


def _by_cells(heading: str, filled: Sequence[str]) -> str:
    if heading in words.NUMBER:
        return "number"
    if words.MAYBE_KIND.translates(heading) and _holds_any(filled, writers.KINDS):
        return "kind"
    if heading in words.STATUS:
        return "status" if _holds_any(filled, values.STATUSES) else ""
    return "alive" if heading in words.IS_ALIVE else ""


def _holds_any(filled: Iterable[str], known: Iterable[Words]) -> bool:
    return any(each.has_in_any_language(keyword_key(cell)) for cell in set(filled) for each in known)


def _find_surname(headings: Sequence[str], meanings: list[str]) -> None:
    """Beside Prénom, Nom is the surname, and so is Name beside Vorname."""
    first = "first_name" in meanings and languages.active() != languages.ENGLISH
    for index, heading in enumerate(headings) if first and "last_name" not in meanings else ():
        if meanings[index] == "name" and heading in words.NAME and heading not in words.OF_A_CHARACTER:
            meanings[index] = "last_name"


def _choose_name(headings: Sequence[str], meanings: list[str]) -> None:
    """Beside a column that says Character, any other name is the player's."""
    named = [index for index, meaning in enumerate(meanings) if meaning in columns.NAME_KEYS]
    whole = [index for index in named if meanings[index] == "name"]
    characters = [index for index in whole if _has(_words(headings[index]), words.OF_A_CHARACTER)]
    if len(characters) == 1:
        other, others = "" if "player" in meanings else "player", set(named) - set(characters)
    else:
        other, others = "", set(named) - set(whole) if whole and "first_name" in meanings else set()
    for index in others:
        meanings[index] = other
