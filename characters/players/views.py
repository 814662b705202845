from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.common.form_keys import once
from characters.players import erasure
from characters.players.forms import EraseForm


@allow(Who.GM)
@once
def erase(request: HttpRequest, campaign_id: str, player_id: int) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    player = get_object_or_404(campaign.players, pk=player_id)
    form = EraseForm(request.POST if request.method == "POST" else None, player)
    if form.is_valid():
        erasure.erase(player, access.gm(request), form.notes(), form.kept())
        messages.success(request, _("The player’s personal data is erased, and their link no longer works."))
        return redirect("characters", campaign_id)
    return render(request, "players/erase.html", {"campaign": campaign, "player": player, "form": form})
