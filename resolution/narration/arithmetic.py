"""How a result came about, with every number's source."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.sheet import Part, Total
from resolution.narration.words import ATTACK_VERDICTS, VERDICTS, isolated, signed
from resolution.rules.d10 import FACES, Check, Roll, Verdict
from resolution.rules.injury import CRITICAL_DAMAGE
from resolution.rules.outcomes import Outcome
from resolution.rules.tasks import Task


def sources(total: Total) -> str:
    """6 + Flak vest 1"""
    return " ".join([str(total.base), *map(_term, total.parts)])


def _term(part: Part) -> str:
    return f"{'−' if part.amount < 0 else '+'} {isolated(part.source) or _('adjustment')} {abs(part.amount)}"


def explained(total: Total) -> str:
    """7 (6 + Flak vest 1)"""
    return f"{total.value} ({sources(total)})" if total.parts else str(total.value)


def additions(check: Check, reason: str = "") -> str:
    """What is added to the die: " + Ranged 2 − 1 (smoke)"."""
    terms = [f" + {isolated(check.skill.name)} {check.level}"] if check.skill and check.level else []
    terms += [f" {_term(part)}" for part in (*check.bonuses, *check.conditions, *check.hidden_conditions)]
    if check.modifier:
        sign = "+" if check.modifier > 0 else "−"
        terms.append(f" {sign} {abs(check.modifier)} ({isolated(reason) or _('modifier')})")
    return "".join(terms)


def target(check: Check, defence: Total | None = None) -> str:
    if defence and defence.value == check.target:
        return _("Defence %(defence)s") % {"defence": explained(defence)}
    return str(check.target) if check.level else _("%(target)d (unskilled)") % {"target": check.target}


def of_roll(roll: Roll, outcome: Outcome, reason: str = "") -> str:
    """7 + Ranged 2 = 9 against Defence 7 (6 + Flak vest 1): hit, 2 damage"""
    check = roll.check
    added, total = additions(check, reason), check.total(roll.face)
    results = [str((ATTACK_VERDICTS if outcome.defence else VERDICTS)[roll.verdict])]
    if roll.turned_by:
        results.append(_("a failure turned by %(merit)s") % {"merit": isolated(roll.turned_by)})
    elif roll.face == FACES[0] and total >= check.target:
        results.append(_("as a 1 always fails"))
    elif roll.face == FACES[-1] and total < check.target:
        results.append(_("as a 10 always succeeds"))
    if outcome.damage and roll.verdict.succeeded:
        results.append(_damage(outcome.damage, outcome.amount, roll.verdict))
    return _("%(sum)s against %(target)s: %(result)s") % {
        "sum": f"{roll.face}{added} = {total}" if added else roll.face,
        "target": target(check, outcome.defence),
        "result": ", ".join(results),
    }


def _damage(damage: Total, dealt: int, verdict: Verdict) -> str:
    critical = f" + {VERDICTS[verdict]} {CRITICAL_DAMAGE}" if verdict is Verdict.CRITICAL else ""
    words = _("%(amount)d damage") % {"amount": dealt}
    return f"{words} ({sources(damage)}{critical})" if damage.parts or critical else words


def task_terms(task: Task) -> str:
    """2 attempts at 8 or less on 2D6 (INT 11, DM −3)"""
    parts = [f"{task.attribute} {task.score}"]
    if task.level is None:
        parts.append(_("untrained"))
    elif task.level == 0:
        parts.append(_("Skill-0 −1"))
    if task.dm:
        parts.append(_("DM %(dm)s") % {"dm": signed(task.dm)})
    parts += [f"{isolated(name)} {signed(dm)}" for name, dm in (*task.conditions, *task.hidden_conditions)]
    terms = ngettext(
        "%(attempts)d attempt at %(target)d or less on %(dice)dD6 (%(sources)s)",
        "%(attempts)d attempts at %(target)d or less on %(dice)dD6 (%(sources)s)",
        task.attempts,
    ) % {"attempts": task.attempts, "target": task.target, "dice": task.dice, "sources": ", ".join(parts)}
    if task.successes_needed == 1:
        return terms
    return _("%(terms)s, needing %(need)d successes") % {"terms": terms, "need": task.successes_needed}


def of_task(task: Task) -> str:
    rolls = ", ".join(f"{total} {'✓' if total <= task.target else '✗'}" for total in task.rolls)
    return f"{task_terms(task)}: {rolls}" if rolls else task_terms(task)


def of_outcome(outcome: Outcome, reason: str = "") -> str:
    if outcome.roll:
        return of_roll(outcome.roll, outcome, reason)
    return of_task(outcome.task) if outcome.task else ""


def for_player(outcome: Outcome) -> str:
    """Only the result, if a hidden condition touched it."""
    if outcome.roll and outcome.roll.check.hidden_conditions:
        return str(VERDICTS[outcome.roll.verdict])
    if (task := outcome.task) and task.hidden_conditions:
        return ngettext("%(count)d success.", "%(count)d successes.", task.successes) % {
            "count": task.successes
        }
    return of_outcome(outcome)


def stakes(task: Task) -> str:
    """What a failed push would do."""
    if task.push_failure == "nothing":
        return _("A failure only costs the attempt.")
    if task.push_failure == "lose_one" and task.successes > task.successes_needed:
        return _("A failure loses one success and ends the task, still won.")
    return _("A failure loses the task.")
