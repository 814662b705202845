"""The admin's pages for custom fields."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters import play
from characters.catalogue import details
from characters.catalogue.forms import (
    DetailForm,
)
from characters.common.admin.scoped import ScopedAdmin, current_campaign
from characters.models import (
    Detail,
)


@admin.register(Detail)
class DetailAdmin(ScopedAdmin[Detail]):
    add_label = _("Add custom field")
    form = DetailForm
    fields = ["campaign", "name", "about", "seen_by", "long", "always_asked", "player_edits", "at_door"]
    list_display = ["name", "about", "seen_by"]
    search_fields = ["name"]
    actions = None
    hint = _("Fields of your own, such as a character’s home world or a player’s email address.")

    def get_readonly_fields(self, request: HttpRequest, obj: Detail | None = None) -> Any:
        return ["about"] if obj else []

    def save_model(self, request: HttpRequest, obj: Detail, form: Any, change: bool) -> None:
        obj.save()
        self._notify_phones(request)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        [detail], campaign = objs, current_campaign(request)
        owners = campaign.players if detail.is_about_player else campaign.characters
        filled = sum(detail.key in values for values in owners.values_list("details", flat=True))
        return [], {gettext("Values that have been filled in"): filled}, set(), []

    def delete_model(self, request: HttpRequest, obj: Detail) -> None:
        details.delete_values(current_campaign(request), obj)
        super().delete_model(request, obj)
        self._notify_phones(request)

    def _notify_phones(self, request: HttpRequest) -> None:
        campaign = current_campaign(request)
        play.live_pages.notify(campaign, campaign.characters.values_list("pk", flat=True))
