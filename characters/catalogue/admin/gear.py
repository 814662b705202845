from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from characters.catalogue.admin.base import CatalogueAdmin
from characters.common.admin.scoped import current_campaign
from characters.models import Armour, Weapon


@admin.register(Weapon)
class WeaponAdmin(CatalogueAdmin[Weapon]):
    fields = ["campaign", "name", "role", "damage", "ammo", "archived"]
    list_display = ["name", "role", "damage", "status"]

    def get_fields(self, request: HttpRequest, obj: Weapon | None = None) -> Any:
        return [name for name in self.fields if name != "ammo" or current_campaign(request).items.exists()]


@admin.register(Armour)
class ArmourAdmin(CatalogueAdmin[Armour]):
    fields = ["campaign", "name", "defence", "archived"]
    list_display = ["name", "defence", "status"]
