from characters.models.accounts import Invitation, Member, Pairing, Prop, ShownLink, Withdrawal
from characters.models.campaign import Campaign
from characters.models.catalogue import Armour, Merit, MeritEffect, MeritTier, Skill, SkillGroup, Weapon
from characters.models.character import (
    Character,
    HeldItem,
    HeldMerit,
    HeldPool,
    LastingCondition,
    Portrait,
    SkillLevel,
)
from characters.models.details import Detail
from characters.models.factions import Faction
from characters.models.history import LastImport, SentForm, SheetChange, SheetRecord
from characters.models.players import Application, DoorCode, Phone, Player, Revocation
from characters.models.supplies import Item, Pool, SavedCondition
from characters.models.trips import Trip
from characters.models.xp import Purchase, XpLine
