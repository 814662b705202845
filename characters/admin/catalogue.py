from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters import play
from characters.admin.scope import FactionTypedForm, NamedForm, ScopedAdmin, ScopedForm, ScopedInline, current
from characters.admin.site import site
from characters.admin.stale import StaleRowGuard
from characters.forms.fields import LineField
from characters.models import (
    Armour,
    Campaign,
    Item,
    Merit,
    MeritEffect,
    MeritTier,
    Pool,
    SavedCondition,
    Skill,
    Weapon,
)

Row = TypeVar("Row", Skill, Weapon, Armour, Merit, Item, Pool, SavedCondition)


class CatalogueAdmin(ScopedAdmin[Row]):
    search_fields = ["name"]
    list_filter = ["archived"]
    actions = ["archive", "offer_again"]
    is_optional = False
    """Its samples are not among those that a new campaign starts with."""

    def belongs_in(self, campaign: Campaign) -> bool:
        return self.opts.model_name in campaign.system.catalogue

    def why_kept(self, obj: Row) -> str:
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


class SkillForm(NamedForm[Skill]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if attribute := self.fields.get("attribute"):
            attribute.required = True


@admin.register(Skill, site=site)
class SkillAdmin(CatalogueAdmin[Skill]):
    form = SkillForm

    def get_fields(self, request: HttpRequest, obj: Skill | None = None) -> Any:
        return ["campaign", "name", *current(request).system.skill_fields, "archived"]

    def get_list_display(self, request: HttpRequest) -> Any:
        return ["name", *current(request).system.skill_fields, "known_by", "status"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Skill]:
        return super().get_queryset(request).annotate(holders=Count("levels")).order_by("name")

    @admin.display(description=_("characters"), ordering="holders")
    def known_by(self, skill: Any) -> int:
        return int(skill.holders)


@admin.register(Weapon, site=site)
class WeaponAdmin(CatalogueAdmin[Weapon]):
    fields = ["campaign", "name", "role", "damage", "ammo", "archived"]
    list_display = ["name", "role", "damage", "status"]

    def get_fields(self, request: HttpRequest, obj: Weapon | None = None) -> Any:
        return [name for name in self.fields if name != "ammo" or current(request).items.exists()]


@admin.register(Armour, site=site)
class ArmourAdmin(CatalogueAdmin[Armour]):
    fields = ["campaign", "name", "defence", "archived"]
    list_display = ["name", "defence", "status"]


class EffectForm(ScopedForm[MeritEffect]):
    """The model checks that the skill suits the effect."""


class EffectInline(ScopedInline):
    model = MeritEffect
    form = EffectForm
    fields = ["kind", "skill", "amount"]
    hint = _("A merit with no effect is words only.")


class TierFormSet(StaleRowGuard[MeritTier]):
    def clean(self) -> None:
        super().clean()
        kept = [
            form.cleaned_data for form in self.forms if form not in self.deleted_forms and form.is_valid()
        ]
        names = [tier["name"].casefold() for tier in kept if tier]
        if len(set(names)) < len(names):
            raise forms.ValidationError(_("Two tiers have the same name."))


class TierInline(ScopedInline):
    model = MeritTier
    formset = TierFormSet
    fields = ["name", "price"]
    hint = _("Such as Limited and Fluent. Their prices replace the merit’s; moving up costs the difference.")


class MeritForm(FactionTypedForm[Merit]):
    faction_field = "only_faction"
    only_faction = LineField(label=_("Only for the faction"), max_length=60, required=False)


@admin.register(Merit, site=site)
class MeritAdmin(CatalogueAdmin[Merit]):
    form = MeritForm
    fieldsets = [
        (None, {"fields": ["campaign", "name", "description", "price", "uses", "repeatable", "archived"]}),
        (
            _("Who can buy it"),
            {"fields": ["needs_skill", "needs_level", "only_species", "only_faction", "creation_only"]},
        ),
    ]
    inlines = [EffectInline, TierInline]
    list_display = ["name", "cost", "does", "status"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Merit]:
        return super().get_queryset(request).prefetch_related("tiers", "effects__skill")

    def save_model(self, request: HttpRequest, obj: Merit, form: Any, change: bool) -> None:
        form.save_faction()
        obj.save()

    @admin.display(description=_("price in XP"))
    def cost(self, merit: Merit) -> str:
        return ", ".join(f"{tier} {tier.price}" for tier in merit.tiers.all()) or str(merit.price)

    @admin.display(description=_("effect"))
    def does(self, merit: Merit) -> str:
        return merit.summary() or gettext("Words only")
