"""The admin's pages for the catalogue."""

from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Count, F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from characters import play
from characters.campaigns.club_words import with_words_lazy
from characters.catalogue import effects, factions, skill_roles
from characters.catalogue.forms import (
    CatalogueMeritForm,
    SavedConditionForm,
    SkillForm,
    SkillGroupForm,
    TierFormSet,
)
from characters.common.admin.scoped import NO_CHOICE, ScopedAdmin, ScopedInline, current_campaign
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
    SkillGroup,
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
        # Translators: the status of a skill, weapon, item or the like, of any gender.
        return gettext("Archived") if row.archived else gettext("Offered")

    @admin.action(description=pgettext_lazy("verb", "Archive"))
    def archive(self, request: HttpRequest, chosen: QuerySet[Row]) -> None:
        self.update_all(request, chosen, archived=True)

    @admin.action(description=_("Offer again"))
    def offer_again(self, request: HttpRequest, chosen: QuerySet[Row]) -> None:
        self.update_all(request, chosen, archived=False)


@admin.register(Weapon)
class WeaponAdmin(CatalogueAdmin[Weapon]):
    add_label = _("Add weapon")
    fields = ["campaign", "name", "role", "damage", "ammo", "archived"]
    list_display = ["name", "role", "damage", "status"]

    def get_fields(self, request: HttpRequest, obj: Weapon | None = None) -> Any:
        return [name for name in self.fields if name != "ammo" or current_campaign(request).items.exists()]


@admin.register(Armour)
class ArmourAdmin(CatalogueAdmin[Armour]):
    add_label = _("Add armour")
    fields = ["campaign", "name", "defence", "archived"]
    list_display = ["name", "defence", "status"]


class EffectInline(ScopedInline):
    model = MeritEffect
    fields = ["kind", "skill", "amount"]
    hint = _("With no effect, it is words only.")


class TierInline(ScopedInline):
    model = MeritTier
    formset = TierFormSet
    fields = ["name", "price"]
    hint = _(
        "Such as Limited and Fluent. Their prices replace the plain one; moving up costs the difference."
    )


@admin.register(Merit)
class MeritAdmin(CatalogueAdmin[Merit]):
    add_label = with_words_lazy(_("Add %(merit_word)s"))
    form = CatalogueMeritForm
    fieldsets = [
        (
            None,
            {
                "fields": [
                    "campaign",
                    "name",
                    "description",
                    "price",
                    "flaw",
                    "uses",
                    "repeatable",
                    "archived",
                ]
            },
        ),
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
        obj.only_faction = factions.ensure_saved(form.cleaned_data["only_faction"])
        obj.save()

    @admin.display(description=with_words_lazy(_("price in %(xp_word)s")))
    def cost(self, merit: Merit) -> str:
        prices = ", ".join(f"{tier} {tier.price}" for tier in merit.tiers.all()) or str(merit.price)
        # Translators: prices is the XP that it gives, as a number or a list.
        return gettext("A flaw: gives %(prices)s") % {"prices": prices} if merit.flaw else prices

    @admin.display(description=_("effect"))
    def effect(self, merit: Merit) -> str:
        # Translators: it has a description, and no effect that the desk works out.
        return merit.summary() or gettext("Words only")


@admin.register(Skill)
class SkillAdmin(CatalogueAdmin[Skill]):
    add_label = _("Add skill")
    form = SkillForm

    def get_fields(self, request: HttpRequest, obj: Skill | None = None) -> Any:
        return ["campaign", "name", *self._own_fields(request), "description", "archived"]

    def get_list_display(self, request: HttpRequest) -> Any:
        return ["name", *self._own_fields(request), "known_by", "status"]

    def _own_fields(self, request: HttpRequest) -> list[str]:
        campaign = current_campaign(request)
        return [*["group"] * campaign.skill_groups.exists(), *campaign.system.skill_fields]

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "role":
            kwargs["choices"] = [("", NO_CHOICE), *skill_roles.offered(current_campaign(request)).items()]
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Skill]:
        return super().get_queryset(request).annotate(holders=Count("levels")).order_by("name")

    def get_ordering(self, request: HttpRequest) -> Any:
        by_group = [F("group__order").asc(nulls_first=True), "group__name", "name"]
        return by_group if current_campaign(request).skill_groups.exists() else []

    def save_model(self, request: HttpRequest, obj: Skill, form: Any, change: bool) -> None:
        obj.save()
        if "description" in form.changed_data:
            play.live_pages.notify(obj.campaign, obj.levels.values_list("character", flat=True))

    @admin.display(description=_("characters"), ordering="holders")
    def known_by(self, skill: Any) -> int:
        return int(skill.holders)


@admin.register(SkillGroup)
class SkillGroupAdmin(ScopedAdmin[SkillGroup]):
    add_label = _("Add skill group")
    form = SkillGroupForm
    search_fields = ["name"]
    actions = None
    hint = _("Such as Attributes, Powers and Backgrounds. Every sheet lists its skills under them.")

    def get_fields(self, request: HttpRequest, obj: SkillGroup | None = None) -> Any:
        return ["campaign", *current_campaign(request).system.group_fields, "skills"]

    def get_list_display(self, request: HttpRequest) -> Any:
        prices = ["level_prices"] if current_campaign(request).system.has_xp else ["highest_level"]
        return ["name", "order", *prices, "size"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SkillGroup]:
        groups = current_campaign(request).skill_groups
        return groups.annotate(skill_count=Count("skills")).order_by("order", "name")

    def save_model(self, request: HttpRequest, obj: SkillGroup, form: Any, change: bool) -> None:
        obj.save()
        form.save_skills()
        if obj.highest_level and {"highest_level", "skills"} & set(form.changed_data):
            above = obj.campaign.characters.filter(
                levels__skill__group=obj, levels__level__gt=obj.highest_level
            )
            if names := list(above.distinct().values_list("name", flat=True)[:10]):
                message = _("Some are above its highest level, and keep their levels: %(names)s.")
                self.message_user(request, message % {"names": ", ".join(names)}, "warning")

    @admin.display(description=_("price of each level"))
    def level_prices(self, group: SkillGroup) -> str:
        return ", ".join(map(str, group.campaign.level_prices_in(group).values()))

    @admin.display(description=_("skills"), ordering="skill_count")
    def size(self, group: Any) -> int:
        return int(group.skill_count)


@admin.register(Item)
class ItemAdmin(CatalogueAdmin[Item]):
    add_label = _("Add item")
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
    add_label = _("Add pool")
    fields = ["campaign", "name", "description", "starting_maximum", "lasting", "archived"]
    list_display = ["name", "kind", "status"]
    hint = _(
        "A character’s own reserve, such as Willpower. It starts each session full, unless it is lasting. "
        "Give each their maximum on their sheet."
    )
    is_optional = True

    @admin.display(description=_("kind"))
    def kind(self, pool: Pool) -> str:
        # Translators: said of a pool that is full again at each session.
        return pgettext("pool", "Lasting") if pool.lasting else gettext("Refills")


@admin.register(SavedCondition)
class SavedConditionAdmin(CatalogueAdmin[SavedCondition]):
    add_label = _("Add condition")
    form = SavedConditionForm
    list_display = ["name", "effect", "kind", "status"]
    hint = _("Ready to give with one tap. Those who already have one get its new name, and no other edit.")
    is_optional = True

    def get_fieldsets(self, request: HttpRequest, obj: SavedCondition | None = None) -> Any:
        resists = ["resists_treatment"] if current_campaign(request).can_resist else []
        return [
            (None, {"fields": ["campaign", "name", "note", "visible", "lasting", *resists, "archived"]}),
            (_("What it does"), {"fields": current_campaign(request).system.condition_effects}),
        ]

    @admin.display(description=_("effect"))
    def effect(self, saved: SavedCondition) -> str:
        return ", ".join(effects.describe_condition(saved.freeze().condition)) or gettext("Words only")

    @admin.display(description=_("kind"))
    def kind(self, saved: SavedCondition) -> str:
        hidden = [] if saved.visible else [pgettext("condition", "Hidden")]
        lasting = [pgettext("condition", "Lasting")] if saved.lasting else []
        return ", ".join([*hidden, *lasting])
