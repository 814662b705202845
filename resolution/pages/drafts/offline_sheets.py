"""The sheets that a GM's page keeps, to show when it is out of range."""

import json

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from resolution import sight, systems
from resolution.actions.fields import whole_number
from resolution.engine.state import Figure, State
from resolution.narration.formatting import with_count
from resolution.pages.desk import roster
from resolution.pages.desk.context import Desk
from resolution.play.skills.words import merit_summary


def changed_sheets(desk: Desk, query: QueryDict) -> list[SafeString]:
    """Those that have changed since the revision that the page has kept. A first load asks for none."""
    if (kept := whole_number(query.get("kept"))) is None:
        return []
    state, named = desk.state, roster.named_since(desk, kept)
    figures = state.figures.values() if named is None else (state.figures[who] for who in named)
    return [_render(desk.system, state, figure) for figure in figures]


def _render(system: systems.System, state: State, figure: Figure) -> SafeString:
    sheet, catalogue = figure.sheet, state.catalogue
    context = {
        "figure": figure,
        "system": system,
        "rulings": state.rulings,
        "catalogue": catalogue,
        "rolls": json.dumps(system.draft_rolls(state.rulings, catalogue, sheet)),
        "defence": str(system.defence(state.rulings, sheet)),
        "possessions": [
            *(f"{merit.title} {merit_summary(figure, merit)}" for merit in sheet.merits),
            *(armour.name for armour in sheet.armour),
            *(with_count(item.count, item.name) for item in sight.carried_items(figure, catalogue)),
            *(f"{pool.name} {pool.left}/{pool.size}" for pool in sight.pool_levels(figure, catalogue)),
        ],
    }
    return render_to_string("pages/drafts/sheet.html", context)
