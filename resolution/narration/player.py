"""An entry as one player reads it. It names nobody but a giver or the other side of a challenge.

It repeats no cause, reason or note. No roll has its arithmetic.
A hidden condition would show in the sum, or by the sum's absence.
"""

from collections.abc import Iterator

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from characters.campaigns.club_words import standard_or_own, with_words
from characters.common.text import bidi_isolated
from characters.sheets.frozen.dice import Hand
from resolution.engine.commands import FigureId
from resolution.engine.outcomes import EventKind
from resolution.engine.replay.entries import JournalEntry
from resolution.engine.rolls.checks import Roll
from resolution.engine.rolls.tasks import Task
from resolution.narration import sentences
from resolution.narration.cache import cached_words
from resolution.narration.formatting import THROWS, VERDICTS

EVENTS = {
    EventKind.HEALTH: gettext_lazy("%(Health_word)s %(before)d → %(after)d."),
    EventKind.WOUNDS: gettext_lazy("%(attribute)s %(before)d → %(after)d."),
    EventKind.FELL: gettext_lazy("You fall unconscious."),
    EventKind.BLEEDS: gettext_lazy("You start to bleed."),
    EventKind.ALREADY_MARKED: standard_or_own(
        "gm",
        gettext_lazy("You have just marked %(after)d yourself. If that was this hit, tell a GM."),
        gettext_lazy("You have just marked %(after)d yourself. If that was this hit, tell the desk."),
    ),
    EventKind.ALREADY_ENTERED: standard_or_own(
        "gm",
        gettext_lazy("A GM has already entered that hit, so it counts once."),
        gettext_lazy("That hit has already been entered, so it counts once."),
    ),
    EventKind.WOKE: gettext_lazy("You wake."),
    EventKind.DIED: gettext_lazy("You die."),
    EventKind.REVIVED: gettext_lazy("You are alive after all."),
    EventKind.CHALLENGE_LAPSED: gettext_lazy("Your challenge has lapsed."),
    EventKind.ANSWER_NOT_NEEDED: gettext_lazy("The challenge to you has lapsed."),
    EventKind.ITEMS: gettext_lazy("%(attribute)s %(was)s → %(now)s."),
    EventKind.POOL: gettext_lazy("%(attribute)s %(was)s → %(now)s."),
    EventKind.AFFLICTED: gettext_lazy("New condition: %(attribute)s."),
    EventKind.CURED: gettext_lazy("You are rid of: %(attribute)s."),
    # Translators: attribute is the name of a condition.
    EventKind.SUFFERED: gettext_lazy("%(attribute)s hurts you."),
}


@cached_words
def describe(entry: JournalEntry, me: FigureId) -> str:
    return " ".join(filter(None, _sentences(entry, me)))


def is_told(entry: JournalEntry) -> bool:
    """Whether those who take part learn what was done, and not only what became of them."""
    return not entry.outcome.secret and bool(sentences.for_command(entry.command, entry.outcome).players)


def takes_part(entry: JournalEntry, who: FigureId) -> bool:
    """An entry also names bystanders, such as a victim whose killer it knocks out."""
    return who == entry.actor or who in entry.command.subjects


def sees_entry(entry: JournalEntry, who: FigureId) -> bool:
    felt = any(event.who == who and event.is_felt for event in entry.outcome.events)
    return felt or (takes_part(entry, who) and is_told(entry))


def _sentences(entry: JournalEntry, me: FigureId) -> Iterator[str]:
    wording = sentences.for_command(entry.command, entry.outcome)
    if wording.players and takes_part(entry, me) and not entry.outcome.secret:
        pattern = wording.players.actor if me == entry.actor else wording.players.subject
        yield with_words(pattern, **{**_facts(entry), **wording.facts})
    for event in entry.outcome.events:
        if event.who == me and event.is_felt:
            yield with_words(EVENTS[event.what], **sentences.event_facts(event))


def _facts(entry: JournalEntry) -> dict[str, object]:
    """Of the command's own fields, only the numbers: its text can hold a secret."""
    outcome = entry.outcome
    return {
        "amount": outcome.amount,
        **{name: value for name, value in vars(entry.command).items() if isinstance(value, int)},
        "thing": bidi_isolated(outcome.thing),
        "skill": bidi_isolated(outcome.skill),
        "roll": _roll(outcome.roll) if outcome.roll else _attempts(outcome.task) if outcome.task else "",
    }


def _roll(roll: Roll) -> str:
    if roll.turned_by:
        # Translators: Follows a skill's name and a colon. merit is the name of what did it.
        return _("a failure made a success by %(merit)s") % {"merit": bidi_isolated(roll.turned_by)}
    if not roll.check.rolls:
        return str(VERDICTS[roll.verdict])
    if roll.check.rolls.are_hands:
        return f"{VERDICTS[roll.verdict]} ({THROWS[Hand(roll.face)]})"
    # Translators: Follows a skill's name and a colon. result is "success", "failure" or "critical".
    return _("%(result)s, on a roll of %(face)d") % {"result": VERDICTS[roll.verdict], "face": roll.face}


def _attempts(task: Task) -> str:
    return ngettext(
        "You rolled %(totals)s, for %(count)d success.",
        "You rolled %(totals)s, for %(count)d successes.",
        task.successes,
    ) % {"totals": get_text_list([str(total) for total in task.rolls], _("and")), "count": task.successes}
