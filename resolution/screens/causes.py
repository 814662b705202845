"""The entry that a refusal comes from: often another GM's tap, a moment ago."""

from collections.abc import Callable

from resolution.rules import commands as c
from resolution.rules.outcomes import Happened
from resolution.rules.refusals import Code, Refusal
from resolution.rules.replay import Timeline
from resolution.rules.standing import Line
from resolution.screens import log

# Whether an entry could be the cause, given the figure that the refusal is about.
Test = Callable[[Line, c.FigureId | None], bool]


def _any(*kinds: type[c.Command]) -> Test:
    return lambda line, who: isinstance(line.command, kinds)


def _done_to(*kinds: type[c.Command]) -> Test:
    return lambda line, who: isinstance(line.command, kinds) and getattr(line.command, "target", None) == who


def _done_by(*kinds: type[c.Command]) -> Test:
    return lambda line, who: isinstance(line.command, kinds) and line.actor == who


def _befell(*events: Happened) -> Test:
    return lambda line, who: any(each.what in events and each.who == who for each in line.outcome.events)


def _either(*tests: Test) -> Test:
    return lambda line, who: any(test(line, who) for test in tests)


def _acted_in_a_round(line: Line, who: c.FigureId | None) -> bool:
    return line.actor == who and bool(line.outcome.round) and not isinstance(line.command, c.Aim)


def _spent_a_merit(line: Line, who: c.FigureId | None) -> bool:
    roll = line.outcome.roll
    return line.actor == who and (isinstance(line.command, c.UseMerit) or bool(roll and roll.turned_by))


def _lost_supplies(line: Line, who: c.FigureId | None) -> bool:
    events = (each for each in line.outcome.events if each.what in (Happened.ITEMS, Happened.POOL))
    return any(each.who == who and each.after < each.before for each in events)


def _was_healed(line: Line, who: c.FigureId | None) -> bool:
    events = (each for each in line.outcome.events if each.what in (Happened.HEALTH, Happened.WOUNDS))
    return any(each.who == who and each.after > each.before for each in events)


# A refusal that is not here cites nothing.
TESTS: dict[Code, Test] = {
    Code.ACTOR_DOWN: _befell(Happened.FELL, Happened.DIED),
    Code.ALREADY_ACTED: _acted_in_a_round,
    Code.ALREADY_CARRIED: _done_to(c.MoveGear),
    Code.ALREADY_DECLARED: _done_to(c.DeclareKill),
    Code.DECLARATION_OPEN: _any(c.DeclareKill),
    Code.FIGHT_OVER: _any(c.EndFight),
    Code.FIRST_AID_USED: _done_to(c.FirstAid),
    Code.IN_TREATMENT: _done_to(c.Admit),
    Code.NO_AMMO: _lost_supplies,
    Code.NO_DECLARATION: _either(_done_to(c.InterruptKill, c.ConfirmKill), _befell(Happened.LAPSED)),
    Code.NO_USES_LEFT: _spent_a_merit,
    Code.NOT_ADMITTED: _done_to(c.Treat, c.AbandonTreatment),
    Code.NOT_ASKED: _done_by(c.Answer, c.Attempt),
    Code.NOT_BLEEDING: _either(_done_to(c.Stabilise), _befell(Happened.WOKE)),
    Code.NOT_CARRIED: _done_by(c.MoveGear),
    Code.NOT_ENOUGH: _lost_supplies,
    Code.NOT_FIGHTING: _done_to(c.LeaveFight),
    Code.NOT_HURT: _was_healed,
    Code.NOT_PRESENT: _done_to(c.Leave),
    Code.OTHER_DECLARATION: _done_to(c.DeclareKill),
    Code.OTHER_FIGHT: _either(_any(c.StartFight, c.JoinFight), _befell(Happened.DRAWN_IN)),
    Code.ROUND_OPEN: _done_to(c.DeclareKill),
    Code.ROUND_OVER: _any(c.EndRound),
    Code.TARGET_DEAD: _befell(Happened.DIED),
    Code.TARGET_NOT_DOWN: _befell(Happened.WOKE, Happened.REVIVED),
    Code.TOO_SOON: _either(_done_to(c.Admit, c.Treat), _befell(Happened.BLEEDS)),
}


def of_refusal(timeline: Timeline, refusal: Refusal, fight: int | None) -> Line | None:
    if not (could_cause := TESTS.get(refusal.code)):
        return None
    lines = timeline.story_of(refusal.who) if refusal.who else log.story_of_fight(timeline, fight)
    return next((line for line in lines if could_cause(line, refusal.who)), None)
