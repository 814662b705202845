from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from characters.accounts.audiences import Who, allow
from characters.models import Item, Pool
from characters.sheets import history
from resolution.history import career
from resolution.rules.cast import fresh
from resolution.rules.outcomes import Happened
from resolution.rules.state import figure_id
from resolution.screens.desk import Desk
from resolution.screens.holders import Holders


@allow(Who.GM, Who.MARSHAL)
@gzip_page
@require_GET
def holders(request: HttpRequest, campaign_id: str) -> HttpResponse:
    desk = Desk.enter(request, campaign_id)
    return render(
        request, "desk/holders.html", {"campaign": desk.campaign, "desk": desk, "holders": Holders(desk)}
    )


@allow(Who.GM, Who.MARSHAL)
@require_GET
def item_history(request: HttpRequest, campaign_id: str, character_id: int, item_id: int) -> HttpResponse:
    desk = Desk.enter(request, campaign_id)
    return _history(request, desk, character_id, get_object_or_404(desk.campaign.items, pk=item_id))


@allow(Who.GM, Who.MARSHAL)
@require_GET
def pool_history(request: HttpRequest, campaign_id: str, character_id: int, pool_id: int) -> HttpResponse:
    desk = Desk.enter(request, campaign_id)
    return _history(request, desk, character_id, get_object_or_404(desk.campaign.pools, pk=pool_id))


def _history(request: HttpRequest, desk: Desk, character_id: int, thing: Item | Pool) -> HttpResponse:
    character = get_object_or_404(desk.campaign.characters, pk=character_id)
    figure = desk.alerts.state.figures.get(figure_id(character.pk)) or fresh("", character.sheet())
    if isinstance(thing, Item):
        what, event, now = "item", Happened.ITEMS, figure.sheet.count(thing.pk)
    else:
        what, event, now = "pool", Happened.POOL, figure.pool_left(thing.pk)
    context = {
        "campaign": desk.campaign,
        "desk": desk,
        "character": character,
        "thing": thing,
        "now": now,
        "sessions": career.of_count(character, event, thing.pk),
        "changes": history.changes_to_count(character, what, thing.pk),
    }
    return render(request, "history/count.html", context)
