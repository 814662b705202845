"""Making and advancing a character with XP."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.common.form_keys import once, submission_key
from characters.common.htmx import HtmxRequest, render_page_or_partial
from characters.common.refusals import cleaned_or_refuse, show_refusals
from characters.models import Character, Purchase
from characters.xp import ledger, purchases
from characters.xp.forms import PurchaseForm, XpAwardForm
from characters.xp.offers import Buyer


def _character(request: HttpRequest, campaign_id: str, character_id: int) -> Character:
    character = access.character(request, campaign_id, character_id)
    if not character.campaign.system.has_xp:
        raise Http404
    return character


@allow(Who.GM)
@require_safe
def builder(request: HtmxRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character = _character(request, campaign_id, character_id)
    buyer = Buyer(character)
    bought = character.purchases.filter(state=Purchase.State.BOUGHT)
    still_bought = list(bought.select_related("skill", "merit", "tier", "held").order_by("-decided_at"))
    context = {
        "campaign": character.campaign,
        "character": character,
        "sheet": character.sheet(),
        "buyer": buyer,
        "bought": [(each, purchases.must_refund_first(each, still_bought, buyer)) for each in still_bought],
        "ledger": character.xp_lines.select_related("by").reverse(),
        "award_form": XpAwardForm(),
    }
    return render_page_or_partial(request, "xp/builder.html", context)


@allow(Who.GM)
@require_POST
@once
def buy(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    form = PurchaseForm(request.POST, _character(request, campaign_id, character_id))
    with show_refusals(request):
        data = cleaned_or_refuse(form)
        purchase = form.purchase()
        purchases.buy(purchase, data["price"], access.gm(request), data["waiver"])
        left = ledger.balance(purchase.character)
        message = _("Bought %(what)s for %(price)d XP, which leaves %(left)d.")
        messages.success(request, message % {"what": purchase, "price": purchase.price, "left": left})
    return redirect("builder", campaign_id, character_id)


@allow(Who.GM)
@require_POST
def refund(request: HttpRequest, campaign_id: str, character_id: int, purchase_id: int) -> HttpResponse:
    purchase = get_object_or_404(_character(request, campaign_id, character_id).purchases, pk=purchase_id)
    with show_refusals(request):
        # Before the refund, because a merit's subject is read from the sheet.
        message = _("Refunded %(price)d XP for %(what)s.") % {"what": purchase, "price": purchase.price}
        purchases.refund(purchase, access.gm(request))
        messages.success(request, message)
    return redirect("builder", campaign_id, character_id)


@allow(Who.GM)
@require_POST
@once
def award(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character = _character(request, campaign_id, character_id)
    with show_refusals(request):
        data = cleaned_or_refuse(XpAwardForm(request.POST))
        occasion = f"by-hand:{submission_key(request)}"
        ledger.award([character], data["amount"], occasion, data["reason"], access.gm(request))
        messages.success(request, _("%(amount)+d XP is in the ledger.") % data)
    return redirect("builder", campaign_id, character_id)


@allow(Who.GM)
@require_POST
def set_in_creation(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character = _character(request, campaign_id, character_id)
    character.in_creation = "in_creation" in request.POST
    character.save(update_fields=["in_creation"])
    return redirect("builder", campaign_id, character_id)
