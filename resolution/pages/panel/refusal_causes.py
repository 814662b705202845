"""Finding the entry that caused a refusal, such as another GM's tap a moment ago."""

from collections.abc import Callable, Mapping
from typing import Any

from resolution.engine.commands import Command, FigureId
from resolution.engine.outcomes import EventKind
from resolution.engine.refusals import Code, Refusal
from resolution.engine.replay.entries import JournalEntry
from resolution.engine.replay.timeline import Timeline
from resolution.engine.state import State
from resolution.pages.log.rows import entries_in_fight
from resolution.play.cast.rules import Leave
from resolution.play.death.rules import ConfirmKill, DeclareKill, InterruptKill
from resolution.play.fights.rules import Aim, EndFight, EndRound, JoinFight, LeaveFight, StartFight
from resolution.play.gear.rules import MoveGear
from resolution.play.healing.rules import AbandonTreatment, Admit, FirstAid, Stabilise, Treat
from resolution.play.skills.rules import Answer, UseMerit
from resolution.play.traveller.rules import Attempt

# Whether an entry could be the cause, given the figure that the refusal is about.
IsCause = Callable[[JournalEntry, FigureId | None], bool]


def _any(*kinds: type[Command]) -> IsCause:
    return lambda entry, who: isinstance(entry.command, kinds)


def _done_to(*kinds: type[Command]) -> IsCause:
    return lambda entry, who: (
        isinstance(entry.command, kinds) and getattr(entry.command, "target", None) == who
    )


def _done_by(*kinds: type[Command]) -> IsCause:
    return lambda entry, who: isinstance(entry.command, kinds) and entry.actor == who


def _has_event(*events: EventKind) -> IsCause:
    return lambda entry, who: any(each.what in events and each.who == who for each in entry.outcome.events)


def _either(*tests: IsCause) -> IsCause:
    return lambda entry, who: any(test(entry, who) for test in tests)


def _acted_in_a_round(entry: JournalEntry, who: FigureId | None) -> bool:
    return entry.actor == who and bool(entry.outcome.round) and not isinstance(entry.command, Aim)


def _spent_a_merit(entry: JournalEntry, who: FigureId | None) -> bool:
    roll = entry.outcome.roll
    return entry.actor == who and (isinstance(entry.command, UseMerit) or bool(roll and roll.turned_by))


def _lost(what: EventKind, thing: int | None) -> IsCause:
    return lambda entry, who: any(
        (each.what, each.who, each.thing) == (what, who, thing) and each.after < each.before
        for each in entry.outcome.events
    )


def _with_same_values(test: IsCause, asked: Mapping[str, Any], *names: str) -> IsCause:
    """Narrowed to the entries that named the same things as the refused tap."""
    return lambda entry, who: (
        test(entry, who) and all(getattr(entry.command, name, None) == asked.get(name) for name in names)
    )


def _was_healed(entry: JournalEntry, who: FigureId | None) -> bool:
    events = (each for each in entry.outcome.events if each.what in (EventKind.HEALTH, EventKind.WOUNDS))
    return any(each.who == who and each.after > each.before for each in events)


# A refusal that is neither here nor in `_causes_about_one_thing` cites nothing.
CAUSES: dict[Code, IsCause] = {
    Code.ACTOR_DOWN: _has_event(EventKind.FELL, EventKind.DIED),
    Code.ALREADY_ACTED: _acted_in_a_round,
    Code.ALREADY_DECLARED: _done_to(DeclareKill),
    Code.DECLARATION_OPEN: _any(DeclareKill),
    Code.FIGHT_OVER: _any(EndFight),
    Code.FIRST_AID_USED: _done_to(FirstAid),
    Code.IN_TREATMENT: _done_to(Admit),
    Code.NO_DECLARATION: _either(_done_to(InterruptKill, ConfirmKill), _has_event(EventKind.LAPSED)),
    Code.NOT_ADMITTED: _done_to(Treat, AbandonTreatment),
    Code.NOT_BLEEDING: _either(_done_to(Stabilise), _has_event(EventKind.WOKE)),
    Code.NOT_FIGHTING: _done_to(LeaveFight),
    Code.NOT_HURT: _was_healed,
    Code.NOT_PRESENT: _done_to(Leave),
    Code.OTHER_DECLARATION: _done_to(DeclareKill),
    Code.OTHER_FIGHT: _either(_any(StartFight, JoinFight), _has_event(EventKind.DRAWN_IN)),
    Code.ROUND_OPEN: _done_to(DeclareKill),
    Code.ROUND_OVER: _any(EndRound),
    Code.TARGET_DEAD: _has_event(EventKind.DIED),
    Code.TARGET_NOT_DOWN: _has_event(EventKind.WOKE, EventKind.REVIVED),
    Code.TOO_SOON: _either(_done_to(Admit, Treat), _has_event(EventKind.BLEEDS)),
}


def _causes_about_one_thing(state: State, asked: Mapping[str, Any]) -> dict[Code, IsCause]:
    """For refusals that are about one item, pool, weapon, merit or request among several."""
    attacker = state.figures.get(asked.get("by") or "")
    ammo = {weapon.id: weapon.ammo for weapon in attacker.sheet.weapons} if attacker else {}
    return {
        Code.ALREADY_CARRIED: _with_same_values(_done_to(MoveGear), asked, "weapon", "armour"),
        Code.NO_AMMO: _lost(EventKind.ITEMS, ammo.get(asked.get("weapon", 0))),
        Code.NO_USES_LEFT: _with_same_values(_spent_a_merit, asked, "merit"),
        Code.NOT_ASKED: _with_same_values(_done_by(Answer, Attempt), asked, "request", "task"),
        Code.NOT_CARRIED: _with_same_values(_done_by(MoveGear), asked, "weapon", "armour"),
        Code.NOT_ENOUGH: _either(
            _lost(EventKind.ITEMS, asked.get("item")), _lost(EventKind.POOL, asked.get("pool"))
        ),
    }


def find_cause(timeline: Timeline, refusal: Refusal, asked: Mapping[str, Any]) -> JournalEntry | None:
    """`asked` holds the values of the refused form."""
    if not (could_cause := (CAUSES | _causes_about_one_thing(timeline.state, asked)).get(refusal.code)):
        return None
    fight = asked.get("fight")
    entries = timeline.entries_about(refusal.who) if refusal.who else entries_in_fight(timeline, fight)
    return next((entry for entry in entries if could_cause(entry, refusal.who)), None)
