"""Purchase requests: players send them from their phones, and GMs answer them from one queue."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.common.form_keys import once
from characters.common.htmx import HtmxRequest, render_page_or_partial
from characters.common.refusals import RefusedError, cleaned_or_refuse, show_refusals
from characters.models import Campaign, Character, Purchase
from characters.xp import purchases
from characters.xp.forms import DeclineForm, PriceForm, PurchaseForm
from characters.xp.offers import Buyer

ANSWERS_SHOWN = 10


def _requests(campaign: Campaign) -> QuerySet[Purchase]:
    if not campaign.system.has_xp:
        raise Http404
    asked = Purchase.objects.filter(character__campaign=campaign, requested_at__isnull=False)
    return asked.select_related("character__campaign", "character__player", "skill", "merit", "tier", "held")


def _answered(requests: QuerySet[Purchase]) -> QuerySet[Purchase]:
    answered = requests.exclude(state=Purchase.State.REQUESTED).select_related("decided_by")
    return answered.order_by("-decided_at")[:ANSWERS_SHOWN]


def _find(requests: QuerySet[Purchase], purchase_id: int) -> Purchase:
    """Raises RefusedError, not Http404, because a withdrawn request can still be on somebody's screen."""
    if found := requests.filter(pk=purchase_id).first():
        return found
    raise RefusedError(_("That request has been withdrawn."))


@allow(Who.GM)
@require_safe
def queue(request: HtmxRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    waiting = _requests(campaign).filter(state=Purchase.State.REQUESTED)
    buyers = {character: Buyer(character) for character in {asked.character for asked in waiting}}
    context = {
        "campaign": campaign,
        "waiting": [(buyers[asked.character], buyers[asked.character].offer(asked)) for asked in waiting],
        "answered": _answered(_requests(campaign)),
    }
    return render_page_or_partial(request, "xp/queue.html", context, has_queue=True)


@allow(Who.GM)
@require_POST
def approve(request: HttpRequest, campaign_id: str, purchase_id: int) -> HttpResponse:
    requests = _requests(access.campaign(request, campaign_id))
    with show_refusals(request):
        asked, data = _find(requests, purchase_id), cleaned_or_refuse(PriceForm(request.POST))
        purchases.approve(asked, data["price"], access.gm(request), data["waiver"])
        messages.success(request, _("%(name)s now has %(what)s.") % {"name": asked.character, "what": asked})
    return redirect("purchase-requests", campaign_id)


@allow(Who.GM)
@require_POST
def decline(request: HttpRequest, campaign_id: str, purchase_id: int) -> HttpResponse:
    requests = _requests(access.campaign(request, campaign_id))
    with show_refusals(request):
        asked = _find(requests, purchase_id)
        purchases.decline(asked, access.gm(request), cleaned_or_refuse(DeclineForm(request.POST))["answer"])
        messages.success(
            request, _("Declined %(what)s for %(name)s.") % {"name": asked.character, "what": asked}
        )
    return redirect("purchase-requests", campaign_id)


def _own(request: HttpRequest, campaign_id: str, character_id: int) -> tuple[Character, QuerySet[Purchase]]:
    character = access.own_character(request, campaign_id, character_id)
    return character, _requests(character.campaign).filter(character=character)


@allow(Who.PLAYER)
@once
def phone_xp(request: HtmxRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character, requests = _own(request, campaign_id, character_id)
    if request.method == "POST":
        form = PurchaseForm(request.POST, character)
        with show_refusals(request):
            price = cleaned_or_refuse(form)["price"]
            purchases.ask(form.purchase(), price)
            messages.success(
                request, _("You have asked for %(what)s. A GM will answer.") % {"what": form.purchase()}
            )
        return redirect("phone-xp", campaign_id, character_id)
    context = {
        "campaign": character.campaign,
        "character": character,
        "buyer": Buyer(character, by_player=True),
        "answered": _answered(requests),
        "ledger": character.xp_lines.reverse(),
    }
    return render_page_or_partial(request, "xp/phone.html", context)


@allow(Who.PLAYER)
@require_POST
def withdraw(request: HttpRequest, campaign_id: str, character_id: int, purchase_id: int) -> HttpResponse:
    _character, requests = _own(request, campaign_id, character_id)
    with show_refusals(request):
        purchases.withdraw(_find(requests, purchase_id))
        messages.success(request, _("Your request is withdrawn."))
    return redirect("phone-xp", campaign_id, character_id)
