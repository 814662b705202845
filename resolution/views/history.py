from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.sheets import history
from characters.spreadsheets.exporting.downloads import download
from characters.xp import ledger
from resolution.history import career, log_table
from resolution.rules.state import figure_id
from resolution.screens.desk import Desk


@allow(Who.GM, Who.MARSHAL)
@require_GET
def sessions(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    return render(
        request, "history/sessions.html", {"campaign": campaign, "sessions": campaign.sessions.all()}
    )


@allow(Who.GM, Who.MARSHAL)
@require_GET
def export_log(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    read = Desk.enter(request, campaign_id, number)
    name, file_format = f"{read.campaign} - {read.session}", request.GET.get("format", "csv")
    return download(name, log_table.HEADER, log_table.rows(read.timeline), file_format)


@allow(Who.GM)
@require_GET
def character(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    desk = Desk.enter(request, campaign_id)
    character = get_object_or_404(desk.campaign.characters, pk=character_id)
    evenings = career.evenings(character)
    # A death in the running session is saved to the character only when the session ends.
    in_play = desk.alerts.state.figures.get(figure_id(character.pk))
    context = {
        "campaign": desk.campaign,
        "desk": desk,
        "character": character,
        "dead": in_play.sheet.dead if in_play else character.dead,
        "evenings": evenings,
        "wounds": sum(evening.wounds for evening in evenings),
        "falls": sum(evening.falls for evening in evenings),
        "kills_declared": sum(evening.kills_declared for evening in evenings),
        "balance": ledger.balance(character),
        "ledger": character.xp_lines.select_related("by").reverse(),
        "changes": history.changes(character)[::-1],
    }
    return render(request, "history/character.html", context)
