from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from babylon.hand_over import crew, moves, packing, progress
from babylon.hand_over.forms import TakeOverForm
from babylon.installation import environment
from characters import play
from characters.accounts import access, members
from characters.accounts.audiences import Who, allow, works_when_read_only
from characters.common import links
from characters.common.form_keys import once
from characters.common.refusals import show_refusals
from characters.models import Campaign, Pairing
from characters.spreadsheets.exporting import downloads


@allow(Who.GM)
@require_safe
@never_cache
def page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return _render_page(request, access.campaign(request, campaign_id), TakeOverForm())


def _render_page(request: HttpRequest, campaign: Campaign, form: TakeOverForm) -> HttpResponse:
    context = {
        "campaign": campaign,
        "trip": campaign.last_trip,
        "progress": reverse("hand-over-progress"),
        "is_running": play.sessions.is_running(campaign),
        "open_periods": campaign.downtime_periods.filter(deadline__gt=timezone.now()),
        "file_name": campaign.is_read_only and packing.file_name(campaign),
        "form": form,
        "crew": crew.signing_in_by_code(campaign),
    }
    return render(request, "hand_over/page.html", context)


@allow(Who.GM)
@works_when_read_only
@require_POST
def hand_over(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    with show_refusals(request):
        moves.hand_over(campaign, access.gm(request), _seen(request))
        return redirect(reverse("hand-over", args=[campaign_id], query={"download": 1}))
    return redirect("hand-over", campaign_id)


@allow(Who.GM)
@require_GET
def download(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, user = access.campaign(request, campaign_id), access.gm(request)
    if campaign.is_read_only:
        members.record_shown(campaign, user, members.lasting_links(campaign))
        with show_refusals(request), environment.data_folder().scratch() as scratch:
            with progress.stored_for(user) as report:
                packing.write_file(campaign, scratch / "file", report)
            name, content = packing.file_name(campaign), (scratch / "file").read_bytes()
            return downloads.attachment(name, packing.EXTENSION, content, "application/octet-stream")
    else:
        messages.info(request, _("The campaign is back here, so there is no file to download."))
    return redirect("hand-over", campaign_id)


@allow(Who.GM)
@works_when_read_only
def take_over(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    if request.method != "POST":
        return redirect("hand-over", campaign_id)
    form = TakeOverForm(request.POST, request.FILES)
    return _take_over(request, form, campaign) or _render_page(request, campaign, form)


@allow(Who.ADMINISTRATOR)
def open_file(request: HttpRequest) -> HttpResponse:
    form = TakeOverForm(request.POST, request.FILES) if request.method == "POST" else TakeOverForm()
    context = {"form": form, "progress": reverse("hand-over-progress")}
    return _take_over(request, form) or render(request, "hand_over/open.html", context)


def _take_over(request: HttpRequest, form: TakeOverForm, only: Campaign | None = None) -> HttpResponse | None:
    user = access.gm(request)
    if not (arrival := form.take_over(user, only)):
        return None
    messages.success(request, arrival.message)
    return redirect("desk" if arrival.campaign.trip.is_home else "hand-over", arrival.campaign.public_id)


@allow(Who.ACCOUNT)
@require_safe
@never_cache
def show_progress(request: HttpRequest) -> HttpResponse:
    return JsonResponse(progress.read(access.gm(request)))


@allow(Who.GM)
@works_when_read_only
@require_POST
def take_back(request: HttpRequest, campaign_id: str) -> HttpResponse:
    with show_refusals(request):
        moves.take_back(access.campaign(request, campaign_id), access.gm(request), _seen(request))
        messages.success(request, _("The campaign can be changed here again."))
    return redirect("hand-over", campaign_id)


@allow(Who.ADMINISTRATOR)
@require_POST
def make_home(request: HttpRequest, campaign_id: str) -> HttpResponse:
    with show_refusals(request):
        moves.make_home(access.campaign(request, campaign_id), _seen(request))
        messages.success(request, _("This computer is now the campaign’s home."))
    return redirect("hand-over", campaign_id)


@allow(Who.ADMINISTRATOR)
@works_when_read_only
@require_POST
def delete_copy(request: HttpRequest, campaign_id: str) -> HttpResponse:
    with show_refusals(request):
        moves.delete_copy(access.campaign(request, campaign_id), _seen(request))
        messages.success(request, _("This computer’s copy is deleted."))
        return redirect("campaigns")
    return redirect("hand-over", campaign_id)


@allow(Who.ADMINISTRATOR)
@works_when_read_only
@never_cache
@once
def crew_code(request: HttpRequest, campaign_id: str, member_id: int) -> HttpResponse:
    """A POST makes a code that signs one of the crew in. The page polls until it is used or runs out."""
    campaign = access.campaign(request, campaign_id)
    user = get_object_or_404(crew.signing_in_by_code(campaign), pk=member_id).user
    if request.method == "POST":
        crew.new_code(campaign, user)
        return redirect(request.path)
    code = Pairing.waiting().filter(user=user, campaign=campaign).first()
    if "waiting" in request.GET:
        return HttpResponse(status=204) if code else HttpResponseClientRefresh()
    if not code:
        return redirect("hand-over", campaign_id)
    url = links.for_phones(request, reverse("pair", args=[code.token]))
    qr = links.qr_code(url, _("QR code that pairs a phone"))
    return render(
        request, "hand_over/crew_code.html", {"campaign": campaign, "name": user, "url": url, "qr": qr}
    )


def _seen(request: HttpRequest) -> str:
    return request.POST.get("version", "")
