"""The desk's tiles."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from characters.campaigns.club_words import label
from characters.catalogue import details
from characters.catalogue.factions import HUES, FirstSpellings
from characters.common.search import search_key
from characters.sheets.frozen.catalogue import FrozenCondition
from characters.sheets.frozen.sheet import Sheet
from resolution.engine.commands import FigureId
from resolution.engine.rulings import Rulings
from resolution.engine.state import Figure, State, Status

if TYPE_CHECKING:
    from resolution.pages.desk.context import Desk
    from resolution.systems import System

# A wide desk has this many columns. A small cast isn't spread thinner than this many rows.
COLUMNS, ROWS = 4, 8


class ColumnSection(NamedTuple):
    """The part of a faction that is in one column."""

    heading: str
    hue: int | None
    continued: bool
    tiles: list[SafeString]


class Column(NamedTuple):
    sections: list[ColumnSection]
    stays_on_narrow_screens: bool = False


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
    details: str = ""
    bleeding: bool = False

    @property
    def max_health(self) -> int:
        return self.sheet.max_health.value

    @property
    def badge(self) -> str:
        if not self.present:
            return pgettext("state", "Out")
        if self.status is Status.DEAD:
            return _("Dead")
        if self.status is Status.UNCONSCIOUS:
            return pgettext("state", "Bleeding") if self.bleeding else pgettext("state", "Down")
        return label("medlab") if self.in_medlab else _("Fight") if self.in_fight else ""

    @property
    def hurt(self) -> bool:
        return (self.health < self.max_health or any(self.sheet.wounds)) and not self.sheet.dead

    @property
    def is_active(self) -> bool:
        return self.present and self.status is Status.CONSCIOUS

    @property
    def traits(self) -> str:
        """What a search finds them by, beside their names."""
        skills = (held.skill.name for held in self.sheet.levels)
        return " ".join([*skills, *(condition.name for condition in self.sheet.conditions), self.details])

    @property
    def filters(self) -> str:
        marks = {"hurt": self.hurt, "medlab": self.in_medlab, "fight": self.in_fight}
        marks["npc" if self.sheet.npc else "pc"] = True
        conditions = map(_filter_value, self.sheet.conditions)
        return " ".join([self.status, *(name for name, applies in marks.items() if applies), *conditions])

    @property
    def has_harmful_condition(self) -> bool:
        return any(each.deals_damage or each.modifier < 0 for each in self.sheet.conditions if not each.over)


def _filter_value(condition: FrozenCondition) -> str:
    return f"with:{quote(condition.key)}"


def condition_filters(state: State) -> list[tuple[str, str]]:
    """The saved conditions, and any others that someone has."""
    saved = (state.catalogue.linked(each.condition) for each in state.catalogue.offered_conditions)
    held = (condition for figure in state.figures.values() for condition in figure.sheet.conditions)
    by_key = {each.key: each for each in (*held, *saved)} if state.catalogue.has_supplies else {}
    in_order = sorted(by_key.values(), key=lambda each: search_key(each.name))
    return [(_filter_value(condition), condition.name) for condition in in_order]


def groups(desk: "Desk") -> list[tuple[str, list[SafeString]]]:
    """By faction, with NPCs last. Latecomers end their group, so that tiles keep their places."""
    # Someone who steps out keeps their tile, for the same reason.
    figures = [figure for figure in desk.state.figures.values() if figure.present or not figure.is_extra]
    grouped: defaultdict[str, list[SafeString]] = defaultdict(list)
    figures.sort(key=lambda figure: figure.sheet.npc)
    npcs, no_faction = _("NPCs"), _("No faction")
    names = _faction_names(desk.state)
    for figure, tile in zip(figures, _tiles(desk, figures), strict=True):
        grouped[npcs if figure.sheet.npc else names.get(figure.sheet.faction, no_faction)].append(tile)
    return list(grouped.items())


def columns(desk: "Desk") -> list[Column]:
    """The groups, cut into columns of about one height. A heading takes a row."""
    grouped, colours = groups(desk), hues(desk.state)
    if _has_many_small_groups([len(tiles) for _heading, tiles in grouped]):
        whole = (ColumnSection(heading, colours.get(heading), False, tiles) for heading, tiles in grouped)
        return [Column([section], stays_on_narrow_screens=True) for section in whole]
    rows = sum(len(tiles) + 1 for _heading, tiles in grouped)
    # Each column after the first may repeat a heading, or follow a row too few to start a group in.
    height = max(ROWS, ceil((rows + COLUMNS - 1) / COLUMNS))
    found: list[list[ColumnSection]] = []
    room = 0
    for heading, tiles in grouped:
        placed = 0
        while placed < len(tiles):
            if room < 2:
                found.append([])
                room = height
            run = tiles[placed : placed + room - 1]
            found[-1].append(ColumnSection(heading, colours.get(heading), placed > 0, run))
            placed, room = placed + len(run), room - len(run) - 1
    return [Column(sections) for sections in found]


def _has_many_small_groups(sizes: list[int]) -> bool:
    """Such groups stand side by side, because a row for each would be mostly empty."""
    return len(sizes) > 2 and max(sizes) <= ROWS and sum(sizes) <= (COLUMNS - 1) * ROWS


def hues(state: State) -> dict[str, int]:
    """Each faction of players' characters has a colour, in the order in which they arrived."""
    names = _faction_names(state)
    places = {name: place for place, name in enumerate(dict.fromkeys(names.values()))}
    return {spelt: places[name] % HUES for spelt, name in names.items()}


def _faction_names(state: State) -> dict[str, str]:
    """By spelling. A session that an earlier version began can hold several spellings of one faction."""
    sheets, spellings = (figure.sheet for figure in state.figures.values()), FirstSpellings()
    spelt = dict.fromkeys(sheet.faction for sheet in sheets if sheet.faction and not sheet.npc)
    return {each: spellings.usual(each) for each in spelt}


def changed_since(desk: "Desk", revision: int) -> list[SafeString] | None:
    """The tiles to swap, or None if the whole roster must be."""
    named = named_since(desk, revision)
    return None if named is None else _tiles(desk, [desk.state.figures[who] for who in named])


def named_since(desk: "Desk", revision: int) -> set[FigureId] | None:
    """The figures who may have changed since that revision. None means all of them."""
    timeline = desk.timeline
    entries = timeline.entries[revision:]
    if not 0 < revision <= timeline.revision or any(entry.command.changes_roster for entry in entries):
        return None
    # A condition runs out with no entry.
    over = {who for who, figure in desk.state.figures.items() if figure is not timeline.state.figures[who]}
    return over | {who for entry in entries for who in entry.outcome.names}


def _tiles(desk: "Desk", figures: Iterable[Figure]) -> list[SafeString]:
    rows = desk.campaign.characters.values_list("pk", "player__name", "details", "player__details")
    players = {
        pk: (name or "", details.search_text(*values) if desk.role.sets_up else "")
        for pk, name, *values in rows
    }
    system, state, wording = desk.system, desk.state, (get_language(), desk.campaign.club_words)
    return [_render_tile(system, _tile(state, each, players), state.rulings, wording) for each in figures]


def _tile(state: State, figure: Figure, players: dict[int, tuple[str, str]]) -> Tile:
    player, searchable = players.get(figure.sheet.character or 0, ("", ""))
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
        player=player,
        details=searchable,
        bleeding=bool(figure.bleeds_until),
    )


@lru_cache(maxsize=2000)
def _render_tile(system: "System", tile: Tile, rulings: Rulings, _wording: object) -> SafeString:
    """Most tiles are the same from one page to the next, and drawing them is most of a desk's cost."""
    return render_to_string("pages/desk/tile.html", {"tile": tile, "system": system, "rulings": rulings})
