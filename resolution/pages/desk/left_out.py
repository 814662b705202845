"""The roster's filter for the PCs who have gone longest without an entry or a message."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from characters.accounts.audiences import Who
from resolution.engine.commands import FigureId, Topic
from resolution.engine.replay.entries import JournalEntry
from resolution.engine.replay.timeline import Timeline
from resolution.engine.state import Figure
from resolution.pages.desk.context import Desk, desk_view
from resolution.play.cast.rules import Join

# It shows a quarter of the PCs, within these limits.
FEWEST, MOST = 3, 12


class LeftOut(NamedTuple):
    figure: Figure
    last_entry: JournalEntry


@require_GET
@desk_view(Who.GM, Who.MARSHAL)
def left_out(request: HttpRequest, desk: Desk) -> HttpResponse:
    found = longest_left_out(desk.timeline) if desk.running else []
    return render(request, "pages/desk/left_out.html", {"desk": desk, "left_out": found})


def longest_left_out(timeline: Timeline) -> list[LeftOut]:
    """An entry for many, such as a message to everyone, leaves them in the order of their earlier entries."""
    pcs = [figure for figure in timeline.state.present if not (figure.sheet.npc or figure.sheet.dead)]
    entries: dict[FigureId, list[JournalEntry]] = {figure.id: [] for figure in pcs}
    for entry in timeline.active_entries():
        # An arrival starts their wait. An edit of their sheet doesn't end it.
        if isinstance(entry.command, Join) or entry.command.topic is not Topic.CAST:
            for who in entries.keys() & entry.outcome.names.keys():
                entries[who].append(entry)
    pcs.sort(key=lambda figure: [entry.at for entry in reversed(entries[figure.id])])
    shown = pcs[: min(max(len(pcs) // 4, FEWEST), MOST)]
    return [LeftOut(figure, entries[figure.id][-1]) for figure in shown]
