from typing import TypeVar

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters import play
from characters.common.admin.scoped import ScopedAdmin
from characters.models import Armour, Campaign, Item, Merit, Pool, SavedCondition, Skill, Weapon

Row = TypeVar("Row", Skill, Weapon, Armour, Merit, Item, Pool, SavedCondition)


class CatalogueAdmin(ScopedAdmin[Row]):
    search_fields = ["name"]
    list_filter = ["archived"]
    actions = ["archive", "offer_again"]
    is_optional = False
    """Its samples are not among those that a new campaign starts with."""

    def belongs_in(self, campaign: Campaign) -> bool:
        return self.opts.model_name in campaign.system.catalogue

    def why_not_deletable(self, obj: Row) -> str:
        for relation in obj._meta.related_objects:
            own_part = relation.name in ("tiers", "effects")
            if not own_part and self.model.objects.filter(pk=obj.pk, **{f"{relation.name}__isnull": False}):
                return gettext("It is in use, so it can be archived but not deleted.")
        if play.sessions.is_running(obj.campaign):
            return gettext("Nothing is deleted while a session runs. Archive it instead.")
        return ""

    @admin.display(description=_("status"), ordering="archived")
    def status(self, row: Row) -> str:
        return gettext("Archived") if row.archived else gettext("Offered")

    @admin.action(description=_("Archive"))
    def archive(self, request: HttpRequest, chosen: QuerySet[Row]) -> None:
        self.update_all(request, chosen, archived=True)

    @admin.action(description=_("Offer again"))
    def offer_again(self, request: HttpRequest, chosen: QuerySet[Row]) -> None:
        self.update_all(request, chosen, archived=False)
