"""What a character can attack with, and the damage that it really deals."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from characters.models.catalogue import WEAPON_ROLES
from characters.sheets.frozen.catalogue import Catalogue
from characters.sheets.frozen.sheet import Sheet
from resolution.engine.rulings import BabylonRulings
from resolution.play.attacks.rules import UNARMED, damage_of, unarmed


class WeaponOption(NamedTuple):
    weapon: int | None
    name: str
    role: StrOrPromise
    damage: int
    worth_listing: bool
    """Unarmed is worth a line on a sheet only with no weapon, or with a merit that adds to it."""
    shots: int | None = None
    """None for a weapon that needs no ammunition."""


def weapon_options(sheet: Sheet, catalogue: Catalogue, rulings: BabylonRulings) -> list[WeaponOption]:
    """Their weapons, and then Unarmed."""
    arms = [
        WeaponOption(
            held.id,
            held.name,
            WEAPON_ROLES[held.role],
            damage_of(held, sheet, catalogue).value,
            True,
            held.ammo and sheet.count(held.ammo),
        )
        for held in sheet.weapons
    ]
    bare = damage_of(unarmed(rulings), sheet, catalogue)
    worth_listing = bool(bare.parts or not arms)
    return [*arms, WeaponOption(None, _("Unarmed"), WEAPON_ROLES[UNARMED.role], bare.value, worth_listing)]
