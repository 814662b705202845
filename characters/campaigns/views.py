"""Creating a campaign, and the overview page that links to all the set-up pages."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns import checklist
from characters.campaigns.edits import after_edit
from characters.campaigns.forms import NewCampaignForm
from characters.campaigns.rules_file import writing
from characters.catalogue import samples
from characters.common import search
from characters.common.form_keys import once
from characters.common.htmx import HtmxRequest, render_page_or_partial
from characters.joining import applications
from characters.models import Campaign, Character, Purchase
from characters.spreadsheets.exporting import downloads

PAGE_SIZE = 60


@allow(Who.ADMINISTRATOR)
@once
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST, request.FILES) if request.method == "POST" else NewCampaignForm()
    if form.is_bound and (campaign := form.create()):
        return redirect("set-up", campaign.public_id)
    return render(request, "campaigns/new_campaign.html", {"form": form})


@allow(Who.GM)
@require_safe
def overview(request: HtmxRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    query = request.GET.get("q", "").replace("\0", "").strip()[:80]
    steps = checklist.steps(campaign)
    waiting = Purchase.objects.filter(character__campaign=campaign, state=Purchase.State.REQUESTED)
    context = {
        "campaign": campaign,
        "query": query,
        "page": Paginator(_search_characters(campaign, query), PAGE_SIZE).get_page(request.GET.get("page")),
        "steps": [] if all(step.done for step in steps) else steps,
        "missing_roles": checklist.missing_roles(campaign),
        "waiting": waiting.count(),
        "applications": applications.waiting(campaign).count(),
    }
    return render_page_or_partial(request, "campaigns/overview.html", context)


def _search_characters(campaign: Campaign, query: str) -> QuerySet[Character]:
    everyone = campaign.characters.select_related("player", "faction")
    characters = search.matching(everyone, query, Character.SEARCHED)
    return characters.annotate(xp=Sum("xp_lines__amount", default=0)).order_by("retired", "dead", "number")


@allow(Who.GM)
@require_POST
@transaction.atomic
def stock_samples(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    campaign.lock()
    (samples.stock_supplies if "supplies" in request.POST else samples.stock)(campaign)
    after_edit(campaign, access.gm(request))
    messages.success(
        request, _("The samples are in the catalogue. They are ours, not official: edit them freely.")
    )
    return redirect("set-up", campaign_id)


@allow(Who.GM)
@require_POST
@transaction.atomic
def tick_step(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    campaign.lock()
    ticked = {*campaign.ticked, *request.POST.getlist("step")}
    campaign.ticked = [step for step in checklist.TITLES if step in ticked]
    campaign.save(update_fields=["ticked"])
    return redirect("set-up", campaign_id)


@allow(Who.GM)
@require_safe
def download_rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    text = writing.as_toml(campaign, hidden_conditions="hidden" in request.GET)
    return downloads.attachment(
        _("%(campaign)s rules") % {"campaign": campaign}, "toml", text.encode(), "application/toml"
    )
