"""Helpers for names, lists and numbers in sentences."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from fractions import Fraction

from django.utils import timezone
from django.utils.formats import date_format, number_format, time_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from characters.common.text import bidi_isolated, format_thousands
from characters.sheets.frozen.catalogue import Catalogue
from characters.sheets.frozen.dice import Dice, Hand, Sign
from resolution.engine.rolls.checks import Verdict
from resolution.engine.state import Status

STATUSES = {
    Status.CONSCIOUS: gettext_lazy("conscious"),
    Status.UNCONSCIOUS: gettext_lazy("unconscious"),
    Status.DEAD: gettext_lazy("dead"),
}
VERDICTS = {
    Verdict.FAILURE: gettext_lazy("failure"),
    Verdict.SUCCESS: gettext_lazy("success"),
    # Translators: A critical success. It stands alone, as on a die's face.
    Verdict.CRITICAL: gettext_lazy("critical"),
}
ATTACK_VERDICTS = {
    **VERDICTS,
    # Translators: The result of an attack. It stands alone, as on a die's face.
    Verdict.FAILURE: gettext_lazy("miss"),
    # Translators: The result of an attack. It stands alone, as on a die's face.
    Verdict.SUCCESS: gettext_lazy("hit"),
}
FACE_WORDS: dict[int, StrOrPromise] = {
    Hand.WON: pgettext_lazy("rock-paper-scissors", "Won"),
    Hand.TIED: pgettext_lazy("rock-paper-scissors", "Tied"),
    Hand.LOST: pgettext_lazy("rock-paper-scissors", "Lost"),
    Sign.ROCK: pgettext_lazy("rock-paper-scissors", "Rock"),
    Sign.PAPER: pgettext_lazy("rock-paper-scissors", "Paper"),
    Sign.SCISSORS: pgettext_lazy("rock-paper-scissors", "Scissors"),
}
THROWS = {
    # Translators: How a throw of rock-paper-scissors went.
    Hand.WON: gettext_lazy("throw won"),
    Hand.TIED: gettext_lazy("throw tied"),
    Hand.LOST: gettext_lazy("throw lost"),
}
NAMES_IN_FULL = 6


def face_word(face: int) -> str:
    """The number, or a word such as "Won"."""
    return str(FACE_WORDS.get(face, face))


def dice_name(dice: Dice) -> str:
    # Translators: One die, such as d10, or several, such as 2D6.
    pattern = _("d%(sides)d") if dice.count == 1 else _("%(count)dD%(sides)d")
    return pattern % {"count": dice.count, "sides": dice.sides}


def damage_words(amount: int) -> str:
    return ngettext("%(amount)d damage", "%(amount)d damage", amount) % {"amount": amount}


def and_list(names: Iterable[str]) -> str:
    shown = [bidi_isolated(name) for name in names]
    if len(shown) > NAMES_IN_FULL:
        count = len(shown) - NAMES_IN_FULL + 1
        # Translators: The end of a list of characters, as in "Ana, Bo and 3 others".
        others = ngettext("%(count)d other", "%(count)d others", count) % {"count": count}
        shown[NAMES_IN_FULL - 1 :] = [others]
    return str(get_text_list(list(shown), _("and")))


def or_list(names: Iterable[str]) -> str:
    return str(get_text_list([bidi_isolated(name) for name in names if name], _("or")))


def with_second(skills: str, second: str) -> str:
    """Social + Command"""
    return f"{skills} + {bidi_isolated(second)}" if second else skills


def asked_skills(catalogue: Catalogue, offered: Iterable[int], second: int | None) -> str:
    """What a request for a roll names."""
    added = catalogue.skills.get(second or 0)
    either = or_list(skill.name for skill in catalogue.skills_among(offered))
    return with_second(either, added.name if added else "")


def initials(name: str) -> str:
    letters = [word[0] for word in name.split() if word[0].isalnum()] or [name[:1]]
    return "".join(letters[:1] + letters[1:][-1:]).upper()


def with_full_stop(sentence: str) -> str:
    """A sentence that ends in a cause or a note may lack one, because a GM typed its end."""
    return f"{sentence}." if sentence[-1].isalnum() else sentence


def clock(at: datetime, *, seconds: bool = False) -> str:
    return time_format(timezone.localtime(at), "TIME_WITH_SECONDS" if seconds else "TIME_FORMAT")


def day_and_time(at: datetime) -> str:
    """As in "Saturday 30 January, 19:00". It has its year if that could be mistaken."""
    is_near = abs(at - timezone.now()) < timedelta(days=180)
    return date_format(timezone.localtime(at), "WEEKDAY_DAY_TIME" if is_near else "WEEKDAY_DATETIME")


def day_time_and_zone(at: datetime) -> str:
    """For text that is read where the reader's own time can't be added."""
    zone = timezone.localtime(at).tzname() or ""
    # Many zones have no letters, only an offset such as -03.
    return f"{day_and_time(at)} ({zone if zone.isalpha() else f'UTC{zone}'})"


def spans_days(span: tuple[datetime, datetime]) -> bool:
    return timezone.localdate(span[0]) != timezone.localdate(span[1])


def clock_in(at: datetime, span: tuple[datetime, datetime]) -> str:
    """A time in a session, with as much of its date as tells the session's days apart."""
    if not spans_days(span):
        return clock(at)
    is_within_a_week = (span[1] - span[0]).days < 6
    return date_format(
        timezone.localtime(at), "SHORT_WEEKDAY_TIME" if is_within_a_week else "SHORT_WEEKDAY_DAY_TIME"
    )


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(0, round(seconds)), 60))


def with_count(count: int, name: str) -> str:
    """3 × Stim pack"""
    return f"{format_thousands(count)} × {bidi_isolated(name)}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def signed_count(number: int) -> str:
    """+1,000"""
    return f"{'−' if number < 0 else '+'}{format_thousands(abs(number))}"


def percent(chance: Fraction) -> str:
    """Only an exact 0 or 1 is shown as 0% or 100%."""
    tenths = round(chance * 1000)
    if tenths == 0 < chance:
        return f"<{_percentage(0.1)}"
    return f">{_percentage(99.9)}" if tenths == 1000 and chance < 1 else _percentage(tenths / 10)


def rough_percent(chance: Fraction) -> str:
    """For an estimate, which is never certain."""
    whole = round(chance * 100)
    return ("<" if whole < 1 else ">" if whole > 99 else "") + _percentage(min(max(whole, 1), 99))


def _percentage(number: float) -> str:
    # Translators: A percentage. Add a no-break space before the sign if your language has one.
    return _("%(number)s%%") % {"number": number_format(f"{number:g}")}
