"""One sentence for each kind of entry. `gm.py` fills in the names."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.sheet import Fate
from resolution.rules import commands as c
from resolution.rules.d10 import Verdict
from resolution.rules.outcomes import Outcome
from resolution.rules.state import Deed, DeedKind
from resolution.rules.tasks import Task


def pattern(command: c.Command, outcome: Outcome) -> str:
    verdict, count = outcome.verdict, len(outcome.names)
    match command:
        case c.StartSession():
            return _("The session starts.")
        case c.EndSession():
            return _("The session ends.")
        case c.ReopenSession():
            return _("The session is reopened.")
        case c.Refresh():
            return (
                _("Edits in set-up reach %(everyone)s.") if count else _("The catalogue or rulings change.")
            )
        case c.Join() | c.AddNpcs():
            return ngettext("%(everyone)s joins the session.", "%(everyone)s join the session.", count)
        case c.Leave():
            return _("%(target)s leaves the session.")
        case c.Hide(hidden=hidden):
            return _("%(target)s is hidden.") if hidden else _("%(target)s is revealed.")
        case c.SkillTest() | c.Answer():
            return _test(verdict)
        case c.SimplyDone(text=text):
            return _("%(by)s needs no roll: %(text)s") if text else _("%(by)s simply succeeds at %(skill)s.")
        case c.UseMerit():
            return _("%(by)s uses %(thing)s.")
        case c.Attack():
            return _attack(verdict, outcome.thing)
        case c.Hazard(cause=cause):
            return (
                _("%(cause)s: %(amount)d damage to %(everyone)s.")
                if cause
                else _("A hazard: %(amount)d damage to %(everyone)s.")
            )
        case c.AdjustHealth(amount=amount):
            return (
                _("%(target)s gains %(size)d Health.")
                if amount > 0
                else _("%(target)s loses %(size)d Health.")
            )
        case c.FromPaper():
            return _("%(target)s is brought up to date from the paper.")
        case c.SetFate(fate=Fate.DEAD):
            return _("At 0 Health, %(target)s is dead.")
        case c.SetFate():
            return _("At 0 Health, %(target)s is only unconscious.")
        case c.DeclareKill():
            return _("%(by)s declares a kill on %(target)s.")
        case c.InterruptKill():
            return _("%(by)s is interrupted, and %(target)s lives.")
        case c.ConfirmKill() if verdict is Verdict.FAILURE:
            return _("%(by)s misses the killing blow, and %(target)s lives.")
        case c.ConfirmKill():
            return _("%(by)s kills %(target)s.")
        case c.NarrativeDeath(warned=True):
            return _("A death is ruled for %(target)s, who was warned: %(cause)s")
        case c.NarrativeDeath():
            return _("A death is ruled for %(target)s, who was not warned: %(cause)s")
        case c.FirstAid():
            return _first_aid(verdict)
        case c.Admit():
            return _("%(by)s admits %(target)s to medlab.")
        case c.ChangeDoctor():
            return _("%(by)s takes over the care of %(target)s.")
        case c.Treat() if verdict is Verdict.FAILURE:
            return _("%(by)s treats %(target)s in medlab, and fails.")
        case c.Treat():
            return _("%(by)s treats %(target)s in medlab, healing %(amount)d.")
        case c.AbandonTreatment():
            return _("The treatment of %(target)s is abandoned.")
        case c.StartFight():
            return _("%(fight)s: %(everyone)s start fighting.")
        case c.JoinFight(side=side):
            return (
                _("%(fight)s: %(everyone)s, on the side of %(side)s.")
                if side
                else _("%(fight)s draws in %(everyone)s.")
            )
        case c.LeaveFight():
            return _("%(target)s leaves the fight.")
        case c.Aim():
            return _("%(by)s goes for %(target)s.")
        case c.OtherAction():
            return _("%(by)s: %(text)s")
        case c.EndRound():
            return _("%(fight)s: round %(round)d ends.")
        case c.EndFight():
            return _("%(fight)s: it ends with round %(round)d.")
        case c.MoveGear(by=None):
            return _("%(target)s gets %(thing)s.")
        case c.MoveGear(target=None):
            return _("%(by)s loses %(thing)s.")
        case c.MoveGear():
            return _("%(thing)s passes from %(by)s to %(target)s.")
        case c.Wear(armour=armour):
            return _("%(target)s puts on %(thing)s.") if armour else _("%(target)s takes off %(thing)s.")
        case c.Note(target=target):
            return _("Note on %(target)s: %(text)s") if target else _("Note: %(text)s")
        case c.AddCondition():
            return _("%(target)s has a condition: %(condition)s.")
        case c.ClearCondition():
            return _("%(target)s is rid of a condition: %(name)s.")
        case c.StartCountdown():
            return _("A countdown starts: %(name)s, %(length)s.")
        case c.StopCountdown():
            return _("A countdown is cleared: %(thing)s.")
        case c.AskForRoll() | c.AskForTask():
            return _("A roll of %(skill)s is asked of %(everyone)s.")
        case c.CloseRequest():
            return _("A request for rolls is closed.")
        case c.CallGm(where=where):
            return _("%(by)s calls a GM: %(where)s") if where else _("%(by)s calls a GM.")
        case c.TakeCall():
            return _("A GM goes to %(by)s.")
        case c.CancelCall():
            return _("%(by)s no longer needs a GM.")
        case c.BeginTask() | c.Attempt() | c.StopTask():
            assert outcome.task
            return _task(outcome.task)
        case c.Wound(points=points, cause=cause):
            if all(each <= 0 for each in points):
                return _("%(target)s is healed: %(cause)s") if cause else _("%(target)s is healed.")
            return _("%(target)s is wounded: %(cause)s") if cause else _("%(target)s is wounded.")
        case c.Correction(undo=True):
            return _("Entry %(entry)d is undone.")
        case c.Correction(replacement=replacement):
            return _("Entry %(entry)d is amended.") if replacement else _("Entry %(entry)d is struck.")


def deed_pattern(deed: Deed) -> str:
    match deed.kind:
        case DeedKind.ATTACK:
            return _attack(deed.verdict)
        case DeedKind.FIRST_AID:
            return _first_aid(deed.verdict)
        case DeedKind.DECLARE_KILL:
            return _("%(by)s declares a kill on %(target)s.")
        case DeedKind.OTHER:
            return _("%(by)s: %(text)s")


def _test(verdict: Verdict | None) -> str:
    if verdict is Verdict.CRITICAL:
        return _("%(by)s succeeds critically at %(skill)s.")
    return (
        _("%(by)s fails at %(skill)s.") if verdict is Verdict.FAILURE else _("%(by)s succeeds at %(skill)s.")
    )


def _attack(verdict: Verdict | None, weapon: str = "") -> str:
    if verdict is Verdict.FAILURE:
        return _("%(by)s misses %(target)s with %(thing)s.") if weapon else _("%(by)s misses %(target)s.")
    if verdict is Verdict.CRITICAL:
        if weapon:
            return _("%(by)s critically hits %(target)s with %(thing)s for %(amount)d.")
        return _("%(by)s critically hits %(target)s for %(amount)d.")
    if weapon:
        return _("%(by)s hits %(target)s with %(thing)s for %(amount)d.")
    return _("%(by)s hits %(target)s for %(amount)d.")


def _first_aid(verdict: Verdict | None) -> str:
    if verdict is Verdict.FAILURE:
        return _("%(by)s tries first aid on %(target)s, and fails.")
    return _("%(by)s gives %(target)s first aid.")


def _task(task: Task) -> str:
    if not task.ended:
        return ngettext(
            "%(by)s works at %(skill)s, with %(successes)d success so far.",
            "%(by)s works at %(skill)s, with %(successes)d successes so far.",
            task.successes,
        )
    if not task.won:
        return _("%(by)s fails at %(skill)s.")
    return ngettext(
        "%(by)s succeeds at %(skill)s, with %(successes)d success.",
        "%(by)s succeeds at %(skill)s, with %(successes)d successes.",
        task.successes,
    )
