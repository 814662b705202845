"""What a club calls Health, a GM and so on. A campaign's words are activated like its time zone."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, cast

from django.utils.functional import lazy
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise, StrPromise

STANDARD = {
    "health": _("Health"),
    "defence": _("Defence"),
    "medlab": _("medlab"),
    "doctor": _("doctor"),
    "medic": _("medic"),
    "medicine": _("Medicine"),
    "merit": _("merit"),
    "merits": _("merits"),
    "gm": _("GM"),
    "gms": _("GMs"),
    "xp": _("XP"),
}

# What `words = "fantasy"` means in a rules file. It is English, so that a file reads the same for everyone.
FANTASY = {"medlab": "infirmary", "doctor": "healer", "medicine": "Healing"}


def as_fields(words: Mapping[str, str]) -> dict[str, str]:
    """By the names of the campaign's fields."""
    return {f"{name}_word": word for name, word in words.items()}


class ClubWords(NamedTuple):
    """A blank word is the standard one. A cache of anything worded has this in its key."""

    health: str = ""
    defence: str = ""
    medlab: str = ""
    doctor: str = ""
    medicine: str = ""
    merit: str = ""
    merits: str = ""
    gm: str = ""
    gms: str = ""
    xp: str = ""
    has_dice: bool = True

    def own(self, name: str) -> str:
        """What the club typed. A doctor's word serves for a medic too, and a blank plural adds an s."""
        typed: str = getattr(self, "doctor" if name == "medic" else name)
        singular = {"merits": self.merit, "gms": self.gm}.get(name)
        return typed or (f"{singular}s" if singular else "")


_active = ContextVar("club_words", default=ClubWords())  # noqa: B039  It is immutable.


def active() -> ClubWords:
    return _active.get()


def activate(words: ClubWords) -> None:
    _active.set(words)


@contextmanager
def override(words: ClubWords) -> Iterator[None]:
    token = _active.set(words)
    try:
        yield
    finally:
        _active.reset(token)


def word(name: str) -> str:
    return active().own(name) or str(STANDARD[name])


def label(name: str) -> str:
    """The word by itself, as a heading."""
    return capfirst(word(name))


def is_own_word(name: str) -> bool:
    return bool(active().own(name))


class _ValuesAndWords(dict[str, object]):
    def __missing__(self, key: str) -> str:
        name = key.removesuffix("_word")
        return word(name) if name.islower() else label(name.lower())


def with_words(message: StrOrPromise, /, **values: object) -> str:
    """`message % values`, where `%(merit_word)s` is the club's word, and `%(Merit_word)s` has a capital."""
    return str(message) % _ValuesAndWords(values)


def _standard_or_own(name: str, standard: StrOrPromise, own: StrOrPromise) -> str:
    return str(own if is_own_word(name) else standard)


def _dice_or_none(with_dice: StrOrPromise, without: StrOrPromise) -> str:
    return str(with_dice if active().has_dice else without)


_Lazy = Callable[..., StrPromise]
word_lazy = cast(_Lazy, lazy(word, str))
label_lazy = cast(_Lazy, lazy(label, str))
with_words_lazy = cast(_Lazy, lazy(with_words, str))
# These choose between two whole messages, each time that the result is used.
standard_or_own = cast(_Lazy, lazy(_standard_or_own, str))
dice_or_none = cast(_Lazy, lazy(_dice_or_none, str))
