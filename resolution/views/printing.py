from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.players import player_links
from resolution import sessions
from resolution.actions.fields import whole_number
from resolution.paper.pack import PackForm, cards, roster
from resolution.screens import door, run_sheet
from resolution.screens.desk import Desk
from resolution.views.taps import INVALID


@allow(Who.GM, Who.MARSHAL, Who.DOOR)
@require_GET
def choose(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """A separate page, so that an accidental tap at the door doesn't show every code to waiting players."""
    desk = Desk.enter(request, campaign_id)
    return _choices(request, desk, PackForm(desk))


@allow(Who.GM, Who.MARSHAL, Who.DOOR)
@require_GET
@never_cache
def pack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    desk = Desk.enter(request, campaign_id)
    form = PackForm(desk, request.GET)
    if not form.is_valid():
        return _choices(request, desk, form, INVALID)
    parts, rulings = form.cleaned_data["parts"], sessions.rulings_of(desk.campaign)
    context = {
        "campaign": desk.campaign,
        "desk": desk,
        "parts": parts,
        "cards": cards(request, desk, form.cleaned_data["badges"]) if "cards" in parts else [],
        "roster": roster(desk) if "roster" in parts else [],
        "run_sheet": run_sheet.of(desk) if "tonight" in parts else [],
        "address": door.code_address(request),
        "rulings": rulings,
        "catalogue": desk.campaign.catalogue(),
        "odds": desk.system.odds_table(rulings),
    }
    return render(request, "paper/pack.html", context)


@allow(Who.GM, Who.MARSHAL)
@require_POST
def mark_printed(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Only the players that the page listed, as another's card may have been replaced since."""
    listed = filter(None, map(whole_number, request.POST.getlist("player")))
    access.campaign(request, campaign_id).players.filter(pk__in=list(listed)).update(needs_new_card=False)
    return redirect("print", campaign_id)


def _choices(request: HttpRequest, desk: Desk, form: PackForm, status: int = 200) -> HttpResponse:
    context = {
        "campaign": desk.campaign,
        "desk": desk,
        "form": form,
        "address": door.code_address(request),
        "new_cards": player_links.needing_cards(desk.campaign) if desk.role.runs_play else [],
    }
    return render(request, "paper/choose.html", context, status=status)
