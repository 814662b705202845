from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import ngettext_lazy
from django.views.decorators.http import require_POST, require_safe

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns.edits import after_edit
from characters.catalogue import factions
from characters.common.form_keys import once
from characters.common.htmx import HtmxRequest, render_page_or_partial
from characters.common.refusals import cleaned_or_refuse, show_refusals
from characters.models import Campaign
from characters.sheets.table import rows
from characters.sheets.table.forms import FilterForm, TickedForm

PAGE_SIZE = 100
DONE = {
    "faction": ngettext_lazy(
        "%(count)d character has moved to %(faction)s.",
        "%(count)d characters have moved to %(faction)s.",
        "count",
    ),
    "no_faction": ngettext_lazy(
        "%(count)d character has left their faction.",
        "%(count)d characters have left their factions.",
        "count",
    ),
    "retire": ngettext_lazy(
        "%(count)d character has retired.", "%(count)d characters have retired.", "count"
    ),
    "bring_back": ngettext_lazy(
        "%(count)d character is out of retirement.", "%(count)d characters are out of retirement.", "count"
    ),
}


@allow(Who.GM)
@require_safe
def characters(request: HtmxRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    filters, columns = FilterForm(request.GET, campaign), rows.columns(campaign)
    sort = request.GET.get("sort", "")
    column = next((each for each in columns if each.key == sort.removeprefix("-")), rows.BADGE)
    ids = rows.sorted_ids(filters.characters(), column, descending=sort.startswith("-"))
    page = Paginator(ids, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "campaign": campaign,
        "has_any": bool(ids) or campaign.characters.exists(),
        "filters": filters,
        "columns": columns,
        "sorted_by": column,
        "is_descending": sort.startswith("-"),
        "page": page,
        "rows": rows.build(campaign, page.object_list),  # type: ignore[arg-type]
        "ticked": TickedForm(None, campaign),
    }
    return render_page_or_partial(request, "sheets/table.html", context)


@allow(Who.GM)
@require_POST
@once
@transaction.atomic
def act_on_ticked(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    campaign.lock()
    with show_refusals(request):
        data = cleaned_or_refuse(TickedForm(request.POST, campaign))
        ids = [character.pk for character in data["characters"]]
        if data["action"] == "award":
            return redirect(reverse("award-many", args=[campaign_id], query={"characters": ids}))
        values = _new_values(campaign, data)
        count = campaign.characters.filter(pk__in=ids).exclude(**values).update(**values)
        after_edit(campaign, access.gm(request), only=ids)
        messages.success(request, DONE[data["action"]] % {"count": count, **values})
    return redirect(reverse("characters", args=[campaign_id], query=request.GET))


def _new_values(campaign: Campaign, data: dict[str, Any]) -> dict[str, Any]:
    if data["action"] == "faction":
        return {"faction": factions.get_or_create(campaign, data["new_faction"])}
    if data["action"] == "no_faction":
        return {"faction": None}
    return {"retired": data["action"] == "retire"}
