"""Creating a campaign, and the overview page that links to all the set-up pages."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters import access, applications, checklist, samples, search
from characters.audiences import Who, allow
from characters.edits import edited
from characters.form_keys import once
from characters.forms.campaigns import NewCampaignForm
from characters.htmx import HtmxRequest
from characters.models import Campaign, Character, Purchase
from characters.rules_file import writing
from characters.spreadsheets import downloads
from characters.views.feedback import page_or_part

PAGE_SIZE = 60


@allow(Who.ADMINISTRATOR)
@once
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST, request.FILES) if request.method == "POST" else NewCampaignForm()
    if form.is_bound and (campaign := form.create()):
        return redirect("set-up", campaign.public_id)
    return render(request, "set_up/new_campaign.html", {"form": form})


@allow(Who.GM)
@require_safe
def hub(request: HtmxRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    query = request.GET.get("q", "").replace("\0", "").strip()[:80]
    steps = checklist.steps(campaign)
    waiting = Purchase.objects.filter(character__campaign=campaign, state=Purchase.State.REQUESTED)
    context = {
        "campaign": campaign,
        "query": query,
        "page": Paginator(_matching(campaign, query), PAGE_SIZE).get_page(request.GET.get("page")),
        "steps": [] if all(step.done for step in steps) else steps,
        "missing_roles": checklist.missing_roles(campaign),
        "waiting": waiting.count(),
        "applications": applications.waiting(campaign).count(),
    }
    return page_or_part(request, "set_up/hub.html", context)


def _matching(campaign: Campaign, query: str) -> QuerySet[Character]:
    fields = ("name", "player__name", "faction__name", "number", "details", "player__details")
    characters = search.matching(campaign.characters.select_related("player", "faction"), query, fields)
    return characters.annotate(xp=Sum("xp_lines__amount", default=0)).order_by("retired", "dead", "number")


@allow(Who.GM)
@require_POST
@transaction.atomic
def stock(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    campaign.lock()
    (samples.stock_supplies if "supplies" in request.POST else samples.stock)(campaign)
    edited(campaign, access.gm(request))
    messages.success(
        request, _("The samples are in the catalogue. They are ours, not official: edit them freely.")
    )
    return redirect("set-up", campaign_id)


@allow(Who.GM)
@require_POST
@transaction.atomic
def tick(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    campaign.lock()
    ticked = {*campaign.ticked, *request.POST.getlist("step")}
    campaign.ticked = [step for step in checklist.TITLES if step in ticked]
    campaign.save(update_fields=["ticked"])
    return redirect("set-up", campaign_id)


@allow(Who.GM)
@require_safe
def rules_file(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    text = writing.as_text(campaign, hidden_conditions="hidden" in request.GET)
    return downloads.attachment(
        _("%(campaign)s rules") % {"campaign": campaign}, "toml", text.encode(), "application/toml"
    )
