from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.catalogue import effects
from characters.catalogue.admin.base import CatalogueAdmin
from characters.catalogue.forms import SavedConditionForm
from characters.common.admin.scoped import current_campaign
from characters.models import Campaign, Item, Pool, SavedCondition


def condition_effect_fields(campaign: Campaign) -> list[str]:
    """Damage is left out if the rules have no Health."""
    return ["modifier", "minutes", *(["damage", "every"] if campaign.system.has_defence else [])]


@admin.register(Item)
class ItemAdmin(CatalogueAdmin[Item]):
    list_display = ["name", "effect", "status"]
    hint = _("Things that are counted, and change hands: credits, stim packs, a data crystal.")
    is_optional = True

    def get_fieldsets(self, request: HttpRequest, obj: Item | None = None) -> Any:
        heals = ["heals"] if current_campaign(request).system.has_defence else []
        return [
            (None, {"fields": ["campaign", "name", "description", "archived"]}),
            (_("Using it"), {"fields": ["usable", "kept", *heals, "causes", "cures"]}),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Item]:
        return super().get_queryset(request).select_related("causes", "cures")

    @admin.display(description=_("effect"))
    def effect(self, item: Item) -> str:
        words_only = gettext("Words only") if item.is_usable else ""
        return ", ".join(effects.describe_item(item.freeze())) or words_only


@admin.register(Pool)
class PoolAdmin(CatalogueAdmin[Pool]):
    fields = ["campaign", "name", "description", "archived"]
    list_display = ["name", "status"]
    hint = _(
        "A character’s own reserve, such as Willpower, full at the start of each session. "
        "Give each their maximum on their sheet."
    )
    is_optional = True


@admin.register(SavedCondition)
class SavedConditionAdmin(CatalogueAdmin[SavedCondition]):
    form = SavedConditionForm
    list_display = ["name", "effect", "status"]
    hint = _("Ready to give with one tap. Those who already have one get its new name, and no other edit.")
    is_optional = True

    def get_fieldsets(self, request: HttpRequest, obj: SavedCondition | None = None) -> Any:
        resists = ["resists_treatment"] if current_campaign(request).system.has_defence else []
        return [
            (None, {"fields": ["campaign", "name", "note", "visible", "lasting", *resists, "archived"]}),
            (_("What it does"), {"fields": condition_effect_fields(current_campaign(request))}),
        ]

    @admin.display(description=_("effect"))
    def effect(self, saved: SavedCondition) -> str:
        return ", ".join(effects.describe_condition(saved.freeze().condition)) or gettext("Words only")
