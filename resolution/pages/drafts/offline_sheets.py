"""The sheets that a GM's page keeps, for when it is out of range."""

import json
from functools import lru_cache
from typing import NamedTuple

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from characters.sheets.frozen.catalogue import FrozenSkill
from characters.sheets.frozen.sheet import Sheet
from resolution import sight, systems
from resolution.actions.fields import whole_number
from resolution.engine.rulings import Rulings, settings_in
from resolution.engine.state import Figure, State, Status
from resolution.narration.formatting import so_many
from resolution.pages.desk import roster
from resolution.pages.desk.context import Desk
from resolution.pages.drafts import pad_tables
from resolution.play.attacks.weapons import Arm, arms_of
from resolution.play.skills.words import merit_summary


def sheets(desk: Desk, query: QueryDict) -> list[SafeString]:
    """Those that have changed since the revision that the page has kept. A first load asks for none."""
    if (kept := whole_number(query.get("kept"))) is None:
        return []
    state, named = desk.state, roster.named_since(desk, kept)
    figures = state.figures.values() if named is None else (state.figures[who] for who in named)
    skills, language = tuple(state.catalogue.skills.values()), get_language()
    return [_draw(desk.system, _kept(state, figure), state.rulings, skills, language) for figure in figures]


class Kept(NamedTuple):
    """All that one of them shows, so that it can be the key of its drawing."""

    id: str
    name: str
    sheet: Sheet
    health: int
    status: Status
    present: bool
    first_aid_used: bool
    arms: tuple[Arm, ...]
    holdings: tuple[str, ...]


def _kept(state: State, figure: Figure) -> Kept:
    sheet, catalogue = figure.sheet, state.catalogue
    holdings = (
        *(f"{merit.title} {merit_summary(figure, merit)}" for merit in sheet.merits),
        *(armour.name for armour in sheet.armour),
        *(so_many(item.count, item.name) for item in sight.carried(figure, catalogue)),
        *(f"{pool.name} {pool.left}/{pool.size}" for pool in sight.reserves(figure, catalogue)),
    )
    arms = tuple(arms_of(sheet, catalogue, state.settings))
    return Kept(
        figure.id,
        figure.name,
        sheet,
        figure.health,
        figure.status,
        figure.present,
        figure.first_aid_used,
        arms,
        holdings,
    )


@lru_cache(maxsize=1000)
def _draw(
    system: systems.System, figure: Kept, rulings: Rulings, skills: tuple[FrozenSkill, ...], language: str
) -> SafeString:
    context = {
        "figure": figure,
        "system": system,
        "rulings": rulings,
        "rolls": json.dumps(pad_tables.rolls_of(figure.sheet, skills, rulings)),
        "defence": str(figure.sheet.defence_under(settings_in(rulings)).value),
    }
    return render_to_string("pages/drafts/sheet.html", context)
