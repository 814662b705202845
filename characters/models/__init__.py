from characters.models.accounts import Invitation, Member, Pairing
from characters.models.campaign import Campaign
from characters.models.catalogue import Armour, Merit, MeritEffect, MeritTier, Skill, Weapon
from characters.models.character import Character, HeldMerit, LastingCondition, SkillLevel
from characters.models.history import SheetChange, SheetRecord
from characters.models.ledger import Purchase, XpLine
from characters.models.player import Player

__all__ = [
    "Armour",
    "Campaign",
    "Character",
    "HeldMerit",
    "Invitation",
    "LastingCondition",
    "Member",
    "Merit",
    "MeritEffect",
    "MeritTier",
    "Pairing",
    "Player",
    "Purchase",
    "SheetChange",
    "SheetRecord",
    "Skill",
    "SkillLevel",
    "Weapon",
    "XpLine",
]
