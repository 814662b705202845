"""Signing in a GM's phone by scanning a QR code on the desk."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from characters import play
from characters.accounts import access, authentication, withdrawals
from characters.accounts.audiences import Who, allow
from characters.common import links
from characters.common.form_keys import once
from characters.models import Pairing


@allow(Who.CREW)
@once
def pairing_list(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, user = access.campaign(request, campaign_id), access.gm(request)
    if request.method == "POST":
        user.pairings.filter(paired_at=None).delete()
        user.pairings.create(campaign=campaign)
        return redirect("pairings", campaign_id)
    code = Pairing.waiting().filter(user=user, campaign=campaign).first()
    if "waiting" in request.GET:
        # The page polls until its code is used or expires, and then reloads to show the result.
        still = code and str(code.pk) == request.GET["waiting"]
        return HttpResponse(status=204) if still else HttpResponseClientRefresh()
    url = links.for_phones(request, reverse("pair", args=[code.token])) if code else ""
    context = {
        "campaign": campaign,
        "code": code,
        "url": url,
        "qr": url and links.qr_code(url, _("QR code that pairs a phone")),
        "pairings": user.pairings.exclude(paired_at=None).order_by("-paired_at"),
        "this_one": authentication.current_pairing(request).first(),
    }
    return render(request, "accounts/pairings.html", context)


@allow(Who.CREW)
@require_POST
@once
def end_pairing(request: HttpRequest, campaign_id: str, pairing_id: int) -> HttpResponse:
    user = access.gm(request)
    pairing = get_object_or_404(user.pairings, pk=pairing_id)
    withdrawals.delete_and_record(user.pairings.filter(pk=pairing.pk))
    if pairing.paired_at:
        play.live_pages.disconnect(user)
        messages.success(request, _("That phone is signed out."))
    return redirect("pairings", campaign_id)


@allow(Who.ANYONE)
def pair(request: HttpRequest, token: str) -> HttpResponse:
    pairing = Pairing.waiting().filter(token=token).first()
    # Pairing needs a POST, because a camera app may fetch the link just to preview it.
    if pairing and request.method != "POST":
        return render(request, "accounts/pair.html", {"pairing": pairing})
    if pairing and authentication.pair_phone(request, pairing):
        return redirect("desk", pairing.campaign.public_id)
    return render(request, "accounts/used_code.html", status=404)
