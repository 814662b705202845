"""Reading counts of items and maximums of pools: `Stim pack x3`, `3 Stim pack`, or `1,200` under Credits."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.models import Item, Pool
from characters.models.supplies import MAX_POOL
from characters.sheets.frozen.sheet import MAX_COUNT
from characters.spreadsheets.parsing.names import NameResolver
from characters.spreadsheets.roster import cells, lists, words
from characters.spreadsheets.roster.records import Amount

KINDS: dict[str, type[Item] | type[Pool]] = {"items": Item, "pools": Pool}
MOST = {"items": MAX_COUNT, "pools": MAX_POOL}

# With a decimal point, 1.500 would be no whole number, so it is thousands. 1.000 could be either.
_THOUSANDS = re.compile(
    r"(?<![\d.,])(?!\d{1,3}\.000(?![\d.]))[1-9]\d{0,2}([,.'’ \u00a0\u202f])\d{3}(?:\1\d{3})*(?!\d)"
)
_CURRENCY = re.compile(r"^(?:cr\.?|[$£€¥₡]) ?| ?(?:cr\.?|credits?|[$£€¥₡])$", re.IGNORECASE)
_NUMBER = r"-?\d[\d.]*+"
_COUNT_AFTER = re.compile(
    rf"(?P<name>.*?[^ ])(?:(?: ?[:=] ?| ?\( ?| |(?=[×*]))(?:[x×*] ?)?)(?P<count>{_NUMBER}) ?\)?",
    re.IGNORECASE,
)
_COUNT_BEFORE = re.compile(rf"(?P<count>{_NUMBER})(?: ?[×*] ?| ?x | )(?P<name>.+)", re.IGNORECASE)
_OUT_OF = r" ?(?:/|(?:out )?of) ?"
_BETWEEN_NUMBERS = re.compile(r"(?<=\d) ([^\W\d]+) (?=\d)")
_FRACTION = re.compile(rf"\d{_OUT_OF}-?\d|\d ?/|/ ?\d", re.IGNORECASE)
_LEFT_OF_MAXIMUM = re.compile(rf"(?:(?<![^ :=(×*])|(?<= x))(\d++){_OUT_OF}(?=\d++ ?\)?$)", re.IGNORECASE)


def without_thousands_separators(text: str) -> str:
    """Without the separators of thousands, which would split a list. Quoted names are left alone."""
    parts = text.split('"')
    parts[::2] = [_THOUSANDS.sub(lambda found: found[0].replace(found[1], ""), part) for part in parts[::2]]
    return '"'.join(parts)


def number(text: str, key: str) -> int:
    if (is_ticked := cells.tick(text)) is not None:
        return int(is_ticked)
    return cells.whole_number(_CURRENCY.sub("", without_thousands_separators(text)), 0, MOST[key])


def list_item(text: str, resolver: NameResolver, key: str) -> Amount:
    if key == "pools" and _has_stray_fraction(text, resolver):
        raise ValidationError(_("Write what is left and the maximum, as in Sanity 7/10."))
    name, count = _name_and_count(text, resolver, KINDS[key])
    amount = number(count, key)
    return Amount(resolver.resolve(KINDS[key], lists.parse_name(name)), amount)


def _name_and_count(text: str, resolver: NameResolver, model: type[Item] | type[Pool]) -> tuple[str, str]:
    """A name with no number counts as one."""
    is_a_name = resolver.knows(model, text) or lists.parse_name(text).quoted
    patterns = () if is_a_name else (_COUNT_AFTER, _COUNT_BEFORE)
    readings = [found for pattern in patterns if (found := pattern.fullmatch(text))]
    known = [found for found in readings if resolver.knows(model, found["name"])]
    if not readings:
        return text, "1"
    best = (known or readings)[0]
    return best["name"], best["count"]


def _with_slash(text: str) -> str:
    """In a German file, `7 von 10` is `7/10`."""
    return _BETWEEN_NUMBERS.sub(lambda found: "/" if words.OUT_OF.translates(found[1]) else found[0], text)


def _has_stray_fraction(text: str, resolver: NameResolver) -> bool:
    """Whether a fraction would become part of a new pool's name."""
    if not _FRACTION.search(_with_slash(text)):
        return False
    name, _count = _name_and_count(text, resolver, Pool)
    return not (resolver.knows(Pool, name) or lists.parse_name(name).quoted)


def is_bare_fraction(text: str) -> bool:
    """As when a list is split at the decimal comma of `Sanity 3,5/10`."""
    return bool(_LEFT_OF_MAXIMUM.match(_with_slash(text)))


def split_fraction(text: str) -> tuple[str, int | None]:
    """`Sanity 7/10` gives `Sanity 10`, and the 7 that is left."""
    if not (found := _LEFT_OF_MAXIMUM.search(slashed := _with_slash(text))):
        return text, None
    return slashed[: found.start()] + slashed[found.end() :], number(found[1], "pools")


def pool_left(text: str, resolver: NameResolver) -> Amount:
    if not re.search(r"\d", text) or _has_stray_fraction(text, resolver):
        raise ValidationError(_("Give the name and what is left, as in Sanity 7."))
    found = list_item(text, resolver, "pools")
    if found.name not in resolver.lasting_pools:
        why = _("%(name)s is not a lasting pool. Make it one in Settings, or leave it out of this column.")
        raise ValidationError(why % {"name": found.name})
    return found
