"""What extras were given, and still have. When the session ends, a GM says what becomes of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from hashlib import sha256
from typing import NamedTuple

from characters.sheets.frozen.sheet import MAX_COUNT, Sheet
from resolution.engine.commands import FigureId
from resolution.engine.outcomes import EventKind
from resolution.engine.replay.entries import JournalEntry
from resolution.engine.replay.timeline import Timeline
from resolution.engine.state import Figure
from resolution.play.gear.rules import MoveGear
from resolution.play.items.rules import MoveItem
from resolution.play.sessions.rules import Refresh


class LeftoverChoice(StrEnum):
    BACK = auto()
    GONE = auto()
    KEEP = auto()


class Possession(NamedTuple):
    kind: str
    """The commands' name for it: item, weapon or armour."""
    id: int

    def held_by(self, sheet: Sheet) -> int:
        if self.kind == "item":
            return sheet.count(self.id)
        return sum(each.id == self.id for each in (sheet.weapons if self.kind == "weapon" else sheet.armour))


@dataclass(frozen=True, slots=True)
class GivenStack:
    thing: Possession
    name: str
    count: int
    owner: FigureId | None
    """Its last holder who is not an extra. None if nobody can take it back."""
    secret: bool


@dataclass(frozen=True, slots=True)
class Leftovers:
    extra: Figure
    lots: tuple[GivenStack, ...]

    @property
    def key(self) -> str:
        """A digest of the extra and what they hold, so that a choice made on an old page is not used."""
        return sha256(repr((self.extra.id, self.lots)).encode()).hexdigest()[:16]

    def moves(self, choice: LeftoverChoice) -> Iterator[MoveItem | MoveGear]:
        for lot in () if choice is LeftoverChoice.KEEP else self.lots:
            thing = {lot.thing.kind: lot.thing.id, "count": lot.count}
            move = MoveItem(item=lot.thing.id) if lot.thing.kind == "item" else MoveGear()
            target = lot.owner if choice is LeftoverChoice.BACK else None
            yield move.with_changes(by=self.extra.id, target=target, secret=lot.secret, at_end=True, **thing)


def find(timeline: Timeline) -> list[Leftovers]:
    state, ledger = timeline.state, _StackTracker(timeline.state.figures)
    for entry in timeline.active_entries():
        ledger.read(entry)
    found = []
    promised: Counter[tuple[FigureId, Possession]] = Counter()
    for extra in (figure for figure in state.figures.values() if figure.is_extra):
        counts: Counter[GivenStack] = Counter()
        for lot in ledger.still_held(extra):
            if lot.thing.kind == "item" and lot.thing.id not in state.catalogue.items:
                continue
            owner = lot.owner
            if owner:
                would_have = lot.thing.held_by(state.figures[owner].sheet) + promised[owner, lot.thing]
                # Nobody carries two of one weapon or armour.
                if would_have + lot.count > (MAX_COUNT if lot.thing.kind == "item" else 1):
                    owner = None
                else:
                    promised[owner, lot.thing] += lot.count
            counts[replace(lot, owner=owner, count=0)] += lot.count
        if counts:
            found.append(Leftovers(extra, tuple(replace(lot, count=n) for lot, n in counts.items())))
    return found


class _StackTracker:
    """What each extra was given, oldest first. They spend the newest first, and their own items last."""

    def __init__(self, figures: Mapping[FigureId, Figure]) -> None:
        self._extras = {who for who, figure in figures.items() if figure.is_extra}
        self._lots: defaultdict[FigureId, dict[Possession, list[GivenStack]]] = defaultdict(dict)

    def read(self, entry: JournalEntry) -> None:
        command, outcome = entry.command, entry.outcome
        if isinstance(command, Refresh) or self._extras.isdisjoint(outcome.names):
            return
        if isinstance(command, MoveItem | MoveGear):
            count = command.count if isinstance(command, MoveItem) else 1
            self._move(
                GivenStack(_thing(command), outcome.thing, count, command.by, outcome.secret), command.target
            )
            return
        for event in outcome.events:
            if event.what is EventKind.ITEMS and event.thing and event.after < event.before:
                self._take(event.who, Possession("item", event.thing), event.before - event.after)

    def still_held(self, extra: Figure) -> Iterator[GivenStack]:
        """An edit in Set-up may have taken some."""
        for thing in list(self._lots[extra.id]):
            yield from reversed(self._take(extra.id, thing, thing.held_by(extra.sheet)))

    def _move(self, lot: GivenStack, to: FigureId | None) -> None:
        moved = [lot]
        if lot.owner and lot.owner in self._extras:
            moved = [
                replace(each, secret=each.secret or lot.secret)
                for each in self._take(lot.owner, lot.thing, lot.count)
            ]
            if own := lot.count - sum(each.count for each in moved):
                moved.append(replace(lot, count=own, owner=None))
        if to and to in self._extras:
            self._lots[to].setdefault(lot.thing, []).extend(reversed(moved))

    def _take(self, who: FigureId, thing: Possession, count: int) -> list[GivenStack]:
        lots, taken = self._lots[who].get(thing, []), []
        while lots and count:
            lot = lots.pop()
            taken.append(replace(lot, count=min(count, lot.count)))
            if lot.count > count:
                lots.append(replace(lot, count=lot.count - count))
            count -= taken[-1].count
        return taken


def _thing(move: MoveItem | MoveGear) -> Possession:
    if isinstance(move, MoveItem):
        return Possession("item", move.item)
    return (
        Possession("weapon", move.weapon or 0) if move.armour is None else Possession("armour", move.armour)
    )
