"""Creating a campaign, and its Settings page."""

from typing import NamedTuple

from django.apps import apps
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns.edits import after_edit
from characters.campaigns.forms import NewCampaignForm
from characters.campaigns.rules_file import writing
from characters.campaigns.systems import SUPPLIES
from characters.catalogue import samples
from characters.common.form_keys import once
from characters.models import Campaign
from characters.spreadsheets.exporting import downloads


class ListSummary(NamedTuple):
    model_name: str
    label: str
    size: int


@allow(Who.ADMINISTRATOR)
@once
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST, request.FILES) if request.method == "POST" else NewCampaignForm()
    if form.is_bound and (campaign := form.create()):
        return redirect("desk", campaign.public_id)
    return render(request, "campaigns/new_campaign.html", {"form": form})


@allow(Who.GM)
@require_safe
def settings(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    lists = [_summarise(campaign, model_name) for model_name in campaign.system.catalogue]
    unused = [each for each in lists if each.model_name in SUPPLIES and not each.size]
    context = {
        "campaign": campaign,
        "lists": [each for each in lists if each not in unused],
        "unused_lists": unused,
        "custom_fields": _summarise(campaign, "detail"),
    }
    return render(request, "campaigns/settings.html", context)


def _summarise(campaign: Campaign, model_name: str) -> ListSummary:
    model = apps.get_model("characters", model_name)
    size = model.objects.filter(campaign=campaign).count()
    return ListSummary(model_name, str(model._meta.verbose_name_plural), size)


@allow(Who.GM)
@require_POST
@transaction.atomic
def stock_samples(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    campaign.lock()
    (samples.stock_supplies if "supplies" in request.POST else samples.stock)(campaign)
    after_edit(campaign, access.gm(request))
    messages.success(request, _("The samples are added. They are ours, not official: edit them freely."))
    return redirect("desk" if "from_home" in request.POST else "settings", campaign_id)


@allow(Who.GM)
@require_safe
def download_rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    text = writing.as_toml(campaign, hidden_conditions="hidden" in request.GET)
    return downloads.attachment(
        _("%(campaign)s rules") % {"campaign": campaign}, "toml", text.encode(), "application/toml"
    )
