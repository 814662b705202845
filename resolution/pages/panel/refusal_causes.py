"""The entry that a refusal comes from: often another GM's tap, a moment ago."""

from collections.abc import Callable, Mapping
from typing import Any

from resolution.engine.commands import Command, FigureId
from resolution.engine.outcomes import Happened
from resolution.engine.refusals import Code, Refusal
from resolution.engine.replay.entries import Line
from resolution.engine.replay.timeline import Timeline
from resolution.engine.state import State
from resolution.pages.log.rows import story_of_fight
from resolution.play.cast.rules import Leave
from resolution.play.death.rules import ConfirmKill, DeclareKill, InterruptKill
from resolution.play.fights.rules import Aim, EndFight, EndRound, JoinFight, LeaveFight, StartFight
from resolution.play.gear.rules import MoveGear
from resolution.play.healing.rules import AbandonTreatment, Admit, FirstAid, Stabilise, Treat
from resolution.play.skills.rules import Answer, UseMerit
from resolution.play.traveller.rules import Attempt

# Whether an entry could be the cause, given the figure that the refusal is about.
Test = Callable[[Line, FigureId | None], bool]


def _any(*kinds: type[Command]) -> Test:
    return lambda line, who: isinstance(line.command, kinds)


def _done_to(*kinds: type[Command]) -> Test:
    return lambda line, who: isinstance(line.command, kinds) and getattr(line.command, "target", None) == who


def _done_by(*kinds: type[Command]) -> Test:
    return lambda line, who: isinstance(line.command, kinds) and line.actor == who


def _befell(*events: Happened) -> Test:
    return lambda line, who: any(each.what in events and each.who == who for each in line.outcome.events)


def _either(*tests: Test) -> Test:
    return lambda line, who: any(test(line, who) for test in tests)


def _acted_in_a_round(line: Line, who: FigureId | None) -> bool:
    return line.actor == who and bool(line.outcome.round) and not isinstance(line.command, Aim)


def _spent_a_merit(line: Line, who: FigureId | None) -> bool:
    roll = line.outcome.roll
    return line.actor == who and (isinstance(line.command, UseMerit) or bool(roll and roll.turned_by))


def _lost(what: Happened, thing: int | None) -> Test:
    return lambda line, who: any(
        (each.what, each.who, each.thing) == (what, who, thing) and each.after < each.before
        for each in line.outcome.events
    )


def _naming(test: Test, asked: Mapping[str, Any], *names: str) -> Test:
    """Narrowed to the entries that named the same things as the refused tap."""
    return lambda line, who: (
        test(line, who) and all(getattr(line.command, name, None) == asked.get(name) for name in names)
    )


def _was_healed(line: Line, who: FigureId | None) -> bool:
    events = (each for each in line.outcome.events if each.what in (Happened.HEALTH, Happened.WOUNDS))
    return any(each.who == who and each.after > each.before for each in events)


# A refusal that is neither here nor in `_tests_of_things` cites nothing.
TESTS: dict[Code, Test] = {
    Code.ACTOR_DOWN: _befell(Happened.FELL, Happened.DIED),
    Code.ALREADY_ACTED: _acted_in_a_round,
    Code.ALREADY_DECLARED: _done_to(DeclareKill),
    Code.DECLARATION_OPEN: _any(DeclareKill),
    Code.FIGHT_OVER: _any(EndFight),
    Code.FIRST_AID_USED: _done_to(FirstAid),
    Code.IN_TREATMENT: _done_to(Admit),
    Code.NO_DECLARATION: _either(_done_to(InterruptKill, ConfirmKill), _befell(Happened.LAPSED)),
    Code.NOT_ADMITTED: _done_to(Treat, AbandonTreatment),
    Code.NOT_BLEEDING: _either(_done_to(Stabilise), _befell(Happened.WOKE)),
    Code.NOT_FIGHTING: _done_to(LeaveFight),
    Code.NOT_HURT: _was_healed,
    Code.NOT_PRESENT: _done_to(Leave),
    Code.OTHER_DECLARATION: _done_to(DeclareKill),
    Code.OTHER_FIGHT: _either(_any(StartFight, JoinFight), _befell(Happened.DRAWN_IN)),
    Code.ROUND_OPEN: _done_to(DeclareKill),
    Code.ROUND_OVER: _any(EndRound),
    Code.TARGET_DEAD: _befell(Happened.DIED),
    Code.TARGET_NOT_DOWN: _befell(Happened.WOKE, Happened.REVIVED),
    Code.TOO_SOON: _either(_done_to(Admit, Treat), _befell(Happened.BLEEDS)),
}


def _tests_of_things(state: State, asked: Mapping[str, Any]) -> dict[Code, Test]:
    """For refusals that are about one item, pool, weapon, merit or request among several."""
    attacker = state.figures.get(asked.get("by") or "")
    ammo = {weapon.id: weapon.ammo for weapon in attacker.sheet.weapons} if attacker else {}
    return {
        Code.ALREADY_CARRIED: _naming(_done_to(MoveGear), asked, "weapon", "armour"),
        Code.NO_AMMO: _lost(Happened.ITEMS, ammo.get(asked.get("weapon", 0))),
        Code.NO_USES_LEFT: _naming(_spent_a_merit, asked, "merit"),
        Code.NOT_ASKED: _naming(_done_by(Answer, Attempt), asked, "request", "task"),
        Code.NOT_CARRIED: _naming(_done_by(MoveGear), asked, "weapon", "armour"),
        Code.NOT_ENOUGH: _either(
            _lost(Happened.ITEMS, asked.get("item")), _lost(Happened.POOL, asked.get("pool"))
        ),
    }


def of_refusal(timeline: Timeline, refusal: Refusal, asked: Mapping[str, Any]) -> Line | None:
    """`asked` holds the values of the refused form."""
    if not (could_cause := (TESTS | _tests_of_things(timeline.state, asked)).get(refusal.code)):
        return None
    fight = asked.get("fight")
    lines = timeline.story_of(refusal.who) if refusal.who else story_of_fight(timeline, fight)
    return next((line for line in lines if could_cause(line, refusal.who)), None)
