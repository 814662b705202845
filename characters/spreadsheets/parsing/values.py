"""Reading each kind of cell. An invalid or ambiguous value raises a ValidationError that says why."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _

from characters.common.text import clean_line, fold_name
from characters.models import (
    Armour,
    Character,
    Faction,
    HeldMerit,
    LastingCondition,
    Merit,
    MeritTier,
    Player,
    Skill,
    Weapon,
)
from characters.models.campaign import MAX_HEALTH
from characters.models.catalogue import MAX_BONUS, MAX_LEVEL
from characters.models.character import MAX_BADGE
from characters.models.supplies import MAX_MINUTES
from characters.sheets import upp
from characters.sheets.frozen.sheet import UPP_DIGITS
from characters.spreadsheets.parsing import amounts
from characters.spreadsheets.parsing.names import LeftOutError, NameResolver
from characters.spreadsheets.roster import cells, languages, lists, words, writers
from characters.spreadsheets.roster.cells import check_field_length
from characters.spreadsheets.roster.records import WOUNDS, Condition, Holding, Level

MAX_IMPORTED_XP = 1_000_000
MAX_ATTRIBUTE = len(UPP_DIGITS) - 1
NO_LEVEL_GIVEN = -1
ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")

STATUSES = {
    words.DEAD: {"dead": True},
    words.RETIRED: {"retired": True},
    words.ALIVE: {"dead": False, "retired": False},
}
# A modifier's sign belongs to its number.
_TERM_NUMBER = re.compile(r"(?:[+−-] ?)?\d+")


def whole_upp(text: str) -> str:
    typed = re.sub(r"(?<=^\d{6})[.,]0+$", "", fold_name(text))
    # A spreadsheet turns 077777 into 77777, 7777E1 into 77770, and 7777E2 into 777700.
    lost_digits = re.fullmatch(r"\d{5}|\d{6,}0", typed)
    if lost_digits or (isinstance(text, cells.NumericCell) and (len(typed) != 6 or typed.endswith("00"))):
        raise ValidationError(
            _(
                "A spreadsheet seems to have turned this UPP into the number %(text)s. "
                "Format the column as text and type the UPP again."
            )
            % {"text": cells.shorten(text)}
        )
    return upp.parse(cells.shorten(typed.upper()))


def attribute(text: str) -> str:
    """One digit of a UPP, from `11` or `B`."""
    digit = fold_name(text).upper()
    if len(digit) == 1 and digit in UPP_DIGITS:
        return digit
    return UPP_DIGITS[cells.whole_number(text, 0, MAX_ATTRIBUTE)]


def health(text: str) -> int:
    """`3/5` is 3 left of 5, and a sheet holds the 5."""
    parts = re.fullmatch(r"(\d\d?) ?/ ?(\d\d?)", text)
    return cells.whole_number(parts[2] if parts and int(parts[1]) <= int(parts[2]) else text, 1, MAX_HEALTH)


def level(text: str) -> int | None:
    """None if they lack the skill."""
    if cells.is_nothing(text):
        return None
    if (is_ticked := cells.tick(text)) is not None:
        return NO_LEVEL_GIVEN if is_ticked else None
    if text.upper() in ROMAN:
        return ROMAN.index(text.upper()) + 1
    dots = cells.DOTS.fullmatch(re.sub(r"[\s\ufe0e\ufe0f]", "", text))
    return cells.whole_number(str(len(dots["filled"])) if dots and dots[0] else text, 0, MAX_LEVEL)


def skill(item: str, resolver: NameResolver) -> Level:
    start, _space, last = item.rpartition(" ")
    name, typed_level = lists.parse_level(item) or (lists.parse_name(item), "yes")
    if resolver.knows(Skill, item) and not resolver.knows(Skill, name.text):
        name, typed_level = lists.TypedName(item), "yes"
    elif start and last in ROMAN and not resolver.knows(Skill, item):
        name, typed_level = lists.parse_name(start.rstrip(" :-–")), last
    is_sentence = typed_level == "yes" and name.text.count(" ") > 3
    if (is_sentence or re.search(r"\d|\?", name.text)) and not (
        name.quoted or resolver.knows(Skill, name.text)
    ):
        raise ValidationError(
            _(
                "“%(text)s” is not one skill and one level, as in %(example)s. Put commas between skills, "
                "and double quotes around a new name that has a number in it."
            )
            % {"text": cells.shorten(item), "example": resolver.campaign.system.example_level}
        )
    found = level(typed_level) or 0
    return Level(resolver.resolve(Skill, name), found)


def merit(item: str, resolver: NameResolver) -> Holding:
    name, subject, aside, tier = lists.parse_detailed(item)
    # The merit's own name may be "Tough (improved)" or "Rank: Captain".
    whole = None if name.quoted else resolver.names(Merit).find(item)
    if whole and (aside or not resolver.names(Merit).find(name.text)):
        return Holding(whole)
    found = resolver.resolve(Merit, name)
    parts = [part.strip() for part in aside.split(",") if part.strip()]
    for part in parts:
        if not tier.text and resolver.names(MeritTier, found).find(part):
            tier = lists.TypedName(part)
    if rest := ", ".join(part for part in parts if part != tier.text):
        subject = f"{subject} ({rest})" if subject else rest
    check_field_length(subject, HeldMerit, "subject")
    with suppress(LeftOutError):
        return Holding(found, subject, resolver.resolve(MeritTier, tier, found) if tier.text else "")
    return Holding(found, subject)


def condition(item: str, resolver: NameResolver) -> Condition:
    name, note, aside, tag = lists.parse_detailed(item)
    if not (note or aside or tag.text) and (saved := resolver.saved_conditions.get(fold_name(name.text))):
        return Condition(*(getattr(saved, field) for field in Condition._fields))
    if aside:
        note = f"{note} ({aside})" if note else aside
    if not name.text:
        raise ValidationError(_("“%(text)s” is not a name.") % {"text": cells.shorten(item)})
    check_field_length(name.text, LastingCondition, "name")
    check_field_length(note, LastingCondition, "note")
    found = Condition(name.text, note, resists_treatment=False, visible=True)
    for word in filter(str.strip, tag.text.split(",")):
        found = _with_term(found, fold_name(word))
    return found


def _with_term(condition: Condition, word: str) -> Condition:
    shape, numbers = _TERM_NUMBER.sub("#", word), [e.replace(" ", "") for e in _TERM_NUMBER.findall(word)]
    if len(numbers) == 1 and words.MODIFIER.has_in_any_language(shape):
        return condition._replace(modifier=cells.whole_number(numbers[0], -MAX_BONUS, MAX_BONUS))
    if len(numbers) == 1 and words.MINUTES.has_in_any_language(shape):
        return condition._replace(minutes=cells.whole_number(numbers[0], 0, MAX_MINUTES))
    if len(numbers) == 2 and words.DAMAGE_EVERY.has_in_any_language(shape):
        damage = cells.whole_number(numbers[0], 1, MAX_HEALTH)
        return condition._replace(damage=damage, every=cells.whole_number(numbers[1], 1, MAX_MINUTES))
    flags = {
        words.RESISTS_TREATMENT: condition._replace(resists_treatment=True),
        words.HIDDEN: condition._replace(visible=False),
    }
    examples = dict.fromkeys(flags, ()) | {
        words.MODIFIER: (-2,),
        words.MINUTES: (10,),
        words.DAMAGE_EVERY: (1, 5),
    }
    language = languages.of_reader()
    expected = (writers.with_numbers(term.written_in(language), *n) for term, n in examples.items())
    return cells.choice(word, flags, *expected)


def worn_armour(text: str, resolver: NameResolver) -> str:
    # This column holds one item, so a known name with a comma, such as "Vest, heavy", needs no quotes.
    whole = not text.startswith('"') and not cells.is_nothing(text) and resolver.names(Armour).find(text)
    pieces = [text] if whole else lists.split_items(text)
    if len(pieces) > 1:
        raise ValidationError(_("One armour is worn at a time. Put the rest in a Spare armour column."))
    with suppress(LeftOutError):
        return resolver.resolve(Armour, lists.parse_name(clean_line(pieces[0]))) if pieces else ""
    return ""


def _text(model: type[Model], field: str) -> Callable[[str], str]:
    return lambda text: check_field_length(clean_line(text), model, field)


# For these, an empty cell is ignored: a new character gets the default, and an existing one is unchanged.
REQUIRED: dict[str, Callable[[str], Any]] = {
    "number": lambda text: cells.whole_number(text.removeprefix("#"), 1, MAX_BADGE),
    "kind": lambda text: cells.choice(text, writers.KINDS),
    "health": health,
    "upp": whole_upp,
    "xp": lambda text: cells.whole_number(text, -MAX_IMPORTED_XP, MAX_IMPORTED_XP),
    "at_zero": lambda text: cells.choice(text, writers.FATES),
    "dead": lambda text: cells.yes_or_no(text, words.DEAD, words.ALIVE),
}

# For these, an empty cell clears the value.
OPTIONAL: dict[str, Callable[[str], Any]] = {
    "player": _text(Player, "name"),
    "species": _text(Character, "species"),
    "faction": _text(Faction, "name"),
    "gm_notes": lambda text: check_field_length(text, Character, "gm_notes"),
    "retired": lambda text: cells.yes_or_no(text or "no", words.RETIRED, words.ALIVE),
    **dict.fromkeys(WOUNDS, lambda text: cells.whole_number(text or "0", 0, MAX_ATTRIBUTE)),
}

LIST_ITEMS: dict[str, Callable[[str, NameResolver], Any]] = {
    "skills": skill,
    "merits": merit,
    "weapons": lambda item, resolver: resolver.resolve(Weapon, lists.parse_name(item)),
    "spare_armour": lambda item, resolver: resolver.resolve(Armour, lists.parse_name(item)),
    "conditions": condition,
    **{key: partial(amounts.list_item, key=key) for key in amounts.KINDS},
    "pools_left": amounts.pool_left,
}


def can_read(reader: Callable[[str], object], text: str) -> bool:
    with suppress(ValidationError):
        reader(text.strip())
        return True
    return False
