"""An entry as a GM reads it: in full, with its secrets."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from characters.campaigns.club_words import standard_or_own, with_words
from characters.common.text import bidi_isolated
from resolution.engine.outcomes import Event, EventKind, Outcome
from resolution.engine.replay.entries import Author, JournalEntry
from resolution.engine.rolls.checks import Verdict
from resolution.narration import arithmetic, refusals, sentences
from resolution.narration.cache import cached_words
from resolution.narration.deeds import deed_words
from resolution.narration.formatting import FACE_WORDS, and_list, clock

EVENTS = {
    EventKind.HEALTH: gettext_lazy("%(who)s: %(health_word)s %(before)d → %(after)d."),
    # Translators: attribute is STR, DEX or END, which are the same in every language.
    EventKind.WOUNDS: gettext_lazy("%(who)s: %(attribute)s %(before)d → %(after)d."),
    EventKind.FELL: gettext_lazy("%(who)s falls unconscious."),
    EventKind.BLEEDS: gettext_lazy("%(who)s starts to bleed."),
    EventKind.ALREADY_MARKED: gettext_lazy(
        "%(who)s has just marked %(after)d on their phone. If that was this hit, it now counts twice."
    ),
    EventKind.ALREADY_ENTERED: standard_or_own(
        "gm",
        gettext_lazy("A GM had already entered that hit on %(who)s."),
        gettext_lazy("That hit on %(who)s had already been entered."),
    ),
    EventKind.WOKE: gettext_lazy("%(who)s wakes."),
    EventKind.DIED: gettext_lazy("%(who)s dies."),
    EventKind.REVIVED: gettext_lazy("%(who)s is alive after all."),
    EventKind.LAPSED: gettext_lazy("The kill that %(by)s declared on %(who)s is cancelled."),
    EventKind.AWAITS_GM: standard_or_own(
        "gm",
        gettext_lazy("The kill that %(by)s declared on %(who)s awaits a GM."),
        gettext_lazy("The kill that %(by)s declared on %(who)s awaits a ruling."),
    ),
    EventKind.CHALLENGE_LAPSED: gettext_lazy("The challenge that %(who)s made lapses."),
    EventKind.ANSWER_NOT_NEEDED: gettext_lazy("%(who)s need not answer."),
    EventKind.DRAWN_IN: gettext_lazy("%(who)s is drawn into the fight."),
    EventKind.TASK_ENDED: gettext_lazy("%(who)s’s open task ends."),
    # Translators: attribute is the name of an item or a pool. was and now are numbers.
    EventKind.ITEMS: gettext_lazy("%(who)s: %(attribute)s %(was)s → %(now)s."),
    EventKind.POOL: gettext_lazy("%(who)s: %(attribute)s %(was)s → %(now)s."),
    EventKind.AFFLICTED: gettext_lazy("%(who)s has a condition: %(attribute)s."),
    EventKind.CURED: gettext_lazy("%(who)s is rid of a condition: %(attribute)s."),
}


@dataclass(frozen=True)
class EntryText:
    sentence: str
    arithmetic: str = ""
    consequences: tuple[str, ...] = ()
    verdict: Verdict | None = None

    def __str__(self) -> str:
        return " ".join(part for part in (self.sentence, self.arithmetic, *self.consequences) if part)


@cached_words
def describe(entry: JournalEntry) -> EntryText:
    command, outcome = entry.command, entry.outcome
    sums = arithmetic.outcome_text(outcome, getattr(command, "reason", ""))
    die = getattr(command, "die", None)
    # A contest says for which side.
    if sums and die and die.by_server and not outcome.contest:
        is_thrown = die.face in FACE_WORDS
        by_desk = (
            _("%(arithmetic)s · thrown by the desk")
            if is_thrown
            else _("%(arithmetic)s · rolled by the desk")
        )
        sums = by_desk % {"arithmetic": sums}
    consequences = (
        *(deed_words(deed, outcome.names) for deed in outcome.deeds),
        *(event_words(event, outcome) for event in outcome.events),
        *sentences.for_command(command, outcome).remarks,
        # Translators: rule is a short phrase, such as "one action a round".
        *(_("Overruled: %(rule)s.") % {"rule": refusals.rule(code, command)} for code in outcome.overruled),
    )
    if command.drafted_at:
        consequences += (_("Noted while offline at %(time)s.") % {"time": clock(command.drafted_at)},)
    return EntryText(sentence(entry), sums, consequences, outcome.verdict)


def sentence(entry: JournalEntry) -> str:
    wording = sentences.for_command(entry.command, entry.outcome)
    return with_words(wording.sentence, **{**_facts(entry), **wording.facts})


def public_sentence(entry: JournalEntry) -> str:
    """For the players' recap."""
    wording = sentences.for_command(entry.command, entry.outcome)
    return with_words(wording.public or wording.sentence, **{**_facts(entry), **wording.facts})


def author_words(author: Author) -> str:
    """To stand alone, never in a sentence."""
    if author.prop:
        # Translators: A device in the game that made an entry.
        return _("%(name)s (prop)") % {"name": bidi_isolated(author.name)}
    # Translators: Who made an entry. It stands alone.
    return bidi_isolated(author.name) or (_("the player") if author.player else _("the desk"))


def event_words(event: Event, outcome: Outcome) -> str:
    if event.what is EventKind.SUFFERED:
        pattern: StrOrPromise = ngettext(
            # Translators: attribute is the name of a condition.
            "%(attribute)s deals %(who)s %(after)d damage.",
            "%(attribute)s deals %(who)s %(after)d damage.",
            event.after,
        )
    else:
        pattern = EVENTS[event.what]
    return with_words(
        pattern,
        who=bidi_isolated(outcome.names[event.who]),
        by=bidi_isolated(outcome.names.get(event.by or "", "")),
        **sentences.event_facts(event),
    )


def _facts(entry: JournalEntry) -> dict[str, Any]:
    command, outcome = entry.command, entry.outcome
    facts: dict[str, Any] = {
        name: bidi_isolated(value) if isinstance(value, str) else value
        for name, value in vars(command).items()
    }
    return {
        "amount": outcome.amount,
        **facts,
        "by": bidi_isolated(outcome.names.get(entry.actor or "", "")),
        "target": bidi_isolated(outcome.names.get(facts.get("target") or "", "")),
        "everyone": and_list(outcome.names.values()),
        "thing": bidi_isolated(outcome.thing),
        "skill": bidi_isolated(outcome.skill),
        "fight": bidi_isolated((outcome.round and outcome.round.name) or _("The fight")),
        "round": outcome.round and outcome.round.number,
    }
