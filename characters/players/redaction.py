"""Finding a player's name, address and phone number in a text, and blanking them."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256

BLANK = "[…]"
ADDRESS_OR_NUMBER = re.compile(r"\S@\S|\d[\d -]{6}")
# Of two letters or more, so that an initial is not one.
WORD = re.compile(r"\w[\w'’-]*\w")
EXCERPT_MARGIN = 30


@dataclass(frozen=True)
class Mention:
    """One word of the name, by itself. It may mean someone else, or be an ordinary word."""

    excerpt: str
    shared: bool
    """Another player or a character has that word in their name."""

    @property
    def key(self) -> str:
        return sha256(self.excerpt.encode()).hexdigest()[:12]


class Redactor:
    """Erasing Sam must not change the longer name Sam Carter, nor erasing Will the word "will"."""

    def __init__(self, name: str, details: Iterable[str], other_names: Collection[str]) -> None:
        self.addresses = [value for value in details if ADDRESS_OR_NUMBER.search(value)]
        # A word in small letters among capitalised ones, such as "van", names nobody.
        words = {word for word in WORD.findall(name) if name.islower() or not word.islower()}
        # A name of one word is as doubtful as one word of a name.
        whole = [name] if name and name not in words else []
        self.words = {spelling for word in words for spelling in (word, word.title(), word.upper())}
        self.search_terms = {*self.addresses, *words, *name.split()[:1]}
        longer = [n for n in other_names if name.casefold() in n.casefold() and len(n) > len(name)]
        self._full_name = _pattern(whole, longer, re.IGNORECASE if " " in name else re.NOFLAG)
        sharing = {each: self.words.intersection(WORD.findall(each)) for each in other_names}
        self._shared = {word.casefold() for words in sharing.values() for word in words}
        self._name_word = _pattern(self.words, [each for each in sharing if sharing[each] - {each}])

    def mentions(self, text: str) -> Iterator[Mention]:
        found = self._name_word.finditer(self._without_full_name(text))
        return (self._mention(each) for each in found if not each["spared"])

    def redacted(self, text: str, kept: Collection[str]) -> str:
        """`kept` are the keys of the mentions to leave."""
        return self._name_word.sub(
            lambda found: found[0] if self._mention(found).key in kept else _blank(found),
            self._without_full_name(text),
        )

    def _without_full_name(self, text: str) -> str:
        for address in self.addresses:
            text = text.replace(address, BLANK)
        return self._full_name.sub(_blank, text)

    def _mention(self, found: re.Match[str]) -> Mention:
        start, end = max(0, found.start() - EXCERPT_MARGIN), found.end() + EXCERPT_MARGIN
        before, after = "…" if start else "", "…" if end < len(found.string) else ""
        return Mention(before + found.string[start:end] + after, found[0].casefold() in self._shared)


def _pattern(search_terms: Iterable[str], spared: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    def any_of(texts: Iterable[str]) -> str:
        return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"

    return re.compile(rf"(?<!\w)(?:(?P<spared>{any_of(spared)})|{any_of(search_terms)})(?!\w)", flags)


def _blank(found: re.Match[str]) -> str:
    # Never longer than what it replaces, so that the text still fits its column.
    return found["spared"] or (BLANK if len(found[0]) >= len(BLANK) else "…")
