"""The search box, between sessions."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.common.htmx import HtmxRequest, render_page_or_partial
from characters.common.search import matching
from characters.models import Character
from characters.sheets.table.forms import SearchForm

MOST_SUGGESTED = 6
MOST_FOUND = 50


@allow(Who.GM)
@require_safe
def search(request: HtmxRequest, campaign_id: str) -> HttpResponse:
    """As the GM types, htmx shows the first few under the box. Enter opens the only match, or lists all."""
    campaign, query = access.campaign(request, campaign_id), SearchForm(request.GET).query
    most = (MOST_SUGGESTED if request.htmx else MOST_FOUND) if query else 0
    everyone = campaign.characters.select_related("player").order_by("retired", "dead", "name")
    characters = list(matching(everyone, query, Character.SEARCHED)[:most])
    players = list(matching(campaign.players.all(), query, ("name", "details"))[:most])
    plots = list(matching(campaign.plots.defer("text"), query, ("title",))[:most])
    if len(characters) + len(plots) == 1 and not (players or request.htmx):
        return redirect("character" if characters else "plot", campaign_id, (characters or plots)[0].pk)
    context = {"characters": characters, "players": players, "plots": plots}
    return render_page_or_partial(
        request, "pages/desk/search.html", {"campaign": campaign, "searched": query, **context}
    )
