from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters import details, play
from characters.admin.scope import NamedForm, ScopedAdmin, current
from characters.admin.site import site
from characters.models import Detail
from characters.models.details import MAX_DETAILS
from characters.spreadsheets import columns


class DetailForm(NamedForm[Detail]):
    def clean_name(self) -> str:
        name = super().clean_name()
        if columns.is_heading(name, self.campaign.system):
            raise forms.ValidationError(gettext("Every sheet already has that. Choose another name."))
        if not self.instance.pk and self.campaign.details.count() >= MAX_DETAILS:
            raise forms.ValidationError(gettext("A campaign can have 50 details at most."))
        return name


@admin.register(Detail, site=site)
class DetailAdmin(ScopedAdmin[Detail]):
    form = DetailForm
    fields = ["campaign", "name", "about", "seen_by", "long", "always_asked"]
    list_display = ["name", "about", "seen_by"]
    search_fields = ["name"]
    actions = None
    hint = _("Fields of your own, such as a character’s home world or a player’s email address.")

    def get_readonly_fields(self, request: HttpRequest, obj: Detail | None = None) -> Any:
        return ["about"] if obj else []

    def save_model(self, request: HttpRequest, obj: Detail, form: Any, change: bool) -> None:
        obj.save()
        self._tell_phones(request)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        [detail], campaign = objs, current(request)
        owners = campaign.players if detail.of_player else campaign.characters
        filled = sum(detail.key in values for values in owners.values_list("details", flat=True))
        return [], {gettext("Values that have been filled in"): filled}, set(), []

    def delete_model(self, request: HttpRequest, obj: Detail) -> None:
        details.forget(current(request), obj)
        super().delete_model(request, obj)
        self._tell_phones(request)

    def _tell_phones(self, request: HttpRequest) -> None:
        play.live_pages.notify(current(request), current(request).characters.values_list("pk", flat=True))
