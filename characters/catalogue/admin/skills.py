from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from characters.catalogue.admin.base import CatalogueAdmin
from characters.catalogue.forms import SkillForm
from characters.common.admin.scoped import current_campaign
from characters.models import Skill


@admin.register(Skill)
class SkillAdmin(CatalogueAdmin[Skill]):
    form = SkillForm

    def get_fields(self, request: HttpRequest, obj: Skill | None = None) -> Any:
        return ["campaign", "name", *current_campaign(request).system.skill_fields, "archived"]

    def get_list_display(self, request: HttpRequest) -> Any:
        return ["name", *current_campaign(request).system.skill_fields, "known_by", "status"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Skill]:
        return super().get_queryset(request).annotate(holders=Count("levels")).order_by("name")

    @admin.display(description=_("characters"), ordering="holders")
    def known_by(self, skill: Any) -> int:
        return int(skill.holders)
