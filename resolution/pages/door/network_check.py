"""The "Can phones reach me?" check: a QR code on the desk, and the page that it opens on a phone."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from characters.accounts import access, authentication
from characters.accounts.audiences import Who, allow, works_when_read_only
from characters.common import links, tokens
from characters.common.htmx import HtmxRequest
from resolution.models import PhoneArrival

LIFETIME = timedelta(days=1)
# Signed, so that only a GM's check can add a row.
signer = signing.TimestampSigner(salt="network check", sep=".")


@allow(Who.GM, Who.MARSHAL)
@require_GET
@never_cache
def check(request: HtmxRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    if request.htmx:
        arrival = PhoneArrival.objects.filter(check_id=request.GET.get("waiting", "")).first()
        if not arrival:
            return HttpResponse(status=204)
        return render(request, "pages/door/reach.html#arrived", {"arrival": arrival})
    check_id = tokens.public_id()
    url = links.for_phones(request, reverse("reached", args=[signer.sign(check_id)]))
    context = {
        "campaign": campaign,
        "check_id": check_id,
        "networks": links.address_choices(),
        "link": urlsplit(url),
        "https_port": settings.HTTPS_PORT,
        "only_here": urlsplit(url).hostname in (*links.THIS_MACHINE, "::1"),
        "qr": links.qr_code(url, _("The QR code that tests a phone")),
    }
    return render(request, "pages/door/reach.html", context)


@works_when_read_only
@allow(Who.GM, Who.MARSHAL)
@require_POST
def choose_address(request: HttpRequest, campaign_id: str) -> HttpResponse:
    address = request.POST.get("address", "")
    if address in (network.address for network in links.address_choices()):
        links.choose_address(address)
        messages.success(request, _("Every QR code now uses %(address)s.") % {"address": address})
    else:
        messages.warning(request, _("This computer no longer has that address. Choose another."))
    return redirect("reach", campaign_id)


@allow(Who.GUEST)
@require_GET
@never_cache
def reached(request: HttpRequest, token: str) -> HttpResponse:
    try:
        check_id = signer.unsign(token, max_age=LIFETIME)
    except signing.BadSignature:
        raise Http404 from None
    from_here = request.META["REMOTE_ADDR"] in ("127.0.0.1", "::1", *links.network_addresses())
    if not from_here:
        arrival = {"device": authentication.device_name(request), "at": timezone.now()}
        if PhoneArrival.objects.get_or_create(check_id=check_id, defaults=arrival)[1]:
            PhoneArrival.objects.filter(at__lt=timezone.now() - LIFETIME).delete()
    return render(request, "pages/door/reached.html", {"from_here": from_here})
