from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.common import links, tokens
from characters.common.htmx import HtmxRequest
from characters.common.refusals import RefusedError
from resolution.pages.panel import taps
from resolution.pages.phone.context import PlayerPage
from resolution.story.handouts.views import handout_or_404
from resolution.story.tags import finding
from resolution.story.tags.forms import TagForm


@allow(Who.GM, Who.MARSHAL)
@require_POST
@transaction.atomic
def switch_tag(request: HttpRequest, campaign_id: str, handout_id: int) -> HttpResponse:
    """The code never changes, so a tag that is on a prop works again when it is switched back on."""
    access.campaign(request, campaign_id).lock()
    handout = handout_or_404(request, campaign_id, handout_id)
    handout.tag_code, handout.tag_is_on = handout.tag_code or tokens.short_code(), "on" in request.POST
    handout.save(update_fields=["tag_code", "tag_is_on"])
    finding.announce_tag(handout)
    return redirect("handout", campaign_id, handout_id)


@allow(Who.GM, Who.MARSHAL)
@require_GET
def tags(request: HttpRequest, campaign_id: str, handout_id: int | None = None) -> HttpResponse:
    """One handout's tag, or all of them."""
    campaign = access.campaign(request, campaign_id)
    wanted = (
        campaign.handouts.all() if handout_id is None else [handout_or_404(request, campaign_id, handout_id)]
    )
    address = links.for_phones(request, reverse("phone-tag", args=[campaign_id]))
    with translation.override(campaign.language):
        label = _("The tag’s QR code")
    printed = [
        (each, links.qr_code(f"{address}?code={each.tag_code}", label)) for each in wanted if each.tag_code
    ]
    return render(request, "story/tags/print.html", {"campaign": campaign, "tags": printed})


@allow(Who.GUEST)
@require_http_methods(["GET", "POST"])
@never_cache
def scan(request: HtmxRequest, campaign_id: str) -> HttpResponse:
    """A GET looks nothing up, because a camera app may fetch a link only to preview it."""
    try:
        phone = PlayerPage.from_request(request, campaign_id)
    except Http404:
        return render(request, "story/tags/not_a_player.html", status=404)
    if not phone.names:
        return redirect("phone", campaign_id)
    data = request.POST if request.method == "POST" else None
    form = TagForm(phone.finders, data, code=request.GET.get("code", "")[:40])
    if form.is_valid():
        try:
            delivery = finding.find_tag(
                phone.player, form.cleaned_data["character"], form.cleaned_data["code"]
            )
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            address = reverse("phone-message", args=[campaign_id, delivery.pk])
            return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
    context = {"campaign": phone.player.campaign, "form": form}
    return render(request, "story/tags/scan.html", context, status=taps.INVALID if form.is_bound else 200)
