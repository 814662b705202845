"""An entry as one character lived it. It names nobody else, so it repeats no cause, reason or note."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from resolution.narration import arithmetic
from resolution.narration.words import VERDICTS, isolated
from resolution.rules import commands as c
from resolution.rules.d10 import Verdict
from resolution.rules.outcomes import Happened, Outcome
from resolution.rules.standing import Line
from resolution.sight import is_told, takes_part

EVENTS = {
    Happened.HEALTH: gettext_lazy("Health %(before)d → %(after)d."),
    Happened.WOUNDS: gettext_lazy("%(attribute)s %(before)d → %(after)d."),
    Happened.FELL: gettext_lazy("You fall unconscious."),
    Happened.WOKE: gettext_lazy("You wake."),
    Happened.DIED: gettext_lazy("You die."),
    Happened.REVIVED: gettext_lazy("You are alive after all."),
}


def tell(line: Line, me: c.FigureId) -> str:
    return " ".join(filter(None, _sentences(line, me)))


def _sentences(line: Line, me: c.FigureId) -> Iterator[str]:
    command, outcome = line.command, line.outcome
    if is_told(line) and takes_part(line, me):
        yield (_did if me == line.actor else _underwent)(command, outcome)
    for event in outcome.events:
        if event.who == me and event.what.is_felt:
            yield str(EVENTS[event.what]) % {
                "before": event.before,
                "after": event.after,
                "attribute": event.attribute,
            }


def _did(command: c.Command, outcome: Outcome) -> str:
    roll, task, thing = outcome.roll, outcome.task, {"thing": isolated(outcome.thing)}
    failed = outcome.verdict is Verdict.FAILURE
    match command:
        case c.SkillTest() | c.Answer() if roll and roll.check.skill:
            return f"{isolated(roll.check.skill.name)}: {arithmetic.of_roll(roll, outcome)}."
        case c.BeginTask() | c.Attempt() | c.StopTask() if task:
            result = VERDICTS[task.verdict] if task.ended else _("under way")
            return f"{isolated(task.skill)}, {result}. {arithmetic.of_task(task)}"
        case c.SimplyDone():
            return _("You succeed without a roll.")
        case c.UseMerit():
            return _("You use %(thing)s.") % thing
        # No arithmetic, which would give away the other's Defence.
        case c.Attack() if failed:
            return _("You attack, and miss.")
        case c.Attack():
            return _("You attack, and hit for %(amount)d.") % {"amount": outcome.amount}
        case c.DeclareKill():
            return _("You declare a kill.")
        case c.InterruptKill():
            return _("Your kill is interrupted.")
        case c.ConfirmKill():
            return _("Your killing blow misses.") if failed else _("Your kill is confirmed.")
        case c.FirstAid():
            return _("Your first aid fails.") if failed else _("You give first aid.")
        case c.Admit():
            return _("You admit a patient to medlab.")
        case c.Treat():
            return _("Your treatment of a patient fails.") if failed else _("You treat a patient.")
        case c.MoveGear():
            return _("You no longer have %(thing)s.") % thing
    return ""


def _underwent(command: c.Command, outcome: Outcome) -> str:
    thing, failed = {"thing": isolated(outcome.thing)}, outcome.verdict is Verdict.FAILURE
    match command:
        case c.Attack():
            return _("An attack misses you.") if failed else _("You are hit.")
        case c.Hazard():
            return _("A hazard hurts you.")
        case c.DeclareKill():
            return _("Someone starts to kill you.")
        case c.InterruptKill():
            return _("The killing is interrupted.")
        case c.ConfirmKill():
            return _("The killing blow misses.") if failed else _("The killing blow lands.")
        case c.FirstAid():
            return _("First aid is tried on you, and fails.") if failed else _("You are given first aid.")
        case c.Admit():
            return _("You are admitted to medlab.")
        case c.Treat():
            return _("Your treatment in medlab fails.") if failed else _("You are treated in medlab.")
        case c.AbandonTreatment():
            return _("Your treatment is abandoned.")
        case c.MoveGear():
            return _("You get %(thing)s.") % thing
        case c.Wear(armour=armour):
            return (_("You put on %(thing)s.") if armour else _("You take off %(thing)s.")) % thing
        case c.AddCondition(condition=condition):
            return _("New condition: %(name)s.") % {"name": isolated(condition.name)}
        case c.ClearCondition(name=name):
            return _("You are rid of: %(name)s.") % {"name": isolated(name)}
    return ""
