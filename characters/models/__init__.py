from characters.models.accounts import Invitation, Member, Pairing, ShownLink
from characters.models.application import Application
from characters.models.campaign import Campaign
from characters.models.catalogue import Armour, Merit, MeritEffect, MeritTier, Skill, Weapon
from characters.models.character import Character, HeldItem, HeldMerit, HeldPool, LastingCondition, SkillLevel
from characters.models.details import Detail
from characters.models.faction import Faction
from characters.models.history import SheetChange, SheetRecord
from characters.models.last_import import LastImport
from characters.models.ledger import Purchase, XpLine
from characters.models.phones import DoorCode, Phone, Revocation
from characters.models.player import Player
from characters.models.portrait import Portrait
from characters.models.prop import Prop
from characters.models.sent_form import SentForm
from characters.models.supplies import Item, Pool, SavedCondition
from characters.models.withdrawal import Withdrawal

__all__ = [
    "Application",
    "Armour",
    "Campaign",
    "Character",
    "Detail",
    "DoorCode",
    "Faction",
    "HeldItem",
    "HeldMerit",
    "HeldPool",
    "Invitation",
    "Item",
    "LastImport",
    "LastingCondition",
    "Member",
    "Merit",
    "MeritEffect",
    "MeritTier",
    "Pairing",
    "Phone",
    "Player",
    "Pool",
    "Portrait",
    "Prop",
    "Purchase",
    "Revocation",
    "SavedCondition",
    "SentForm",
    "SheetChange",
    "SheetRecord",
    "ShownLink",
    "Skill",
    "SkillLevel",
    "Weapon",
    "Withdrawal",
    "XpLine",
]
