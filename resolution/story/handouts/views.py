from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.common.form_keys import act_once, once
from characters.sheets.portraits.views import jpeg_response
from resolution.models import Delivery, Handout, HandoutPicture
from resolution.models.messages import not_withheld
from resolution.narration.formatting import and_list
from resolution.pages.desk.context import Desk, desk_view, render_page
from resolution.pages.panel.taps import INVALID
from resolution.story.handouts.forms import HandoutForm
from resolution.story.history.recap import Recap
from resolution.story.messages import sending
from resolution.story.messages.listing import ListedDelivery, listed_deliveries
from resolution.story.messages.readers import EVERYONE
from resolution.story.messages.words import omission_sentences
from resolution.story.tags import finding


@allow(Who.GM, Who.MARSHAL)
@require_GET
def handouts(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    standing = Q(messages__struck=False) & not_withheld("messages__deliveries__")
    rows = campaign.handouts.defer("text").prefetch_related("addressees__character").order_by("-pk")
    rows = rows.annotate(readers=Count("messages__deliveries__character", filter=standing, distinct=True))
    return render(request, "story/handouts/list.html", {"campaign": campaign, "handouts": rows})


@require_GET
@desk_view(Who.GM, Who.MARSHAL)
def handout(request: HttpRequest, desk: Desk, handout_id: int) -> HttpResponse:
    handout = get_object_or_404(desk.campaign.handouts, pk=handout_id)
    deliveries = listed_deliveries(Delivery.objects.filter(message__handout=handout), handout.pk)
    context = {
        "handout": handout,
        "deliveries": _one_for_each_character(deliveries),
        "problems": omission_sentences(desk.readers.omissions(handout.picks)),
    }
    return render_page(request, desk, "story/handouts/handout.html", **context)


@allow(Who.GM, Who.MARSHAL)
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, campaign_id: str, handout_id: int | None = None) -> HttpResponse:
    if handout_id is None:
        return _write(request, Handout(campaign=access.campaign(request, campaign_id)))
    return _write(request, handout_or_404(request, campaign_id, handout_id))


@require_http_methods(["GET", "POST"])
@desk_view(Who.GM, Who.MARSHAL)
def from_recap(request: HttpRequest, desk: Desk) -> HttpResponse:
    with translation.override(desk.campaign.language):
        context = {"recap": Recap(desk.timeline, for_players=True)}
        text = render_to_string("story/history/recap_markdown.txt", context).strip()
        title = _("What happened in session %(number)d") % {"number": desk.live_session.number}
    recap = Handout(campaign=desk.campaign, title=title, text=text, recap_of=desk.session)
    return _write(request, recap, groups=[EVERYONE.value])


@allow(Who.GM, Who.MARSHAL)
@require_POST
@transaction.atomic
@once
def delete(request: HttpRequest, campaign_id: str, handout_id: int) -> HttpResponse:
    handout = handout_or_404(request, campaign_id, handout_id)
    handout.campaign.lock()
    sending.announce_change(handout)
    if handout.tag_is_on:
        finding.announce_tag(handout)
    handout.delete()
    messages.success(request, _("“%(title)s” is deleted.") % {"title": handout})
    return redirect("handouts", campaign_id)


@allow(Who.GM, Who.MARSHAL)
@require_GET
def picture(request: HttpRequest, campaign_id: str, handout_id: int) -> HttpResponse:
    return jpeg_response(
        get_object_or_404(HandoutPicture, handout=handout_or_404(request, campaign_id, handout_id)).jpeg
    )


@allow(Who.GM, Who.MARSHAL)
@require_GET
def printed(request: HttpRequest, campaign_id: str, handout_id: int) -> HttpResponse:
    handout = handout_or_404(request, campaign_id, handout_id)
    return render(request, "story/handouts/print.html", {"campaign": handout.campaign, "handout": handout})


def _one_for_each_character(deliveries: list[ListedDelivery]) -> list[ListedDelivery]:
    """The newest that is on their phone, or else the newest."""
    best_last = sorted(deliveries, key=lambda each: each.is_on_phone)
    return list({each.character: each for each in best_last}.values())


def _write(request: HttpRequest, handout: Handout, **initial: object) -> HttpResponse:
    on_phones = handout.pk and Delivery.objects.on_phones().filter(message__handout=handout).exists()
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = HandoutForm(handout, *posted)
    form.initial.update(initial)

    def save() -> HttpResponse:
        if not form.save_unless_changed():
            return show()
        if form.lost_by:
            lost = ngettext(
                "%(names)s can no longer read some or all of it.",
                "%(names)s can no longer read some or all of it.",
                len(form.lost_by),
            )
            messages.warning(request, lost % {"names": and_list(form.lost_by)})
        return redirect(
            "send-handout" if "send" in request.POST else "handout", handout.campaign.public_id, handout.pk
        )

    def show() -> HttpResponse:
        context = {
            "campaign": handout.campaign,
            "handout": handout,
            "form": form,
            "on_phones": on_phones,
            "publishing": handout.recap_of_id and not handout.pk,
        }
        return render(request, "story/handouts/edit.html", context, status=INVALID if form.is_bound else 200)

    # Checked first, because no tap should wait for the lock while a picture is decoded.
    return act_once(request, save) if form.is_valid() else show()


def handout_or_404(request: HttpRequest, campaign_id: str, handout_id: int) -> Handout:
    return get_object_or_404(access.campaign(request, campaign_id).handouts, pk=handout_id)
