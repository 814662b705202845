from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from characters.accounts.audiences import Who, allow
from resolution.pages.desk.context import Desk, render_page
from resolution.pages.drafts import offline_sheets
from resolution.pages.log.rows import LogRow, entries_in_fight
from resolution.pages.panel import panel
from resolution.play.fights.context import FightPage
from resolution.play.fights.forecast_card import ForecastCard


@allow(Who.GM, Who.MARSHAL)
@gzip_page
@require_GET
def fights(request: HttpRequest, campaign_id: str) -> HttpResponse:
    desk = Desk.from_request(request, campaign_id)
    if not desk.system.has_page("fights"):
        raise Http404
    return render_page(request, desk, "play/fights/list.html")


@allow(Who.GM, Who.MARSHAL)
@gzip_page
@require_GET
def fight(request: HttpRequest, campaign_id: str, number: int, fight_id: int) -> HttpResponse:
    desk = Desk.from_request(request, campaign_id, number, fight_id)
    if not desk.running:
        return redirect("desk", campaign_id)
    timeline, fight = desk.timeline, desk.state.fights.get(fight_id)
    summary = (
        next(entries_in_fight(timeline, fight_id), None)
        if not fight
        else fight.last_round and timeline.entry(fight.last_round)
    )
    if not (fight or summary or fight_id in timeline.corrections.struck_by):
        raise Http404
    context = {
        "page": fight and FightPage(desk.state, fight),
        "summary": summary and LogRow(timeline, timeline.entry(summary.number)),
        "last_seen": offline_sheets.changed_sheets(desk, request.GET),
        "panel": panel.render_turn(desk, request.GET.get("who")),
    }
    return render_page(request, desk, "play/fights/fight.html", **context)


@allow(Who.GM, Who.MARSHAL)
@gzip_page
@require_GET
def forecast(request: HttpRequest, campaign_id: str, number: int, fight_id: int) -> HttpResponse:
    """Its own request, so that the fight's page never waits for it."""
    state = Desk.from_request(request, campaign_id, number, fight_id).state
    fight = state.fights.get(fight_id)
    return render(
        request,
        "play/fights/forecast.html",
        {"card": fight and ForecastCard.for_fight(state, fight), "running": True},
    )
