"""The page of a campaign's rules, and its preview in Set-up."""

from copy import copy

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_POST

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns import rule_settings, vocabulary
from characters.campaigns.forms import OwnRulesForm
from characters.campaigns.systems import OWN_RULES
from resolution import systems
from resolution.journal import sessions
from resolution.pages.desk.context import Desk, render_page


@allow(Who.CREW)
@gzip_page
@require_GET
def rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    desk = Desk.from_request(request, campaign_id)
    rulings = sessions.rulings_of(desk.campaign)
    context = {
        "rulings": rulings,
        "catalogue": desk.campaign.catalogue(),
        "odds": desk.system.odds_table(rulings),
    }
    return render_page(request, desk, "pages/desk/rules.html", **context)


@allow(Who.GM)
@require_POST
def preview(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The odds, faults and departures from Babylon 4, as the settings form now stands. It saves nothing."""
    campaign = copy(access.campaign(request, campaign_id))
    form = OwnRulesForm(request.POST, instance=campaign)
    context: dict[str, object] = {"form": form}
    if form.is_valid() and "dice" in campaign.system.rulings:
        vocabulary.activate(campaign)
        rulings = sessions.rulings_of(campaign)
        context |= {"rulings": rulings, "odds": systems.for_campaign(campaign).odds_table(rulings)}
    departures = {name: rule_settings.display_default(name) for name in campaign.departures}
    context["marks"] = [(form[name], departures.get(name)) for name in OWN_RULES]
    return render(request, "campaigns/parts/draft_rules.html", context)
