"""A fight as its page shows it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from characters.sheet import Weapon
from resolution.narration import gm
from resolution.rules import d10
from resolution.rules.commands import FigureId
from resolution.rules.fights import health_after
from resolution.rules.injury import UNARMED
from resolution.rules.state import Fight, Figure, State


@dataclass(frozen=True)
class Corner:
    figure: Figure
    side: str
    target: Figure | None
    """Whom they last went for, while that one is still standing in this fight."""
    weapon: Weapon | None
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


@dataclass(frozen=True)
class Ring:
    state: State
    fight: Fight

    @cached_property
    def corners(self) -> list[Corner]:
        return [self.corner(who) for who in self.fight.fighters]

    @property
    def able(self) -> int:
        return sum(self.state.figures[who].conscious for who in self.fight.fighters)

    @property
    def acted(self) -> int:
        return sum(
            self.state.figures[who].conscious and self.fight.has_acted(who) for who in self.fight.fighters
        )

    @property
    def npcs_ready(self) -> list[Corner]:
        return [corner for corner in self.corners if corner.is_ready_npc]

    @property
    def next_up(self) -> Corner | None:
        """Players first, since the NPCs can be rolled together."""
        waiting = [corner for corner in self.corners if corner.waiting]
        return min(waiting, key=lambda corner: (corner.figure.sheet.npc, corner.is_ready_npc), default=None)

    def corner(self, who: FigureId) -> Corner:
        figures, fight = self.state.figures, self.fight
        figure, fighter = figures[who], fight.fighters[who]
        target = figures[fighter.target] if fighter.target and fighter.target in fight.fighters else None
        carried = {weapon.id: weapon for weapon in figure.sheet.weapons}
        mine = [deed for deed in fight.deeds if deed.by == who]
        names = {each: figures[each].name for deed in mine for each in (deed.by, deed.target) if each}
        return Corner(
            figure=figure,
            side=fighter.side,
            target=target if target and target.conscious else None,
            weapon=carried.get(fighter.weapon or 0) if fighter.target else self._best_weapon(figure),
            deeds=[gm.deed_words(deed, names) for deed in mine],
            health_after=health_after(figure, fight.deeds),
        )

    def _best_weapon(self, figure: Figure) -> Weapon | None:
        def worth(weapon: Weapon) -> Fraction:
            return d10.check(figure.sheet, self.state.catalogue.skill_for(weapon.role)).chance * weapon.damage

        best = max((*figure.sheet.weapons, UNARMED), key=worth)
        return None if best is UNARMED else best
