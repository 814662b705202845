"""An entry as one player reads it. It names nobody but a giver, and repeats no cause, reason or note.

No roll has its arithmetic. A hidden condition would show in the sum, or by the sum's absence.
"""

from collections.abc import Iterator

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from resolution.engine.commands import FigureId
from resolution.engine.outcomes import Happened
from resolution.engine.replay.entries import Line
from resolution.engine.rolls.checks import Roll
from resolution.engine.rolls.tasks import Task
from resolution.narration import sentences
from resolution.narration.cache import remembered
from resolution.narration.formatting import VERDICTS, isolated

EVENTS = {
    Happened.HEALTH: gettext_lazy("Health %(before)d → %(after)d."),
    Happened.WOUNDS: gettext_lazy("%(attribute)s %(before)d → %(after)d."),
    Happened.FELL: gettext_lazy("You fall unconscious."),
    Happened.BLEEDS: gettext_lazy("You start to bleed."),
    Happened.ALREADY_MARKED: gettext_lazy(
        "You have just marked %(after)d yourself. If that was this hit, tell a GM."
    ),
    Happened.ALREADY_ENTERED: gettext_lazy("A GM has already entered that hit, so it counts once."),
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
        yield pattern % {**_facts(line), **wording.facts}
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
        "roll": _roll(outcome.roll) if outcome.roll else _attempts(outcome.task) if outcome.task else "",
    }


def _roll(roll: Roll) -> str:
    if roll.turned_by:
        return _("a failure turned by %(merit)s") % {"merit": isolated(roll.turned_by)}
    if not roll.check.rolls:
        return str(VERDICTS[roll.verdict])
    return _("%(result)s, on a roll of %(face)d") % {"result": VERDICTS[roll.verdict], "face": roll.face}


def _attempts(task: Task) -> str:
    return ngettext(
        "You rolled %(totals)s, for %(count)d success.",
        "You rolled %(totals)s, for %(count)d successes.",
        task.successes,
    ) % {"totals": get_text_list([str(total) for total in task.rolls], _("and")), "count": task.successes}
