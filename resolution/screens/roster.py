"""The desk's tiles."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from characters.sheet import Sheet
from resolution.rules.entered import DECLARED, FigureId
from resolution.rules.replay import Timeline
from resolution.rules.state import Figure, State, Status

if TYPE_CHECKING:
    from resolution.screens.desk import Desk
    from resolution.systems import System

# The roster's room on a 1440 × 900 screen, in rows of five tiles. A heading takes half a row.
COLUMNS, ROWS = 5, 15


@dataclass(frozen=True)
class Tile:
    id: str
    name: str
    sheet: Sheet
    health: int
    status: Status
    present: bool
    hidden: bool
    in_medlab: bool
    in_fight: bool
    player: str

    @property
    def max_health(self) -> int:
        return self.sheet.max_health.value

    @property
    def badge(self) -> str:
        if not self.present:
            return _("Out")
        if self.status is Status.DEAD:
            return _("Dead")
        if self.status is Status.UNCONSCIOUS:
            return _("Down")
        return _("Medlab") if self.in_medlab else _("Fight") if self.in_fight else ""

    @property
    def filters(self) -> str:
        sheet = self.sheet
        hurt = (self.health < self.max_health or any(sheet.wounds)) and not sheet.dead
        marks = {
            "hurt": hurt,
            "medlab": self.in_medlab,
            "fight": self.in_fight,
            "npc": sheet.npc,
            "pc": not sheet.npc,
        }
        return " ".join([self.status, *(name for name, applies in marks.items() if applies)])


def groups(desk: "Desk") -> list[tuple[str, list[SafeString]]]:
    """By faction, with NPCs last. Latecomers end their group, so that tiles keep their places."""
    # Someone who steps out keeps their tile, for the same reason.
    figures = [figure for figure in desk.state.figures.values() if figure.present or not figure.is_extra]
    grouped: defaultdict[str, list[SafeString]] = defaultdict(list)
    figures.sort(key=lambda figure: figure.sheet.npc)
    for figure, tile in zip(figures, _tiles(desk, figures), strict=True):
        grouped[_("NPCs") if figure.sheet.npc else figure.sheet.faction or _("No faction")].append(tile)
    rows = sum(ceil(len(tiles) / COLUMNS) + 0.5 for tiles in grouped.values())
    if rows > ROWS >= len(figures) / COLUMNS:
        # Headings would push off the screen a roster that fits without them.
        return [("", [tile for tiles in grouped.values() for tile in tiles])]
    return list(grouped.items())


def changed_since(desk: "Desk", revision: int) -> list[SafeString] | None:
    """The tiles to swap, or None if the whole roster must be."""
    named = named_since(desk.timeline, revision)
    return None if named is None else _tiles(desk, [desk.state.figures[who] for who in named])


def named_since(timeline: Timeline, revision: int) -> set[FigureId] | None:
    """The only figures who can have changed, or None if any can have."""
    lines = timeline.lines[revision:]
    if not 0 < revision <= timeline.revision or any(line.command.changes_roster for line in lines):
        return None
    return {who for line in lines for who in line.outcome.names}


def _tiles(desk: "Desk", figures: Iterable[Figure]) -> list[SafeString]:
    players = dict(desk.campaign.characters.filter(player__isnull=False).values_list("pk", "player__name"))
    return [_draw(desk.system, _tile(desk.state, figure, players), get_language()) for figure in figures]


def _tile(state: State, figure: Figure, players: dict[int, str]) -> Tile:
    return Tile(
        id=figure.id,
        name=figure.name,
        sheet=figure.sheet,
        health=figure.health,
        status=figure.status,
        present=figure.present,
        hidden=figure.hidden,
        in_medlab=figure.id in state.treatments,
        in_fight=state.fight_of(figure.id) is not None,
        player=players.get(figure.sheet.character or 0, ""),
    )


@lru_cache(maxsize=2000)
def _draw(system: "System", tile: Tile, language: str) -> SafeString:
    """Most tiles are the same from one page to the next, and drawing them is most of a desk's cost."""
    return render_to_string("desk/tile.html", {"tile": tile, "system": system})


# Released names, kept for programs that use them.
REARRANGING = tuple(kind for kind in DECLARED if kind.changes_roster)
