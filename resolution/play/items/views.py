from django.http import HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from characters.accounts.audiences import Who, allow
from resolution.pages.desk.context import Desk, render_page
from resolution.play.items.holders import Holders


@allow(Who.GM, Who.MARSHAL)
@gzip_page
@require_GET
def holders(request: HttpRequest, campaign_id: str) -> HttpResponse:
    desk = Desk.from_request(request, campaign_id)
    holders = Holders(desk.campaign, desk.state if desk.running else None)
    return render_page(request, desk, "play/items/holders.html", holders=holders)
