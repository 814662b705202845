from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.catalogue.admin.base import CatalogueAdmin
from characters.catalogue.forms import CatalogueMeritForm, TierFormSet
from characters.common.admin.scoped import ScopedInline
from characters.models import Merit, MeritEffect, MeritTier


class EffectInline(ScopedInline):
    model = MeritEffect
    fields = ["kind", "skill", "amount"]
    hint = _("A merit with no effect is words only.")


class TierInline(ScopedInline):
    model = MeritTier
    formset = TierFormSet
    fields = ["name", "price"]
    hint = _("Such as Limited and Fluent. Their prices replace the merit’s; moving up costs the difference.")


@admin.register(Merit)
class MeritAdmin(CatalogueAdmin[Merit]):
    form = CatalogueMeritForm
    fieldsets = [
        (None, {"fields": ["campaign", "name", "description", "price", "uses", "repeatable", "archived"]}),
        (
            _("Who can buy it"),
            {"fields": ["needs_skill", "needs_level", "only_species", "only_faction", "creation_only"]},
        ),
    ]
    inlines = [EffectInline, TierInline]
    list_display = ["name", "cost", "effect", "status"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Merit]:
        return super().get_queryset(request).prefetch_related("tiers", "effects__skill")

    def save_model(self, request: HttpRequest, obj: Merit, form: Any, change: bool) -> None:
        form.save_faction()
        obj.save()

    @admin.display(description=_("price in XP"))
    def cost(self, merit: Merit) -> str:
        return ", ".join(f"{tier} {tier.price}" for tier in merit.tiers.all()) or str(merit.price)

    @admin.display(description=_("effect"))
    def effect(self, merit: Merit) -> str:
        return merit.summary() or gettext("Words only")
