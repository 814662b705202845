from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from characters.accounts.audiences import Who, allow
from resolution.pages.desk.context import Desk, render_page


@allow(Who.GM, Who.MARSHAL, Who.MEDIC)
@gzip_page
@require_GET
def medlab(request: HttpRequest, campaign_id: str) -> HttpResponse:
    desk = Desk.from_request(request, campaign_id)
    if not desk.system.has_page("medlab"):
        raise Http404
    return render_page(request, desk, "play/healing/medlab.html")
