"""A fight as its page shows it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from characters.sheets.frozen.catalogue import FrozenWeapon
from resolution.engine.commands import FigureId
from resolution.engine.state import Fight, Figure, State
from resolution.narration import deeds
from resolution.play.fights import aiming
from resolution.play.fights.rules import health_after
from resolution.play.fights.sides import side_name


@dataclass(frozen=True)
class FighterRow:
    figure: Figure
    side: str
    target: Figure | None
    weapon: FrozenWeapon | None
    deeds: list[str]
    health_after: int

    @property
    def weapon_id(self) -> int | None:
        return self.weapon.id if self.weapon else None

    @property
    def waiting(self) -> bool:
        return self.figure.conscious and not self.deeds

    @property
    def is_ready_npc(self) -> bool:
        return self.figure.sheet.npc and self.waiting and self.target is not None

    @property
    def change(self) -> int:
        return self.health_after - self.figure.health


class Side(NamedTuple):
    name: str
    fighters: list[FighterRow]

    @property
    def standing(self) -> int:
        return sum(row.figure.conscious for row in self.fighters)


@dataclass(frozen=True)
class FightPage:
    state: State
    fight: Fight

    @property
    def fighters(self) -> list[FighterRow]:
        return [self.fighter(who) for who in self.fight.fighters]

    @property
    def sides(self) -> list[Side]:
        """In the order in which they joined. Those with no side come last."""
        sides: dict[str, Side] = {}
        for row in sorted(self.fighters, key=lambda row: not row.side):
            sides.setdefault(row.side, Side(side_name(row.side), [])).fighters.append(row)
        return list(sides.values())

    @cached_property
    def targets(self) -> dict[FigureId, Figure]:
        return aiming.targets(self.state, self.fight)

    @property
    def has_npcs(self) -> bool:
        """Whether or not they have acted, so that the buttons keep their places from round to round."""
        return any(self.state.figures[who].sheet.npc for who in self.fight.fighters)

    @property
    def all_have_acted(self) -> bool:
        return self.acted == self.able

    @property
    def able(self) -> int:
        return sum(self.state.figures[who].conscious for who in self.fight.fighters)

    @property
    def acted(self) -> int:
        return sum(
            self.state.figures[who].conscious and self.fight.has_acted(who) for who in self.fight.fighters
        )

    @property
    def next_up(self) -> FighterRow | None:
        """Players first, since the NPCs can be rolled together."""
        waiting = [row for row in self.fighters if row.waiting]
        return min(waiting, key=lambda row: (row.figure.sheet.npc, row.is_ready_npc), default=None)

    def fighter(self, who: FigureId) -> FighterRow:
        state, fight, figure = self.state, self.fight, self.state.figures[who]
        mine = [deed for deed in fight.deeds if deed.by == who]
        names = {each: state.figures[each].name for deed in mine for each in (deed.by, deed.target) if each}
        return FighterRow(
            figure=figure,
            side=fight.fighters[who].side,
            target=self.targets.get(who),
            weapon=aiming.weapon(state, fight, figure),
            deeds=[deeds.deed_words(deed, names) for deed in mine],
            health_after=health_after(figure, fight.deeds, self.state.catalogue),
        )
