"""What copied and made-up NPCs were given, and still have. It must go somewhere as the session ends."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from hashlib import sha256
from typing import NamedTuple

from characters.sheets.frozen.sheet import MAX_COUNT, Sheet
from resolution.engine.commands import FigureId
from resolution.engine.outcomes import Happened
from resolution.engine.replay.entries import Line
from resolution.engine.replay.timeline import Timeline
from resolution.engine.state import Figure
from resolution.play.gear.rules import MoveGear
from resolution.play.items.rules import MoveItem
from resolution.play.sessions.rules import Refresh


class Choice(StrEnum):
    BACK = auto()
    GONE = auto()
    KEEP = auto()


class Thing(NamedTuple):
    kind: str
    """The commands' name for it: item, weapon or armour."""
    id: int

    def held_by(self, sheet: Sheet) -> int:
        if self.kind == "item":
            return sheet.count(self.id)
        return sum(each.id == self.id for each in (sheet.weapons if self.kind == "weapon" else sheet.armour))


@dataclass(frozen=True, slots=True)
class Lot:
    thing: Thing
    name: str
    count: int
    owner: FigureId | None
    """The last to have it who outlasts the session. None if there is nobody who can take it back."""
    secret: bool


@dataclass(frozen=True, slots=True)
class Leftovers:
    extra: Figure
    lots: tuple[Lot, ...]

    @property
    def key(self) -> str:
        """Names the extra and the lots, so that a choice made on an old page fits nothing."""
        return sha256(repr((self.extra.id, self.lots)).encode()).hexdigest()[:16]

    def moves(self, choice: Choice) -> Iterator[MoveItem | MoveGear]:
        for lot in () if choice is Choice.KEEP else self.lots:
            thing = {lot.thing.kind: lot.thing.id, "count": lot.count}
            move = MoveItem(item=lot.thing.id) if lot.thing.kind == "item" else MoveGear()
            target = lot.owner if choice is Choice.BACK else None
            yield move.but(by=self.extra.id, target=target, secret=lot.secret, at_end=True, **thing)


def of(timeline: Timeline) -> list[Leftovers]:
    state, ledger = timeline.state, _Ledger(timeline.state.figures)
    for line in timeline.story():
        ledger.read(line)
    found = []
    promised: Counter[tuple[FigureId, Thing]] = Counter()
    for extra in (figure for figure in state.figures.values() if figure.is_extra):
        counts: Counter[Lot] = Counter()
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


class _Ledger:
    """The lots that each extra has had, oldest first. They part with the newest first, and their own last."""

    def __init__(self, figures: Mapping[FigureId, Figure]) -> None:
        self._extras = {who for who, figure in figures.items() if figure.is_extra}
        self._lots: defaultdict[FigureId, dict[Thing, list[Lot]]] = defaultdict(dict)

    def read(self, line: Line) -> None:
        command, outcome = line.command, line.outcome
        if isinstance(command, Refresh) or self._extras.isdisjoint(outcome.names):
            return
        if isinstance(command, MoveItem | MoveGear):
            count = command.count if isinstance(command, MoveItem) else 1
            self._move(Lot(_thing(command), outcome.thing, count, command.by, outcome.secret), command.target)
            return
        for event in outcome.events:
            if event.what is Happened.ITEMS and event.thing and event.after < event.before:
                self._take(event.who, Thing("item", event.thing), event.before - event.after)

    def still_held(self, extra: Figure) -> Iterator[Lot]:
        """An edit in Set-up may have taken some."""
        for thing in list(self._lots[extra.id]):
            yield from reversed(self._take(extra.id, thing, thing.held_by(extra.sheet)))

    def _move(self, lot: Lot, to: FigureId | None) -> None:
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

    def _take(self, who: FigureId, thing: Thing, count: int) -> list[Lot]:
        lots, taken = self._lots[who].get(thing, []), []
        while lots and count:
            lot = lots.pop()
            taken.append(replace(lot, count=min(count, lot.count)))
            if lot.count > count:
                lots.append(replace(lot, count=lot.count - count))
            count -= taken[-1].count
        return taken


def _thing(move: MoveItem | MoveGear) -> Thing:
    if isinstance(move, MoveItem):
        return Thing("item", move.item)
    return Thing("weapon", move.weapon or 0) if move.armour is None else Thing("armour", move.armour)
