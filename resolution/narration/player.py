"""An entry as one player reads it. It names nobody but a giver, and repeats no cause, reason or note."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy

from resolution.narration import arithmetic, sentences
from resolution.narration.remembering import remembered
from resolution.narration.words import isolated
from resolution.rules.commands import FigureId
from resolution.rules.outcomes import Happened
from resolution.rules.standing import Line

EVENTS = {
    Happened.HEALTH: gettext_lazy("Health %(before)d → %(after)d."),
    Happened.WOUNDS: gettext_lazy("%(attribute)s %(before)d → %(after)d."),
    Happened.FELL: gettext_lazy("You fall unconscious."),
    Happened.BLEEDS: gettext_lazy("You start to bleed."),
    Happened.WOKE: gettext_lazy("You wake."),
    Happened.DIED: gettext_lazy("You die."),
    Happened.REVIVED: gettext_lazy("You are alive after all."),
    Happened.ITEMS: gettext_lazy("%(attribute)s %(was)s → %(now)s."),
    Happened.POOL: gettext_lazy("%(attribute)s %(was)s → %(now)s."),
    Happened.AFFLICTED: gettext_lazy("New condition: %(attribute)s."),
    Happened.CURED: gettext_lazy("You are rid of: %(attribute)s."),
    Happened.SUFFERED: gettext_lazy("%(attribute)s hurts you."),
}


@remembered
def tell(line: Line, me: FigureId) -> str:
    return " ".join(filter(None, _sentences(line, me)))


def is_told(line: Line) -> bool:
    """Whether those who take part learn what was done, and not only what became of them."""
    return not line.outcome.secret and sentences.of(line.command, line.outcome).players is not None


def takes_part(line: Line, who: FigureId) -> bool:
    """An entry also names bystanders, such as a victim whose killer it knocks out."""
    return who == line.actor or who in line.command.subjects


def sees_entry(line: Line, who: FigureId) -> bool:
    felt = any(event.who == who and event.is_felt for event in line.outcome.events)
    return felt or (takes_part(line, who) and is_told(line))


def _sentences(line: Line, me: FigureId) -> Iterator[str]:
    wording = sentences.of(line.command, line.outcome)
    if wording.players and takes_part(line, me) and not line.outcome.secret:
        pattern = wording.players.actor if me == line.actor else wording.players.subject
        sums = arithmetic.for_player(line.outcome) if "%(arithmetic)s" in pattern else ""
        yield pattern % {**_facts(line), "arithmetic": sums, **wording.facts}
    for event in line.outcome.events:
        if event.who == me and event.is_felt:
            yield str(EVENTS[event.what]) % sentences.event_facts(event)


def _facts(line: Line) -> dict[str, object]:
    """Of the command's own fields, only the numbers: its text can hold a secret."""
    outcome = line.outcome
    return {
        "amount": outcome.amount,
        **{name: value for name, value in vars(line.command).items() if isinstance(value, int)},
        "thing": isolated(outcome.thing),
        "skill": isolated(outcome.skill),
    }
