"""How a result came about, with every number's source."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.campaigns.club_words import with_words
from characters.common.text import bidi_isolated, labelled
from characters.sheets.frozen.dice import Hand
from characters.sheets.frozen.sheet import Sheet
from characters.sheets.frozen.totals import Total, TotalPart
from resolution.engine.outcomes import Outcome
from resolution.engine.rolls.checks import Check, Roll, Verdict
from resolution.engine.rolls.contests import ContestRoll, Side
from resolution.engine.rolls.tasks import Task
from resolution.engine.rulings import BabylonRulings
from resolution.narration.formatting import (
    ATTACK_VERDICTS,
    THROWS,
    VERDICTS,
    damage_words,
    dice_name,
    face_word,
    signed,
)


def sources(total: Total) -> str:
    """6 + Flak vest 1"""
    return " ".join([str(total.base), *map(_term, total.parts)])


def _term(part: TotalPart) -> str:
    # Translators: The source of a number in a sum, as in "6 + adjustment 1".
    source = bidi_isolated(part.source) or _("adjustment")
    return f"{'−' if part.amount < 0 else '+'} {source} {abs(part.amount)}"


def explained(total: Total) -> str:
    """7 (6 + Flak vest 1)"""
    return f"{total.value} ({sources(total)})" if total.parts else str(total.value)


def additions(check: Check, reason: str = "") -> str:
    """What is added to the die: " + Ranged 2 − 1 (smoke)"."""
    terms = [f" + {bidi_isolated(each.skill.name)} {each.level}" for each in check.levels if each.level]
    terms += [f" {_term(part)}" for part in (*check.bonuses, *check.conditions, *check.hidden_conditions)]
    if check.modifier:
        sign = "+" if check.modifier > 0 else "−"
        source = bidi_isolated(reason) or _("modifier")
        terms.append(f" {sign} {abs(check.modifier)} ({source})")
    return "".join(terms)


def target(check: Check, defence: Total | None = None) -> str:
    if defence and defence.value == check.target:
        return with_words(_("%(Defence_word)s %(defence)s"), defence=explained(defence))
    return str(check.target) if check.is_skilled else _("%(target)d (unskilled)") % {"target": check.target}


def needs(check: Check) -> str:
    """What the dice must show. With none, the highest target that it meets."""
    if not check.rolls:
        # Translators: Beside a skill, in a game with no dice: the highest target that it meets.
        return _("reaches %(total)d") % {"total": check.bonus}
    if check.rolls.are_hands:
        # Translators: Beside a skill: what a throw of rock-paper-scissors must be, to succeed.
        return _("win or tie") if check.verdict(Hand.TIED).succeeded else _("win only")
    if (face := check.lowest_face) is None:
        return _("out of reach")
    return str(face) if face == check.rolls.totals[-1] else _("%(face)d or more") % {"face": face}


def terms(check: Check, defence: Total | None = None) -> str:
    """Before the roll: "d10 + Ranged 2 against Defence 7". Nothing, where no number decides it."""
    if check.certain:
        return ""
    added = dice_name(check.rolls) + additions(check) if check.rolls.are_dice else _without_dice(check, "")
    pattern = (
        # Translators: sum is like "Melee 2 + 1 = 3". target is like "6" or "Defence 7".
        _("On a tie, %(sum)s against %(target)s")
        if check.rolls.are_hands
        else _("%(sum)s against %(target)s")
    )
    return pattern % {"sum": added, "target": target(check, defence)}


def roll_text(roll: Roll, outcome: Outcome, reason: str = "") -> str:
    """7 + Ranged 2 = 9 against Defence 7 (6 + Flak vest 1): hit, 2 damage"""
    check = roll.check
    added, total = additions(check, reason), check.total(roll.face)
    results = [str((ATTACK_VERDICTS if outcome.defence else VERDICTS)[roll.verdict])]
    if roll.turned_by:
        # Translators: Follows "success, ". merit is the name of what made the failure a success.
        results.append(_("a failure turned by %(merit)s") % {"merit": bidi_isolated(roll.turned_by)})
    elif check.naturals and not check.certain and roll.verdict.succeeded != (total >= check.target):
        results.append(_natural(roll))
    if outcome.damage and roll.verdict.succeeded:
        results.append(_damage(outcome.damage, outcome, roll.verdict))
    if check.certain:
        return ", ".join(results)
    if roll.face in (Hand.WON, Hand.LOST):
        return labelled(capfirst(THROWS[Hand(roll.face)]), ", ".join(results))
    rolled = f"{roll.face}{added} = {total}" if added else roll.face
    if roll.face == Hand.TIED:
        pattern = _("Throw tied, so %(sum)s against %(target)s: %(result)s")
    else:
        # Translators: As in "7 + Ranged 2 = 9 against Defence 7: hit, 2 damage".
        pattern = _("%(sum)s against %(target)s: %(result)s")
    return pattern % {
        "sum": rolled if check.rolls.are_dice else _without_dice(check, reason),
        "target": target(check, outcome.defence),
        "result": ", ".join(results),
    }


def in_brief(roll: Roll) -> str:
    """7 (success)"""
    verdict = str(VERDICTS[roll.verdict])
    return f"{face_word(roll.face)} ({verdict})" if roll.check.rolls else verdict


def _natural(roll: Roll) -> str:
    if not roll.verdict.succeeded:
        # Translators: Follows "failure, ". face is the number rolled, and "as" means because.
        return _("as a %(face)d always fails") % {"face": roll.face}
    words = (
        _("as an %(face)d always succeeds") if roll.face in (8, 18) else _("as a %(face)d always succeeds")
    )
    return words % {"face": roll.face}


def _without_dice(check: Check, reason: str, penalty: int = 0) -> str:
    """Lore 1 + 1 (a clue) = 2"""
    added, total = additions(check, reason) + _unskilled(penalty), check.bonus - penalty
    if not added.startswith(" + "):
        return f"0{added} = {total}" if added else "0"
    only_a_level = any(added == f" + {bidi_isolated(skill.name)} {total}" for skill in check.skills)
    return added.removeprefix(" + ") + ("" if only_a_level else f" = {total}")


def _unskilled(penalty: int) -> str:
    source = _("unskilled")
    return f" − {penalty} ({source})" if penalty else ""


def contest_terms(contest: ContestRoll) -> str:
    """Before the roll: "d10 + Stealth 3 against d10 + Notice 2"."""
    dice = contest.rolls
    own, other = (
        dice_name(dice) + additions(side.check) + _unskilled(side.penalty)
        if dice.are_dice
        else _side(side, "")
        for side in (contest.challenger, contest.opponent)
    )
    pattern = _("On a tie, %(sum)s against %(target)s") if dice.are_hands else _("%(sum)s against %(target)s")
    return pattern % {"sum": own, "target": other}


def contest_text(contest: ContestRoll, reason: str = "") -> str:
    """5 + Stealth 3 = 8 against 6 + Notice 2 = 8: failure, as a tie goes to the challenged"""
    own, other, result = contest.challenger, contest.opponent, str(VERDICTS[contest.verdict])
    signs = {"sign": face_word(own.face), "other_sign": face_word(other.face)}
    if contest.rolls.are_hands and contest.hand is not Hand.TIED:
        # Translators: Each is Rock, Paper or Scissors.
        thrown = _("%(sign)s against %(other_sign)s") % signs
        return labelled(thrown if contest.has_signs else capfirst(THROWS[contest.hand]), result)
    if own.total == other.total:
        result = _("failure, as equal totals go to the challenged")
    sums = {**signs, "sum": _side(own, reason), "target": _side(other, reason), "result": result}
    if contest.has_signs:
        # Translators: Both threw the same sign, so their levels decide.
        return _("%(sign)s against %(other_sign)s, so %(sum)s against %(target)s: %(result)s") % sums
    if contest.rolls.are_hands:
        return _("Throw tied, so %(sum)s against %(target)s: %(result)s") % sums
    return _("%(sum)s against %(target)s: %(result)s") % sums


def _side(side: Side, reason: str) -> str:
    if not side.check.rolls.are_dice:
        return _without_dice(side.check, reason, side.penalty)
    added = additions(side.check, reason) + _unskilled(side.penalty)
    return f"{side.face}{added} = {side.total}" if added else str(side.face)


def _damage(damage: Total, outcome: Outcome, verdict: Verdict) -> str:
    is_more = verdict is Verdict.CRITICAL and outcome.critical_damage
    critical = [TotalPart(str(VERDICTS[verdict]), outcome.critical_damage)] if is_more else []
    dealt = less_soak(Total(damage.base, (*damage.parts, *critical)), outcome.soak)
    words = damage_words(outcome.amount)
    return f"{words} ({sources(dealt)})" if dealt.parts else words


def less_soak(damage: Total, soak: TotalPart | None) -> Total:
    return Total(damage.base, (*damage.parts, TotalPart(soak.source, -soak.amount))) if soak else damage


def protection(sheet: Sheet, rulings: BabylonRulings, *, brief: bool = False) -> str:
    """Defence 7 = 6 + Nimble 1 · Mail soaks 2. With no dice, Defence does nothing and is left out."""
    defence, parts = sheet.defence_under(rulings), []
    if rulings.rolls:
        working = f" = {sources(defence)}" if defence.parts and not brief else ""
        parts.append(with_words(_("%(Defence_word)s %(defence)s"), defence=f"{defence.value}{working}"))
    if soak := sheet.soak_under(rulings):
        parts.append(
            _("%(armour)s soaks %(amount)d") % {"armour": bidi_isolated(soak.source), "amount": soak.amount}
        )
    return " · ".join(parts)


def task_terms(task: Task) -> str:
    """2 attempts at 8 or less on 2D6 (INT 11, DM −3)"""
    parts = [f"{task.attribute} {task.score}"]
    if task.level is None:
        parts.append(_("untrained"))
    elif task.level == 0:
        parts.append(_("Skill-0 −1"))
    if task.dm:
        # Translators: Traveller's dice modifier, as in "DM −3".
        parts.append(_("DM %(dm)s") % {"dm": signed(task.dm)})
    parts += [
        f"{bidi_isolated(name)} {signed(dm)}" for name, dm in (*task.conditions, *task.hidden_conditions)
    ]
    terms = ngettext(
        "%(attempts)d attempt at %(target)d or less on %(dice)dD6 (%(sources)s)",
        "%(attempts)d attempts at %(target)d or less on %(dice)dD6 (%(sources)s)",
        task.attempts,
    ) % {"attempts": task.attempts, "target": task.target, "dice": task.dice, "sources": ", ".join(parts)}
    if task.successes_needed == 1:
        return terms
    need = task.successes_needed
    needing = ngettext("needing %(need)d success", "needing %(need)d successes", need) % {"need": need}
    return f"{terms}, {needing}"


def task_text(task: Task) -> str:
    rolls = ", ".join(f"{total} {'✓' if total <= task.target else '✗'}" for total in task.rolls)
    return labelled(task_terms(task), rolls) if rolls else task_terms(task)


def outcome_text(outcome: Outcome, reason: str = "") -> str:
    if outcome.roll:
        return roll_text(outcome.roll, outcome, reason)
    if outcome.contest:
        return contest_text(outcome.contest, reason)
    return task_text(outcome.task) if outcome.task else ""


def stakes(task: Task) -> str:
    """What a failed push would do."""
    if task.push_failure == "nothing":
        return _("A failure only costs the attempt.")
    if task.push_failure == "lose_one" and task.successes > task.successes_needed:
        return _("A failure loses one success and ends the task, still won.")
    return _("A failure loses the task.")
