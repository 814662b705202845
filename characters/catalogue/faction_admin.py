"""The admin's pages for factions, and for merging them."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.accounts import access
from characters.catalogue import factions
from characters.catalogue.forms import (
    FactionForm,
)
from characters.common.admin.scoped import ScopedAdmin, current_campaign
from characters.models import (
    Faction,
)


@admin.register(Faction)
class FactionAdmin(ScopedAdmin[Faction]):
    add_label = _("Add faction")
    form = FactionForm
    fields = ["campaign", "name"]
    list_display = ["name", "members"]
    search_fields = ["name"]
    actions = ["merge"]
    hint = _("A faction typed on a character is added here. Open one to rename it, or tick some to merge.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Faction]:
        return current_campaign(request).factions.annotate(size=Count("characters")).order_by("key")

    def save_model(self, request: HttpRequest, obj: Faction, form: Any, change: bool) -> None:
        obj.save()
        if change:
            factions.rename_in_applications([form.initial["name"]], obj)

    def why_not_deletable(self, obj: Faction) -> str:
        if factions.is_used(obj):
            return gettext(
                "A character, handout, scene or the like names it, so it can be merged but not deleted."
            )
        return ""

    @admin.display(description=_("characters"), ordering="size")
    def members(self, faction: Any) -> str:
        link = reverse("characters", args=[faction.campaign.public_id], query={"faction": faction.pk})
        return format_html('<a href="{}">{}</a>', link, faction.size) if faction.size else "0"

    @admin.action(description=_("Merge…"))
    def merge(self, request: HttpRequest, chosen: QuerySet[Faction]) -> HttpResponse | None:
        """It asks which name stays. That page's form comes back here, with `kept` and `shown`."""
        rows = {str(each.pk): each for each in chosen.order_by("-size", "key")}
        shown = _version(rows.values())
        if request.POST.get("shown", shown) != shown:
            gone = _("Nothing was merged, because one of those has just changed. Look again.")
            self.message_user(request, gone, "error")
        elif len(rows) < 2:
            self.message_user(request, _("Tick two or more factions to merge."), "error")
        elif kept := rows.pop(request.POST.get("kept", ""), None):
            factions.merge(kept, rows.values(), access.gm(request))
            self.message_user(request, _("They are now one faction: %(name)s.") % {"name": kept}, "success")
        else:
            context = {"campaign": current_campaign(request), "opts": self.opts, "shown": shown}
            return render(request, "catalogue/merge_factions.html", context | {"factions": [*rows.values()]})
        return None


def _version(rows: Iterable[Any]) -> str:
    """A hash of what the merge page shows. A merge can't be undone, so none of it may have changed."""
    return sha256(repr([(each.pk, each.name, each.size) for each in rows]).encode()).hexdigest()[:16]
