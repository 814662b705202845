from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.admin.catalogue import CatalogueAdmin
from characters.admin.scope import NamedForm, ScopedForm, current
from characters.admin.site import site
from characters.models import Campaign, Item, Pool, SavedCondition
from characters.models.supplies import ConditionTerms, check_timing

C = TypeVar("C", bound=ConditionTerms)


def condition_effects(campaign: Campaign) -> list[str]:
    """Damage needs Health."""
    return ["modifier", "minutes", *(["damage", "every"] if campaign.system.has_defence else [])]


class TimedForm(ScopedForm[C]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        run = getattr(self.instance, "seconds_run", 0) // 60
        if run and self.instance.minutes and "minutes" in self.fields:
            pattern = ngettext("%(count)d of them has run.", "%(count)d of them have run.", run)
            self["minutes"].help_text = pattern % {"count": run}

    def clean(self) -> None:
        super().clean()
        if {"minutes", "every"} & set(self.changed_data):
            check_timing(self.cleaned_data.get("minutes"), self.cleaned_data.get("every"))


class SavedConditionForm(TimedForm[SavedCondition], NamedForm[SavedCondition]):
    pass


@admin.register(Item, site=site)
class ItemAdmin(CatalogueAdmin[Item]):
    list_display = ["name", "does", "status"]
    hint = _("Things that are counted, and change hands: credits, stim packs, a data crystal.")
    is_optional = True

    def get_fieldsets(self, request: HttpRequest, obj: Item | None = None) -> Any:
        heals = ["heals"] if current(request).system.has_defence else []
        return [
            (None, {"fields": ["campaign", "name", "description", "archived"]}),
            (_("Using it"), {"fields": ["usable", "kept", *heals, "causes", "cures"]}),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Item]:
        return super().get_queryset(request).select_related("causes", "cures")

    @admin.display(description=_("effect"))
    def does(self, item: Item) -> str:
        return ", ".join(effects.of_item(item.freeze())) or (gettext("Words only") if item.is_usable else "")


@admin.register(Pool, site=site)
class PoolAdmin(CatalogueAdmin[Pool]):
    fields = ["campaign", "name", "description", "archived"]
    list_display = ["name", "status"]
    hint = _(
        "A character’s own reserve, such as Willpower, full at the start of each session. "
        "Give each their maximum on their sheet."
    )
    is_optional = True


@admin.register(SavedCondition, site=site)
class SavedConditionAdmin(CatalogueAdmin[SavedCondition]):
    form = SavedConditionForm
    list_display = ["name", "does", "status"]
    hint = _("Ready to give with one tap. Those who already have one get its new name, and no other edit.")
    is_optional = True

    def get_fieldsets(self, request: HttpRequest, obj: SavedCondition | None = None) -> Any:
        resists = ["resists_treatment"] if current(request).system.has_defence else []
        return [
            (None, {"fields": ["campaign", "name", "note", "visible", "lasting", *resists, "archived"]}),
            (_("What it does"), {"fields": condition_effects(current(request))}),
        ]

    @admin.display(description=_("effect"))
    def does(self, saved: SavedCondition) -> str:
        return ", ".join(effects.of_condition(saved.freeze().condition)) or gettext("Words only")
