"""The roster's filter for the PCs who have gone longest without an entry or a message."""

from datetime import datetime
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from characters.accounts.audiences import Who
from resolution.engine.commands import FigureId, Topic
from resolution.engine.replay.timeline import Timeline
from resolution.engine.state import Figure
from resolution.pages.desk.context import Desk, desk_view
from resolution.play.cast.rules import Join

# It shows a quarter of the PCs, within these limits.
FEWEST, MOST = 3, 12


class LeftOut(NamedTuple):
    figure: Figure
    since: datetime


@require_GET
@desk_view(Who.GM, Who.MARSHAL)
def left_out(request: HttpRequest, desk: Desk) -> HttpResponse:
    """A page that has a list sends back `who` is on it, so that no tile moves when their times change."""
    everyone = {each.figure.id: each for each in longest_first(desk.timeline)} if desk.running else {}
    listed = request.GET.getlist("who") or list(everyone)[: min(max(len(everyone) // 4, FEWEST), MOST)]
    found = [everyone[who] for who in listed[:MOST] if who in everyone]
    return render(request, "pages/desk/left_out.html", {"desk": desk, "left_out": found})


def longest_first(timeline: Timeline) -> list[LeftOut]:
    pcs = {f.id: f for f in timeline.state.figures.values() if not f.sheet.npc}
    last: dict[FigureId, datetime] = {}
    for entry in timeline.active_entries():
        named = pcs.keys() & entry.outcome.names.keys()
        # Neither an edit of their sheet, nor something for most of the room, is attention to them.
        is_personal = entry.command.topic is not Topic.CAST and len(named) <= max(2, len(pcs) // 2)
        if is_personal or isinstance(entry.command, Join):
            last |= dict.fromkeys(named, entry.at)
    here = (figure for figure in pcs.values() if figure.present and not figure.sheet.dead)
    return sorted((LeftOut(figure, last[figure.id]) for figure in here), key=lambda each: each.since)
