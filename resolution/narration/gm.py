"""An entry as a GM reads it: in full, with its secrets."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from resolution.engine.outcomes import Event, Happened, Outcome
from resolution.engine.replay.entries import Author, Line
from resolution.engine.rolls.checks import Verdict
from resolution.narration import arithmetic, refusals, sentences
from resolution.narration.cache import remembered
from resolution.narration.deeds import deed_words
from resolution.narration.formatting import clock, isolated, listed

EVENTS = {
    Happened.HEALTH: gettext_lazy("%(who)s: Health %(before)d → %(after)d."),
    Happened.WOUNDS: gettext_lazy("%(who)s: %(attribute)s %(before)d → %(after)d."),
    Happened.FELL: gettext_lazy("%(who)s falls unconscious."),
    Happened.BLEEDS: gettext_lazy("%(who)s starts to bleed."),
    Happened.ALREADY_MARKED: gettext_lazy(
        "%(who)s has just marked %(after)d on their phone. If that was this hit, it now counts twice."
    ),
    Happened.ALREADY_ENTERED: gettext_lazy("A GM had already entered that hit on %(who)s."),
    Happened.WOKE: gettext_lazy("%(who)s wakes."),
    Happened.DIED: gettext_lazy("%(who)s dies."),
    Happened.REVIVED: gettext_lazy("%(who)s is alive after all."),
    Happened.LAPSED: gettext_lazy("The kill that %(by)s declared on %(who)s lapses."),
    Happened.AWAITS_GM: gettext_lazy("The kill that %(by)s declared on %(who)s awaits a GM."),
    Happened.DRAWN_IN: gettext_lazy("%(who)s is drawn into the fight."),
    Happened.TASK_ENDED: gettext_lazy("%(who)s’s open task ends."),
    Happened.ITEMS: gettext_lazy("%(who)s: %(attribute)s %(was)s → %(now)s."),
    Happened.POOL: gettext_lazy("%(who)s: %(attribute)s %(was)s → %(now)s."),
    Happened.AFFLICTED: gettext_lazy("%(who)s has a condition: %(attribute)s."),
    Happened.CURED: gettext_lazy("%(who)s is rid of a condition: %(attribute)s."),
    Happened.SUFFERED: gettext_lazy("%(attribute)s deals %(who)s %(after)d damage."),
}


@dataclass(frozen=True)
class Telling:
    sentence: str
    arithmetic: str = ""
    consequences: tuple[str, ...] = ()
    verdict: Verdict | None = None

    def __str__(self) -> str:
        return " ".join(part for part in (self.sentence, self.arithmetic, *self.consequences) if part)


@remembered
def tell(line: Line) -> Telling:
    command, outcome = line.command, line.outcome
    sums = arithmetic.of_outcome(outcome, getattr(command, "reason", ""))
    die = getattr(command, "die", None)
    if sums and die and die.by_server:
        sums = _("%(arithmetic)s · rolled by the desk") % {"arithmetic": sums}
    consequences = (
        *(deed_words(deed, outcome.names) for deed in outcome.deeds),
        *(event_words(event, outcome) for event in outcome.events),
        *sentences.of(command, outcome).remarks,
        *(_("Overruled: %(rule)s.") % {"rule": refusals.rule(code, command)} for code in outcome.overruled),
    )
    if command.drafted_at:
        consequences += (_("Drafted out of range at %(time)s.") % {"time": clock(command.drafted_at)},)
    return Telling(sentence(line), sums, consequences, outcome.verdict)


def sentence(line: Line) -> str:
    wording = sentences.of(line.command, line.outcome)
    return wording.sentence % {**_facts(line), **wording.facts}


def public_sentence(line: Line) -> str:
    """For the players' recap."""
    wording = sentences.of(line.command, line.outcome)
    return (wording.public or wording.sentence) % {**_facts(line), **wording.facts}


def author_words(author: Author) -> str:
    if author.prop:
        return _("%(name)s (prop)") % {"name": isolated(author.name)}
    return isolated(author.name) or (_("the player") if author.player else _("set-up"))


def event_words(event: Event, outcome: Outcome) -> str:
    return str(EVENTS[event.what]) % {
        "who": isolated(outcome.names[event.who]),
        "by": isolated(outcome.names.get(event.by or "", "")),
        **sentences.event_facts(event),
    }


def _facts(line: Line) -> dict[str, Any]:
    command, outcome = line.command, line.outcome
    facts: dict[str, Any] = {
        name: isolated(value) if isinstance(value, str) else value for name, value in vars(command).items()
    }
    return {
        "amount": outcome.amount,
        **facts,
        "by": isolated(outcome.names.get(line.actor or "", "")),
        "target": isolated(outcome.names.get(facts.get("target") or "", "")),
        "everyone": listed(outcome.names.values()),
        "thing": isolated(outcome.thing),
        "skill": isolated(outcome.skill),
        "fight": isolated((outcome.round and outcome.round.name) or _("The fight")),
        "round": outcome.round and outcome.round.number,
    }
